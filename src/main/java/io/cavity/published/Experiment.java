package io.cavity.published;

import io.cavity.kernel.Kernels;
import io.cavity.model.Trainer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** An experiment whose figures Cavity sets beside the published ones. */
public enum Experiment {
  /** Opper and Winther, NIPS 11, table 1. */
  SONAR,
  /** Csató, Fokoué, Opper, Schottky and Winther, NIPS 12, table 1. */
  PIMA,
  /** Barber and Williams, NIPS 9. */
  CRABS,
  /** Kuss and Rasmussen, NIPS 18, table 1. */
  CROSS_VALIDATION,
  /** Three tables × three kernels × two methods, in the manner of Winther's thesis. */
  THESIS,
  /** Four approximations beside the exact posterior, on three tables. */
  EXACT;

  /**
   * Runs the experiments, once all their files have been found.
   *
   * @param folder holds the files of the repository's {@code datasets} folder
   * @param machine a default trainer, but for its seed, threads, back end and progress
   */
  public static List<Finding> run(List<Experiment> experiments, Path folder, Trainer machine) {
    Datasets data = new Datasets(folder);
    experiments.forEach(experiment -> experiment.files().forEach(data::require));
    return experiments.stream()
        .flatMap(experiment -> experiment.run(data, machine.kernel(Kernels.rbf())).stream())
        .toList();
  }

  private List<Finding> run(Datasets data, Trainer machine) {
    return switch (this) {
      case SONAR -> Sonar.run(data, machine);
      case PIMA -> List.of(Pima.run(data, machine));
      case CRABS -> List.of(Crabs.run(data, machine));
      case CROSS_VALIDATION -> List.of(TenFold.run(data, machine));
      case THESIS -> List.of(Thesis.methods(data, machine));
      case EXACT -> List.of(Thesis.approximations(data, machine));
    };
  }

  private List<String> files() {
    return switch (this) {
      case SONAR -> List.of("sonar-train", "sonar-test");
      case PIMA -> List.of("pima-train", "pima-test");
      case CRABS -> List.of("crabs");
      case CROSS_VALIDATION ->
          List.of("ionosphere", "wisconsin", "pima-768", "crabs", "sonar-train", "sonar-test");
      case THESIS, EXACT ->
          List.of("sonar-train", "sonar-test", "pima-train", "pima-test", "crabs");
    };
  }

  /** The name on the command line. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
