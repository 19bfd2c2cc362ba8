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

/**
 * How predictions of a number fared, row by row, whatever made them. A baseline has no density, so
 * there is no log loss.
 */
public record Missed(List<Miss> misses, double[] weights) implements HeldOut, Summary {
  static Missed of(Errors own) {
    return new Missed(
        IntStream.range(0, own.rows()).mapToObj(own::miss).toList(),
        Vectors.of(own.rows(), own::weight));
  }

  private double mean(IntToDoubleFunction value) {
    return Vectors.dot(Vectors.shares(weights), Vectors.of(rows(), value));
  }

  /** The RMSE, and the other figures that need no density. */
  List<Figure> figures() {
    return List.of(
        error(),
        new Figure("MAE", mean(i -> Math.abs(misses.get(i).residual())), Unit.LABEL),
        new Figure("CRPS", mean(i -> misses.get(i).crps()), Unit.LABEL),
        new Figure("coverage", mean(i -> misses.get(i).isCovered() ? 1 : 0), Unit.SHARE));
  }

  double squared(int row) {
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
