package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.NoticeTexts;
import io.cavity.Require;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Stratified, repeated k-fold cross-validation. Encoding and tuning are redone inside every fold,
 * folds run in parallel, and the trainer's seed deals the rows.
 */
public record CrossValidation(int folds, int repeats) {
  private static final int MOST_REPEATS = 1000;

  public CrossValidation {
    Require.atLeast("{folds}", 2, folds);
    if (repeats < 1 || repeats > MOST_REPEATS) {
      throw new InputException(
          Code.BAD_VALUE, "{repeats} must be from 1 to %s, not %s.", MOST_REPEATS, repeats);
    }
  }

  public Evaluation run(Trainer trainer, Table table) {
    Strata strata = new Strata(table, trainer.schema());
    List<Split> splits = new ArrayList<>();
    Random random = new Random(trainer.seed());
    for (int repeat = 0; repeat < repeats; repeat++) {
      splits.addAll(strata.folds(folds, random));
    }
    Classifier whole = trainer.fit(table);
    List<HeldOut> results =
        Jobs.map(
            trainer.schema(strata.schema()),
            "Cross-validating",
            table.rowCount(),
            whole.classes().size(),
            splits,
            HeldOut::of);
    Set<Notice> notices = new LinkedHashSet<>(whole.notices());
    notices.addAll(strata.notices());
    notices.addAll(HeldOut.tuningNotices(results));
    List<Scored> scored = results.stream().map(HeldOut::scored).toList();
    return new Evaluation(
        whole,
        IntStream.range(0, repeats)
            .mapToObj(r -> scored.subList(r * folds, (r + 1) * folds))
            .toList(),
        NoticeTexts.of(notices));
  }
}
