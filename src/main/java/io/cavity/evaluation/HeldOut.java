package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.tuning.Hyperparameters;
import java.util.List;

/** What is kept of one fold's fit. The model is not, since its factor is large. */
record HeldOut(Scored scored, Hyperparameters hyperparameters, List<Notice> notices) {
  static HeldOut of(Split split, Trainer trainer) {
    return Jobs.within(
        "In one of the folds",
        () -> {
          Classifier model = trainer.fit(split.train());
          return new HeldOut(
              Scored.of(model, model.test(split.test())), model.hyperparameters(), model.notices());
        });
  }

  /** Warnings about the table would repeat the whole fit's, but tuning can go wrong in one fold. */
  static List<Notice> tuningNotices(List<HeldOut> folds) {
    return folds.stream()
        .flatMap(fold -> fold.notices.stream())
        .filter(
            notice -> notice.code() == Code.TUNING_BLOCKED || notice.code() == Code.TUNING_AT_BOUND)
        .distinct()
        .map(notice -> notice.within("In some folds: %s", notice))
        .toList();
  }
}
