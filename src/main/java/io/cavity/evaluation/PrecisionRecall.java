package io.cavity.evaluation;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Optional;

/** The precision and recall of one class, as its threshold falls past each row. */
public record PrecisionRecall(String className, double[] recalls, double[] precisions) {
  /** Empty unless there are rows in and out of the class. */
  public static Optional<PrecisionRecall> of(Scored scored, int classIndex) {
    return Ranking.of(scored, classIndex)
        .map(
            steps -> {
              double[] hits = steps.hits();
              return new PrecisionRecall(
                  scored.classes().get(classIndex),
                  Arrays.copyOfRange(Ranking.rates(hits), 1, hits.length),
                  Vectors.of(
                      hits.length - 1, i -> hits[i + 1] / (hits[i + 1] + steps.alarms()[i + 1])));
            });
  }

  /** The mean, over the rows of the class, of the precision at which each is found. */
  public double averagePrecision() {
    return Vectors.sum(
        recalls.length, i -> precisions[i] * (recalls[i] - (i == 0 ? 0 : recalls[i - 1])));
  }
}
