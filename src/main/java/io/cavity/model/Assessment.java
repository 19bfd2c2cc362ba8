package io.cavity.model;

import io.cavity.model.state.Examples;
import io.cavity.model.state.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Predictions beside the true labels, or the totals that a model has kept of them. Immutable. */
public final class Assessment {
  private final List<String> classes;
  private final Tally tally;
  private final @Nullable Predictions predictions;
  private final int[] labels;
  private final double[] weights;
  private final List<RowName> names;

  /**
   * How many rows a class has, and how many of them were predicted as that class; and the same by
   * their weights.
   */
  public record Recall(
      String className, int rows, int correct, double weight, double correctWeight) {
    /** Of rows that count once. */
    public Recall(String className, int rows, int correct) {
      this(className, rows, correct, rows, correct);
    }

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

  /**
   * The totals over the first so many rows.
   *
   * @param loss the weighted sum of −ln p(true class)
   * @param wrongWeight the weight of the errors
   */
  public record Milestone(int rows, int errors, double loss, double weight, double wrongWeight) {
    /** Of rows that count once. */
    public Milestone(int rows, int errors, double loss) {
      this(rows, errors, loss, rows, errors);
    }
  }

  /** Internal. */
  public Assessment(Predictions predictions, Examples examples) {
    this.classes = predictions.classes();
    this.predictions = predictions;
    this.labels = examples.labels();
    this.weights = examples.weights();
    this.names = examples.names();
    this.tally = new Tally(Integer.MAX_VALUE);
    for (int i = 0; i < labels.length; i++) {
      int row = i;
      tally.add(predictions, row, labels[row], weights[row], () -> examples.names().get(row));
    }
  }

  /** Internal: takes over the tally. */
  public Assessment(List<String> classes, Tally tally) {
    this.classes = classes;
    this.predictions = null;
    this.labels = new int[0];
    this.weights = new double[0];
    this.names = List.of();
    this.tally = tally;
  }

  /** Internal. */
  public Tally tally() {
    return tally;
  }

  /** Whether there are {@link #predictions} and {@link #truth}, rather than totals alone. */
  public boolean hasRows() {
    return predictions != null;
  }

  /** One for each row that has a label. */
  public Predictions predictions() {
    if (predictions == null) {
      throw new IllegalStateException("This model keeps totals only, and no rows");
    }
    return predictions;
  }

  public int rows() {
    return tally.total().rows();
  }

  /** The position of a row's true class among the classes. */
  public int truth(int row) {
    return labels[row];
  }

  /** Under the exact method, the largest {@link Predictions#samplingError} of any row. */
  public OptionalDouble largestSamplingError() {
    return hasRows()
        ? IntStream.range(0, rows())
            .mapToObj(predictions()::samplingError)
            .flatMapToDouble(OptionalDouble::stream)
            .max()
        : OptionalDouble.empty();
  }

  /** How a user finds a row again. */
  public RowName name(int row) {
    return names.get(row);
  }

  /** How many times a row counts. */
  public double weight(int row) {
    return weights[row];
  }

  /** Of all rows. Every rate and mean is by weight, and every count by rows. */
  public double weight() {
    return tally.total().weight();
  }

  /** Whether some row does not count just once. */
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

  /** The mean of −ln p(true class). */
  public double logLoss() {
    return rows() == 0 ? 0 : tally.total().loss() / weight() + 0.0;
  }

  /** For each class that occurs in these rows. */
  public List<Recall> recall() {
    return classes.stream().map(tally::recall).filter(recall -> recall.rows > 0).toList();
  }

  /**
   * The rows whose label is not their most probable class, the least believable label first;
   * without rows, the first 100.
   */
  public List<Suspect> suspects() {
    return tally.suspects();
  }

  /** The totals along the way, about four times for each doubling of the rows, and at the end. */
  public List<Milestone> history() {
    List<Milestone> history = new ArrayList<>(tally.milestones());
    history.remove(tally.total());
    history.add(tally.total());
    return List.copyOf(history);
  }
}
