package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.model.Classifier;
import io.cavity.model.Decision;
import io.cavity.model.Trainer;
import io.cavity.tuning.Hyperparameters;
import java.util.List;
import java.util.Set;

/** What is kept of one fold's fit. The model is not, since its factor is large. */
record HeldOut(Scored scored, Hyperparameters hyperparameters, List<Notice> notices) {
  private static final Set<Code> OF_ONE_FIT =
      Set.of(
          Code.TUNING_BLOCKED,
          Code.TUNING_AT_BOUND,
          Code.NOT_TUNED,
          Code.NOISE_LOST,
          Code.NO_CLASS_PRIOR,
          Code.CONSTANT_INPUTS);

  /** By the classes and the decision of a fit to the whole table. */
  static HeldOut of(Split split, Trainer trainer, Classifier whole) {
    return Jobs.within(
        "In one of the folds",
        () -> {
          Classifier model = trainer.decision(Decision.likeliest()).fit(split.train());
          return new HeldOut(
              Scored.of(model, model.test(split.test())).among(whole.classes(), whole.decision()),
              model.hyperparameters(),
              model.notices());
        });
  }

  /**
   * Warnings about the table would repeat the whole fit's, but fitting can go wrong in one fold.
   */
  static List<Notice> tuningNotices(List<HeldOut> folds) {
    return folds.stream()
        .flatMap(fold -> fold.notices.stream())
        .filter(notice -> OF_ONE_FIT.contains(notice.code()))
        .distinct()
        .map(notice -> notice.within("In some folds: %s", notice))
        .toList();
  }
}
