package io.cavity.evaluation;

import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The ROC curve of one class against the rest, from (0, 0) to (1, 1). Tied rows make a diagonal.
 */
public record Roc(String className, double[] falsePositiveRates, double[] truePositiveRates) {

  /**
   * Of two classes the later one's; otherwise that of every class which has rows in and out of it.
   */
  public static List<Roc> of(Scored scored) {
    int classes = scored.classes().size();
    return IntStream.range(classes == 2 ? 1 : 0, classes)
        .mapToObj(k -> of(scored, k))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Of one class; empty unless there are rows in and out of it. */
  public static Optional<Roc> of(Scored scored, int classIndex) {
    return Ranking.of(scored, classIndex)
        .map(
            steps ->
                new Roc(
                    scored.classes().get(classIndex),
                    Ranking.rates(steps.alarms()),
                    Ranking.rates(steps.hits())));
  }

  public double area() {
    return Vectors.sum(
        falsePositiveRates.length - 1,
        i ->
            (falsePositiveRates[i + 1] - falsePositiveRates[i])
                * (truePositiveRates[i + 1] + truePositiveRates[i])
                / 2);
  }
}
