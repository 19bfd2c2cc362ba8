package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.fit.Model;
import io.cavity.model.Trainer;
import io.cavity.targets.HeldOut;
import io.cavity.tuning.Hyperparameters;
import java.util.List;
import java.util.Set;

/** What is kept of one fold's fit. The model is not, since its factor is large. */
record FoldFit(HeldOut rows, Hyperparameters hyperparameters, List<Notice> notices) {
  private static final Set<Code> OF_ONE_FIT =
      Set.of(
          Code.TUNING_BLOCKED,
          Code.TUNING_AT_BOUND,
          Code.NOT_TUNED,
          Code.NOISE_LOST,
          Code.NO_CLASS_PRIOR,
          Code.CONSTANT_INPUTS);

  /** In the terms of a fit to the whole table. */
  static FoldFit of(Split split, Trainer trainer, Model whole) {
    return Jobs.within(
        "In one of the folds",
        () -> {
          Model model = trainer.plainlyAnswering().model(split.train());
          HeldOut rows = Evaluation.heldOut(model, model.test(split.test()));
          return new FoldFit(rows.under(whole.target()), model.hyperparameters(), model.notices());
        });
  }

  /**
   * Warnings about the table would repeat the whole fit's, but fitting can go wrong in one fold.
   */
  static List<Notice> tuningNotices(List<FoldFit> folds) {
    return folds.stream()
        .flatMap(fold -> fold.notices.stream())
        .filter(notice -> OF_ONE_FIT.contains(notice.code()))
        .distinct()
        .map(notice -> notice.within("In some folds: %s", notice))
        .toList();
  }
}
