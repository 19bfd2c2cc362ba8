package io.cavity.evaluation;

import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.stream.IntStream;

/** Held-out predictions of any classifier, beside the truth. Classes go by position. */
public record Scored(List<String> classes, List<Row> rows) {
  /**
   * One prediction.
   *
   * @param baseRate the true class's share of the rows that the classifier was trained on
   */
  public record Row(int truth, int predicted, double[] logProbabilities, double baseRate) {
    public boolean isWrong() {
      return predicted != truth;
    }

    public double probability(int classIndex) {
      return Math.exp(logProbabilities[classIndex]);
    }
  }

  public Scored {
    rows = List.copyOf(rows);
  }

  /** A model's assessment: its leave-one-out estimate, or a test. */
  public static Scored of(Classifier model, Assessment assessment) {
    Predictions predictions = assessment.predictions();
    double[] shares = model.classShares();
    return new Scored(
        model.classes(),
        IntStream.range(0, assessment.rows())
            .mapToObj(
                i ->
                    new Row(
                        assessment.truth(i),
                        predictions.choice(i),
                        Vectors.of(shares.length, k -> predictions.logProbability(i, k)),
                        shares[assessment.truth(i)]))
            .toList());
  }

  static Scored pooled(List<Scored> parts) {
    return new Scored(
        parts.get(0).classes, parts.stream().flatMap(part -> part.rows.stream()).toList());
  }

  public int errors() {
    return (int) rows.stream().filter(Row::isWrong).count();
  }

  /** Counts by true class, then by predicted class. */
  public int[][] confusion() {
    int[][] counts = new int[classes.size()][classes.size()];
    rows.forEach(row -> counts[row.truth][row.predicted]++);
    return counts;
  }
}
