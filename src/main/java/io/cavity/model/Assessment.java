package io.cavity.model;

import io.cavity.numerics.Vectors;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Predictions beside the true labels. Immutable. */
public final class Assessment {
  private final Predictions predictions;
  private final int[] labels;
  private final List<RowName> names;

  /** How many rows a class has, and how many of them were predicted as that class. */
  public record Recall(String className, int rows, int correct) {
    public double rate() {
      return (double) correct / rows;
    }
  }

  /**
   * A row whose label is not the class predicted for it.
   *
   * @param probability of the label that it has
   */
  public record Suspect(RowName row, String label, double probability, String predicted) {}

  Assessment(Predictions predictions, Examples examples) {
    this.predictions = predictions;
    this.labels = examples.labels();
    this.names = examples.names();
  }

  /** One for each row that has a label. */
  public Predictions predictions() {
    return predictions;
  }

  public int rows() {
    return labels.length;
  }

  /** The position of a row's true class among the classes. */
  public int truth(int row) {
    return labels[row];
  }

  public int errors() {
    return (int) mistakes().count();
  }

  public double errorRate() {
    return (double) errors() / rows();
  }

  /** The mean of −ln p(true class). */
  public double logLoss() {
    return -Vectors.sum(rows(), this::logProbability) / rows() + 0.0;
  }

  /** For each class that occurs in these rows. */
  public List<Recall> recall() {
    List<String> classes = predictions.classes();
    int[] rows = new int[classes.size()];
    int[] correct = new int[classes.size()];
    for (int row = 0; row < rows(); row++) {
      rows[labels[row]]++;
      correct[labels[row]] += predictions.choice(row) == labels[row] ? 1 : 0;
    }
    return IntStream.range(0, classes.size())
        .filter(k -> rows[k] > 0)
        .mapToObj(k -> new Recall(classes.get(k), rows[k], correct[k]))
        .toList();
  }

  /** The misclassified rows, the least believable label first. */
  public List<Suspect> suspects() {
    return mistakes()
        .boxed()
        .sorted(Comparator.comparingDouble(this::logProbability))
        .map(
            row ->
                new Suspect(
                    names.get(row),
                    predictions.classes().get(labels[row]),
                    Math.exp(logProbability(row)),
                    predictions.label(row)))
        .toList();
  }

  private double logProbability(int row) {
    return predictions.logProbability(row, labels[row]);
  }

  private IntStream mistakes() {
    return IntStream.range(0, rows()).filter(row -> predictions.choice(row) != labels[row]);
  }
}
