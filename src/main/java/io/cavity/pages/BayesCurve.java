package io.cavity.pages;

import io.cavity.theory.Runs;
import io.cavity.theory.networks.Cohort;
import io.cavity.theory.networks.TeacherStudent;
import io.cavity.theory.networks.Training;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What one curve of {@code theory curve} is of.
 *
 * @param machine such as perceptron or tree-3
 * @param algorithm such as batch or pool-10
 */
public record BayesCurve(
    String machine, String algorithm, double flip, Optional<Simulation> simulation) {
  /** With one cohort for each α of the table, in the same order. */
  public record Simulation(TeacherStudent experiment, int runs, List<Cohort> cohorts) {
    public static Simulation run(TeacherStudent experiment, double[] alphas, Runs runs) {
      return new Simulation(experiment, runs.count(), experiment.run(alphas, runs));
    }

    Map<Double, Cohort> byAlpha() {
      return cohorts.stream()
          .collect(Collectors.toMap(Cohort::alpha, o -> o, (o, same) -> o, TreeMap::new));
    }

    String learner() {
      return experiment.training() == Training.TAP
          ? "TAP"
          : experiment.training().name().toLowerCase(Locale.ROOT);
    }
  }
}
