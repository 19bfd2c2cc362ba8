package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.fit.Model;
import io.cavity.model.Trainer;
import io.cavity.targets.HeldOut;
import io.cavity.tuning.Hyperparameters;
import java.util.ArrayList;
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
          List<Model> fitted = new ArrayList<>();
          HeldOut rows =
              Unlearnt.score(
                  split,
                  whole,
                  known -> {
                    Model model = trainer.plainlyAnswering().model(known.train());
                    fitted.add(model);
                    return Evaluation.heldOut(model, model.testEveryRow(known.test()));
                  });
          return fitted.isEmpty()
              ? new FoldFit(rows, whole.hyperparameters(), List.of())
              : new FoldFit(rows, fitted.get(0).hyperparameters(), fitted.get(0).notices());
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
