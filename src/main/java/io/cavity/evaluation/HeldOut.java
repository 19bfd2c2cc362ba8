package io.cavity.evaluation;

import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.tuning.Hyperparameters;
import java.util.List;

/** What is kept of one fold's fit. The model is not, since its factor is large. */
record HeldOut(Scored scored, Hyperparameters hyperparameters, List<String> warnings) {
  static HeldOut of(Split split, Trainer trainer) {
    return Jobs.within(
        "In one of the folds",
        () -> {
          Classifier model = trainer.fit(split.train());
          return new HeldOut(
              Scored.of(model, model.test(split.test())),
              model.hyperparameters(),
              model.warnings());
        });
  }

  /** Warnings about the table would repeat the whole fit's, but tuning can go wrong in one fold. */
  static List<String> tuningWarnings(List<HeldOut> folds) {
    return folds.stream()
        .flatMap(fold -> fold.warnings.stream())
        .filter(warning -> warning.startsWith("Tuning"))
        .distinct()
        .map(warning -> "In some folds: " + warning)
        .toList();
  }
}
