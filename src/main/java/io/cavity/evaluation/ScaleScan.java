package io.cavity.evaluation;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.fit.Model;
import io.cavity.inference.Method;
import io.cavity.likelihood.Signs;
import io.cavity.model.Trainer;
import io.cavity.table.Table;
import io.cavity.targets.Scores;
import io.cavity.targets.Summary;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/**
 * The leave-one-out estimate beside real refits, at multiples of a model's length scales.
 *
 * @param points those multiples at which the equations could be solved
 */
public record ScaleScan(Method method, List<Point> points) {
  /**
   * Refitting takes time in n⁴, so a larger table is sampled down to this many rows, or half for
   * many fields, and for outcomes that cost more than a sign does.
   */
  public static final int MOST_ROWS = 200;

  static final List<Double> FACTORS = List.of(0.125, 0.25, 0.5, 1.0, 2.0, 4.0);

  /** Both at one multiple. */
  public record Point(double factor, Summary estimated, Summary exact) {}

  public static ScaleScan of(Trainer trainer, Table table, Model model) {
    Strata strata = new Strata(table, trainer);
    boolean isCheap =
        model.target().fields().size() == 1
            && model.hyperparameters().observationModel() instanceof Signs;
    int rows = isCheap ? MOST_ROWS : MOST_ROWS / 2;
    Table sample = strata.sample(rows, new Random(trainer.seed())).train();
    Method method = model.origin().method();
    List<Optional<Point>> points =
        Jobs.map(
            trainer.switchedTo(method).schema(strata.schema()),
            "Refitting " + method,
            sample.rowCount(),
            model.target(),
            FACTORS,
            (factor, each) ->
                point(each.hold(model.hyperparameters().stretched(factor)), sample, factor));
    return new ScaleScan(method, points.stream().flatMap(Optional::stream).toList());
  }

  /** How many multiples have no point. */
  public int unsolved() {
    return FACTORS.size() - points.size();
  }

  private static Optional<Point> point(Trainer trainer, Table sample, double factor) {
    try {
      Model model = trainer.model(sample);
      Scores exact = model.exactLeaveOneOut(Progress.NONE);
      return Optional.of(new Point(factor, model.selfAssessment().summary(), exact.summary()));
    } catch (ConvergenceException | InputException unsolvable) {
      return Optional.empty();
    }
  }
}
