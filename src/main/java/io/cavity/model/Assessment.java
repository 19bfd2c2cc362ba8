package io.cavity.model;

import io.cavity.numerics.Vectors;
import io.cavity.targets.Examples;
import io.cavity.targets.RowName;
import io.cavity.targets.Scatter;
import io.cavity.targets.Scores;
import io.cavity.targets.Summary;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Predictions beside the true labels, or the totals that a model has kept of them. Immutable. */
public final class Assessment implements Scores {
  private final List<String> classes;
  private final Tally tally;
  private final @Nullable Predictions predictions;

  private final Examples truth;

  /**
   * How many rows a class has, and how many of them were predicted as that class; and the same by
   * their weights.
   */
  public record Recall(
      String className, int rows, int correct, double weight, double correctWeight) {
    /** By weight. */
    public double rate() {
      return correctWeight / weight;
    }
  }

  /**
   * A row whose label is not its most probable class.
   *
   * @param probability of the label that it has
   */
  public record Suspect(RowName row, String label, double probability, String predicted) {}

  Assessment(Predictions predictions, Examples examples) {
    this.classes = predictions.classes();
    this.predictions = predictions;
    this.truth = examples.withoutInputs();
    this.tally = new Tally(Integer.MAX_VALUE);
    for (int i = 0; i < examples.count(); i++) {
      RowName name = name(i);
      tally.add(predictions, i, truth(i), weight(i), () -> name);
    }
    if (!examples.groups().isEmpty()) {
      tally.regroup(Scatter.of(examples.groupNumbers(), examples.weights(), this::logLoss));
    }
  }

  /** Takes over the tally. */
  Assessment(List<String> classes, Tally tally) {
    this.classes = classes;
    this.predictions = null;
    this.truth = Examples.NONE;
    this.tally = tally;
  }

  Tally tally() {
    return tally;
  }

  @Override
  public boolean hasRows() {
    return predictions != null;
  }

  @Override
  public Predictions predictions() {
    if (predictions == null) {
      throw new IllegalStateException("This model keeps totals only, and no rows");
    }
    return predictions;
  }

  @Override
  public int rows() {
    return tally.total().rows();
  }

  /** The position of a row's true class among the classes. */
  public int truth(int row) {
    return truth.labels().get(row).position();
  }

  /** Under the exact method, the largest {@link Predictions#samplingError} of any row. */
  public OptionalDouble largestSamplingError() {
    return IntStream.range(0, hasRows() ? rows() : 0)
        .mapToObj(row -> predictions().samplingError(row))
        .flatMapToDouble(OptionalDouble::stream)
        .max();
  }

  @Override
  public RowName name(int row) {
    return truth.names().get(row);
  }

  @Override
  public double weight(int row) {
    return truth.weights()[row];
  }

  @Override
  public double weight() {
    return tally.total().weight();
  }

  @Override
  public boolean isWeighted() {
    return tally.isWeighted();
  }

  public int errors() {
    return tally.total().errors();
  }

  /** 0 if there are no rows. */
  public double errorRate() {
    return rows() == 0 ? 0 : tally.total().wrongWeight() / weight();
  }

  /** The same whatever the decision. It needs the rows. */
  double errorRateOfLikeliest() {
    return Vectors.sum(rows(), i -> predictions().likeliest(i) == truth(i) ? 0 : weight(i))
        / weight();
  }

  @Override
  public Summary summary() {
    return new ErrorCount(rows(), errors(), errorRate(), logLoss());
  }

  @Override
  public int stratum(int row) {
    return truth(row);
  }

  @Override
  public double logLoss(int row) {
    return -predictions().logProbability(row, truth(row));
  }

  @Override
  public double logLoss() {
    return rows() == 0 ? 0 : tally.total().loss() / weight() + 0.0;
  }

  @Override
  public OptionalDouble logLossError() {
    return tally.lossError();
  }

  /** For each class that occurs in these rows. */
  public List<Recall> recall() {
    return classes.stream().map(this::recall).filter(recall -> recall.rows > 0).toList();
  }

  private Recall recall(String className) {
    double[] sums = tally.sums(className);
    return new Recall(
        className,
        (int) sums[Tally.ROWS],
        (int) sums[Tally.CORRECT],
        sums[Tally.WEIGHT],
        sums[Tally.CORRECT_WEIGHT]);
  }

  /**
   * The rows whose label is not their most probable class, the least believable label first;
   * without rows, the first 100.
   */
  public List<Suspect> suspects() {
    return tally.suspects().stream()
        .map(miss -> new Suspect(miss.row(), miss.label(), miss.probability(), miss.predicted()))
        .toList();
  }

  /** The totals along the way, about four times for each doubling of the rows, and at the end. */
  public List<Milestone> history() {
    return tally.history();
  }
}
