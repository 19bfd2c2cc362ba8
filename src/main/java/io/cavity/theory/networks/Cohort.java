package io.cavity.theory.networks;

import io.cavity.theory.Estimate;
import java.util.Optional;

/**
 * The simulated students at one α.
 *
 * @param error how often the Bayes prediction differs from the teacher's clean label
 * @param leaveOneOut the students' own estimate of that error, (ε − κ)/(1 − 2κ) for an error ε on
 *     the noisy labels, which can fall below 0; only for TAP and naive with an example or more
 * @param unconverged the number of runs that did not converge; they count in both means
 */
public record Cohort(
    double alpha, Estimate error, Optional<Estimate> leaveOneOut, int unconverged) {}
