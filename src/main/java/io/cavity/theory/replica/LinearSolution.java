package io.cavity.theory.replica;

/**
 * What a {@link LinearTheory} predicts at one α. Unless it converged, the figures mean nothing.
 *
 * @param m w·w* / d
 * @param q ‖w‖²/d
 * @param chi χ, the susceptibility
 * @param qHat q̂, the curvature that the samples give a weight
 * @param chiHat χ̂, the variance of the noise in the field on a weight
 * @param error Eg: (ρ − 2m + q)/2 in regression, or the error rate against noisy labels
 * @param freeEnergy the least risk, divided by d
 * @param nonzero the fraction of weights that are not zero
 * @param replicon Λ, which must not exceed 1 for replica symmetry to hold
 */
public record LinearSolution(
    double alpha,
    double m,
    double q,
    double chi,
    double mHat,
    double qHat,
    double chiHat,
    double error,
    double trainLoss,
    double freeEnergy,
    double nonzero,
    double replicon,
    boolean converged,
    int iterations) {}
