package io.cavity.published;

import io.cavity.evaluation.Baseline;
import io.cavity.evaluation.Jobs;
import io.cavity.evaluation.Split;
import io.cavity.evaluation.Spread;
import io.cavity.evaluation.Strata;
import io.cavity.model.ClassPriors;
import io.cavity.model.ClassTarget;
import io.cavity.model.Decision;
import io.cavity.model.Trainer;
import io.cavity.report.Grid;
import io.cavity.table.Schema;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The sex of crabs from five measurements, as Barber and Williams set the task. */
final class Crabs {
  static final Schema MEASUREMENTS = Schema.defaults().label("sex").ignore(List.of("sp", "index"));

  private static final int TRAINING_ROWS = 80;
  private static final int SPLITS = 20;

  private Crabs() {}

  static List<Split> splits(Datasets data, long seed) {
    Strata strata = new Strata(data.table("crabs"), MEASUREMENTS);
    Random random = new Random(seed);
    return Stream.generate(() -> strata.sample(TRAINING_ROWS, random)).limit(SPLITS).toList();
  }

  static Finding run(Datasets data, Trainer machine) {
    List<Split> splits = splits(data, machine.seed());
    Trainer trainer = machine.schema(MEASUREMENTS);
    var target = new ClassTarget(List.of(), ClassPriors.observed(), Decision.likeliest());
    Grid grid = new Grid();
    BiFunction<Split, Trainer, Integer> tap =
        (split, each) -> each.fit(split.train()).test(split.test()).errors();
    BiFunction<Split, Trainer, Integer> logistic =
        (split, each) -> Baseline.LOGISTIC.test(split, MEASUREMENTS, each.seed()).errors();
    addRow(grid, "tap", 3, Jobs.map(trainer, "Crabs", TRAINING_ROWS, target, splits, tap));
    addRow(
        grid, "logistic", 4, Jobs.map(trainer, "Crabs", TRAINING_ROWS, target, splits, logistic));
    return new Finding(
        "crabs",
        "Crabs (Barber and Williams, NIPS 9)",
        grid,
        List.of(
            "Sex from five measurements, with 40 training rows of each sex and 120 test rows. The paper's rows are not known, so its counts cannot be reproduced exactly: these are the mean and spread over %s seeded splits."
                .formatted(SPLITS),
            "Its GP is set beside Cavity's tuned rbf, which is a choice and not the paper's setting. Its linear discriminant, not recomputed, made 8 errors."));
  }

  private static void addRow(Grid grid, String method, int published, List<Integer> errors) {
    Spread spread = Spread.of(errors.stream().mapToDouble(count -> count).toArray());
    grid.row()
        .text("method", method)
        .number("test errors", spread.mean(), 1)
        .number("deviation", spread.deviation(), 1)
        .number("least", spread.least(), 0)
        .number("most", spread.most(), 0)
        .count("published test", published)
        .flag("within the range", spread.least() <= published && published <= spread.most());
  }
}
