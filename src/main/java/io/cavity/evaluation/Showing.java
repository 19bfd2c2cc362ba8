package io.cavity.evaluation;

import io.cavity.model.number.Errors;
import io.cavity.model.time.TimeScores;
import io.cavity.numerics.Vectors;
import io.cavity.targets.HeldOut;
import io.cavity.targets.Summary.Figure;
import io.cavity.targets.Summary.Unit;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.numbers.gamma.RegularizedBeta;

/**
 * How one entry of a comparison did on a number or a time, in all and row by row.
 *
 * @param predictions of a number, its mean; of a time, the chance of outlasting the row's own
 * @param losses by weight: of a number, the squared error; of a time, the log loss
 */
public record Showing(List<Figure> figures, double[] predictions, double[] losses) {
  /** Of an entry's held-out predictions, or else of its leave-one-out estimate. */
  public static Showing of(Comparison.Entry entry) {
    HeldOut rows =
        entry.heldOut().orElseGet(() -> (HeldOut) entry.model().orElseThrow().selfAssessment());
    if (rows instanceof TimeScores times) {
      return of(times);
    }
    Missed missed = rows instanceof Errors own ? Missed.of(own) : (Missed) rows;
    return new Showing(
        missed.figures(),
        Vectors.of(missed.rows(), i -> missed.misses().get(i).predicted()),
        Vectors.of(missed.rows(), i -> missed.weights()[i] * missed.squared(i)));
  }

  private static Showing of(TimeScores times) {
    List<Figure> figures = new ArrayList<>(List.of(times.error()));
    times.concordance().ifPresent(c -> figures.add(new Figure("concordance", c, Unit.SHARE)));
    return new Showing(
        figures,
        Vectors.of(times.rows(), i -> times.predictions().survival(i, times.outcome(i).low())),
        Vectors.of(times.rows(), i -> times.weight(i) * times.logLoss(i)));
  }

  /** The paired t-test: the chance that the losses would differ so, were the two as good. */
  public double pValue(Showing other) {
    int rows = losses.length;
    double[] gains = Vectors.minus(losses, other.losses);
    double squares = Vectors.dot(gains, gains) / rows;
    // Equal predictions differ by their rounding.
    boolean differ = squares > 1e-12 * Vectors.dot(losses, losses) / rows;
    return rows > 1 && differ
        ? RegularizedBeta.value(
            Math.min(1, Vectors.variance(gains) / squares), (rows - 1) / 2.0, 0.5)
        : 1;
  }
}
