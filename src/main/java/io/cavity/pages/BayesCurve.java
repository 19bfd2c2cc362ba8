package io.cavity.pages;

import io.cavity.theory.networks.Cohort;
import io.cavity.theory.networks.Training;
import java.util.List;
import java.util.Locale;

/**
 * What one curve of {@code theory curve} is of.
 *
 * @param algorithm such as batch or pool-10
 * @param cohorts one for each α of the table, in the same order, or none without a simulation
 */
public record BayesCurve(String algorithm, Training training, List<Cohort> cohorts) {
  String learner() {
    return training == Training.TAP ? "TAP" : training.name().toLowerCase(Locale.ROOT);
  }
}
