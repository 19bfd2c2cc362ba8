package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.Require;
import io.cavity.fit.Model;
import io.cavity.model.Trainer;
import io.cavity.table.Table;
import io.cavity.table.encoding.Role;
import io.cavity.targets.HeldOut;
import io.cavity.targets.RowName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Stratified, repeated k-fold cross-validation. Encoding and tuning are redone inside every fold,
 * folds run in parallel, and the trainer's seed deals the rows. If the schema has a {@link
 * io.cavity.table.Schema#group group} or a {@link io.cavity.table.Schema#time time}, the folds go
 * by that. Where a date is an input instead, folds in its order give a {@link Evaluation#forward}
 * figure too.
 */
public record CrossValidation(int folds, int repeats) {
  private static final int MOST_REPEATS = 1000;

  public CrossValidation {
    Require.atLeast("{folds}", 2, folds);
    Require.between("{repeats}", 1, MOST_REPEATS, repeats);
  }

  /** Ten, or as many as the table's groups or times allow. */
  public static int usualFolds(Trainer trainer, Table table) {
    return new Strata(table, trainer).usualFolds();
  }

  public Evaluation run(Trainer trainer, Table table) {
    if (repeats > 1 && trainer.schema().columnFor(Role.TIME).isPresent()) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "Folds by {time} are always the same, so {repeats} would add nothing. Drop it.");
    }
    Strata strata = new Strata(table, trainer);
    List<Fold> dealt = new ArrayList<>();
    Random random = new Random(trainer.seed());
    for (int repeat = 0; repeat < repeats; repeat++) {
      dealt.addAll(strata.deal(folds, random));
    }
    Model whole = trainer.model(table);
    List<FoldFit> results = fit(trainer, strata, whole, dealt, "Cross-validating");
    Set<Notice> notices = new LinkedHashSet<>(whole.notices());
    notices.addAll(strata.notices());
    notices.addAll(FoldFit.tuningNotices(results));
    Optional<Evaluation.Forward> forward = forward(trainer, strata, whole, notices);
    List<HeldOut> scored = results.stream().map(FoldFit::rows).toList();
    return new Evaluation(
        whole,
        IntStream.range(0, repeats)
            .mapToObj(r -> scored.subList(r * folds, (r + 1) * folds))
            .toList(),
        List.copyOf(notices),
        dealt.stream().flatMap(strata::names).toList(),
        forward);
  }

  private static List<FoldFit> fit(
      Trainer trainer, Strata strata, Model whole, List<Fold> dealt, String task) {
    return Jobs.map(
        trainer.schema(strata.schema()),
        task,
        strata.labelled().rowCount(),
        whole.target(),
        dealt,
        (fold, each) -> FoldFit.of(strata.split(fold), each, whole));
  }

  /** Of several dates it goes by the latest, so by an event's and not by a date of birth. */
  private Optional<Evaluation.Forward> forward(
      Trainer trainer, Strata strata, Model whole, Set<Notice> notices) {
    Optional<Map.Entry<String, double[]>> date =
        whole.encoding().encoder().dates(strata.labelled()).entrySet().stream()
            .max(
                Comparator.comparingDouble(
                    column ->
                        Arrays.stream(column.getValue())
                            .filter(Double::isFinite)
                            .average()
                            .orElse(Double.NEGATIVE_INFINITY)));
    if (date.isEmpty() || trainer.schema().columnFor(Role.TIME).isPresent()) {
      return Optional.empty();
    }
    String column = date.get().getKey();
    List<Fold> dealt = strata.forward(folds, date.get().getValue());
    if (dealt.isEmpty()) {
      return Optional.empty();
    }
    try {
      List<HeldOut> scored =
          fit(trainer, strata, whole, dealt, "Testing forward").stream()
              .map(FoldFit::rows)
              .toList();
      List<RowName> names = dealt.stream().flatMap(strata::names).toList();
      return Optional.of(
          new Evaluation.Forward(
              column, new Evaluation(whole, List.of(scored), List.of(), names, Optional.empty())));
    } catch (InputException e) {
      String text = "There is no forward figure by column %s. %s";
      notices.add(Notice.of(Code.NOT_SHOWN, text, Place.quote(column), e.notice()));
      return Optional.empty();
    }
  }
}
