package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.model.Decision;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * What would come of predicting the positive class from one probability up. Counts are of rows, and
 * the rest is by weight.
 *
 * @param misses rows of the class that are not put in it
 * @param falseAlarms other rows that are
 * @param cost of all mistakes, with each at 1 unless the decision has costs
 */
public record Threshold(
    double probability,
    int misses,
    int falseAlarms,
    OptionalDouble recall,
    OptionalDouble precision,
    double errorRate,
    double cost) {
  private static final List<Double> USUAL =
      List.of(0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95);

  /** At round probabilities, and at the decision's own. Empty if there is no positive class. */
  public static List<Threshold> table(Scored scored) {
    return scored.rule().positive().isEmpty()
        ? List.of()
        : Stream.concat(USUAL.stream(), scored.rule().threshold().stream().boxed())
            .distinct()
            .sorted()
            .map(probability -> at(scored, probability))
            .toList();
  }

  /** The rows' decision must have a positive class. */
  public static Threshold at(Scored scored, double probability) {
    if (scored.rule().positive().isEmpty()) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "With more than two classes, a threshold needs {positive}.");
    }
    int positive = scored.rule().positive().getAsInt();
    Decision cut =
        Decision.likeliest().positive(scored.classes().get(positive)).threshold(probability);
    Scored decided = new Scored(scored.classes(), scored.deciding(cut).rows(), scored.rule());
    int[][] counts = decided.confusion();
    int hits = counts[positive][positive];
    return new Threshold(
        probability,
        Arrays.stream(counts[positive]).sum() - hits,
        Arrays.stream(counts).mapToInt(row -> row[positive]).sum() - hits,
        decided.recall(positive),
        decided.precision(positive),
        Metric.ERROR_RATE.of(decided).orElse(0),
        decided.cost());
  }
}
