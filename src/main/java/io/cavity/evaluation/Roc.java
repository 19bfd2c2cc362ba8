package io.cavity.evaluation;

import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The ROC curve of one class against the rest, from (0, 0) to (1, 1). Tied rows make a diagonal.
 */
public record Roc(String className, double[] falsePositiveRates, double[] truePositiveRates) {
  /** Log probabilities within this ratio are tied: equal rows can differ so much by rounding. */
  private static final double TIED = 1 + 1e-10;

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

  private static Optional<Roc> of(Scored scored, int k) {
    ToDoubleFunction<Scored.Row> score = row -> row.logProbabilities()[k];
    List<Scored.Row> ranked =
        scored.rows().stream().sorted(Comparator.comparingDouble(score).reversed()).toList();
    List<int[]> corners = new ArrayList<>(List.of(new int[2]));
    int[] passed = new int[2];
    for (int i = 0; i < ranked.size(); i++) {
      passed[ranked.get(i).truth() == k ? 1 : 0]++;
      if (i + 1 == ranked.size()
          || score.applyAsDouble(ranked.get(i + 1)) < TIED * score.applyAsDouble(ranked.get(i))) {
        corners.add(passed.clone());
      }
    }
    if (passed[0] == 0 || passed[1] == 0) {
      return Optional.empty();
    }
    return Optional.of(
        new Roc(
            scored.classes().get(k),
            Vectors.of(corners.size(), i -> (double) corners.get(i)[0] / passed[0]),
            Vectors.of(corners.size(), i -> (double) corners.get(i)[1] / passed[1])));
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
