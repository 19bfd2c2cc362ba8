package io.cavity.evaluation;

import io.cavity.model.number.Errors;
import io.cavity.model.number.Miss;
import io.cavity.numerics.Vectors;
import io.cavity.targets.Answers;
import io.cavity.targets.HeldOut;
import io.cavity.targets.Summary;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.RegularizedBeta;

/**
 * How predictions of a number fared, row by row, whatever made them. A baseline has no density, so
 * there is no log loss.
 */
public record Missed(List<Miss> misses, double[] weights) implements HeldOut, Summary {
  /** An entry's held-out predictions, or else those of its leave-one-out estimate. */
  public static Missed of(Comparison.Entry entry) {
    HeldOut rows =
        entry.heldOut().orElseGet(() -> (Errors) entry.model().orElseThrow().selfAssessment());
    return rows instanceof Errors own
        ? new Missed(
            IntStream.range(0, own.rows()).mapToObj(own::miss).toList(),
            Vectors.of(own.rows(), own::weight))
        : (Missed) rows;
  }

  private double mean(IntToDoubleFunction value) {
    return Vectors.dot(Vectors.shares(weights), Vectors.of(rows(), value));
  }

  public double[] predictions() {
    return Vectors.of(rows(), i -> misses.get(i).predicted());
  }

  /** The paired t-test: the chance that the squared errors would differ so, were they as good. */
  public double pValue(Missed other) {
    double[] gains = Vectors.of(rows(), i -> weights[i] * (squared(i) - other.squared(i)));
    double squares = Vectors.dot(gains, gains) / rows();
    // Equal predictions differ by their rounding.
    boolean differ = Math.sqrt(squares) > 1e-6 * Vectors.mean(weights) * mean(this::squared);
    return rows() > 1 && differ
        ? RegularizedBeta.value(
            Math.min(1, Vectors.variance(gains) / squares), (rows() - 1) / 2.0, 0.5)
        : 1;
  }

  private double squared(int row) {
    return Math.pow(misses.get(row).residual(), 2);
  }

  @Override
  public int rows() {
    return misses.size();
  }

  @Override
  public boolean hasLogLoss() {
    return false;
  }

  @Override
  public double logLoss() {
    throw new IllegalStateException("There is no density; see hasLogLoss()");
  }

  @Override
  public Figure error() {
    return new Figure("RMSE", Math.sqrt(mean(this::squared)), Unit.LABEL);
  }

  /** The RMSE, and the other figures that need no density. */
  public List<Figure> figures() {
    return List.of(
        error(),
        new Figure("MAE", mean(i -> Math.abs(misses.get(i).residual())), Unit.LABEL),
        new Figure("CRPS", mean(i -> misses.get(i).crps()), Unit.LABEL),
        new Figure("coverage", mean(i -> misses.get(i).isCovered() ? 1 : 0), Unit.SHARE));
  }

  @Override
  public Summary summary() {
    return this;
  }

  @Override
  public List<Answers.Column> columns() {
    return List.of(
        Answers.Column.ofNumbers("label", i -> misses.get(i).label()),
        Answers.Column.ofNumbers("predicted", i -> misses.get(i).predicted()));
  }

  @Override
  public Missed and(List<HeldOut> more) {
    List<Missed> all =
        Stream.concat(Stream.of(this), more.stream().map(Missed.class::cast)).toList();
    return new Missed(
        all.stream().flatMap(fold -> fold.misses.stream()).toList(),
        Vectors.join(all.stream().map(Missed::weights).toArray(double[][]::new)));
  }
}
