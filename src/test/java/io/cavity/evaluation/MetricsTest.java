package io.cavity.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.junit.jupiter.api.Test;

class MetricsTest {
  private static Scored.Row row(int truth, double p) {
    return new Scored.Row(
        truth,
        p > 0.5 ? 1 : 0,
        new double[] {Math.log(1 - p), Math.log(p)},
        truth == 1 ? 0.25 : 0.75,
        1);
  }

  private static Scored binary(List<Scored.Row> rows) {
    return new Scored(List.of("no", "yes"), rows);
  }

  private static double of(Metric metric, Scored scored) {
    return metric.of(scored).orElseThrow();
  }

  @Test
  void fourRowsByHand() {
    Scored scored = binary(List.of(row(1, 0.85), row(0, 0.85), row(1, 0.65), row(0, 0.25)));
    double likelihood = 0.85 * 0.15 * 0.65 * 0.75;
    assertThat(of(Metric.ERROR_RATE, scored)).isEqualTo(0.25);
    assertThat(of(Metric.LOG_LOSS, scored)).isCloseTo(-Math.log(likelihood) / 4, within(1e-14));
    assertThat(of(Metric.INFORMATION, scored))
        .isCloseTo(
            Math.log(likelihood / (0.25 * 0.25 * 0.75 * 0.75)) / Math.log(2) / 4, within(1e-14));
    assertThat(of(Metric.BRIER, scored))
        .isCloseTo((0.0225 + 0.7225 + 0.1225 + 0.0625) / 4, within(1e-14));
    assertThat(of(Metric.AUC, scored)).isEqualTo(2.5 / 4);
    assertThat(of(Metric.CALIBRATION_ERROR, scored))
        .isCloseTo((2 * 0.35 + 0.35 + 0.25) / 4, within(1e-14));
    assertThat(scored.confusion()).isDeepEqualTo(new int[][] {{1, 1}, {0, 2}});
    assertThat(Metric.AUC.of(binary(List.of(row(1, 0.3))))).isEmpty();
  }

  @Test
  void manyClassesByHand() {
    double[] logs = {Math.log(0.55), Math.log(0.25), Math.log(0.2)};
    Scored scored =
        new Scored(
            List.of("a", "b", "c"),
            List.of(new Scored.Row(0, 0, logs, 0.5, 1), new Scored.Row(2, 0, logs, 0.5, 1)));
    assertThat(of(Metric.BRIER, scored)).isCloseTo((0.305 + 1.005) / 2, within(1e-14));
    assertThat(of(Metric.CALIBRATION_ERROR, scored)).isCloseTo(0.05, within(1e-14));
    assertThat(of(Metric.AUC, scored)).isEqualTo(0.5);
  }

  @Property(seed = "1", tries = 50)
  void theAreaIsTheShareOfPairsRankedRightly(@ForAll long seed) {
    Random random = new Random(seed);
    List<Scored.Row> rows =
        IntStream.range(0, 30)
            .mapToObj(i -> row(i % 3 == 0 ? 1 : 0, (1 + random.nextInt(7)) / 8.0))
            .toList();
    double pairs = 0;
    for (Scored.Row a : rows) {
      for (Scored.Row b : rows) {
        pairs +=
            a.truth() > b.truth() ? (1 + Math.signum(a.probability(1) - b.probability(1))) / 2 : 0;
      }
    }
    assertThat(of(Metric.AUC, binary(rows))).isCloseTo(pairs / 200, within(1e-12));
  }

  @Property(seed = "2", tries = 100)
  void thePairedTestIsTheTwoSidedBinomial(
      @ForAll @IntRange(max = 40) int first, @ForAll @IntRange(min = 1, max = 40) int second) {
    List<Scored.Row> a = new ArrayList<>(List.of(row(1, 0.9), row(1, 0.2)));
    List<Scored.Row> b = new ArrayList<>(a);
    for (int i = 0; i < first + second; i++) {
      a.add(row(1, i < first ? 0.4 : 0.7));
      b.add(row(1, i < first ? 0.7 : 0.4));
    }
    Difference difference = Difference.between(binary(a), binary(b));
    double tail =
        new BinomialDistribution(null, first + second, 0.5)
            .cumulativeProbability(Math.min(first, second));
    assertThat(difference.onlyFirstWrong()).isEqualTo(first);
    assertThat(difference.disagreements()).isEqualTo(first + second);
    assertThat(difference.largestGap()).isCloseTo(0.3, within(1e-14));
    assertThat(difference.pValue()).isCloseTo(Math.min(1, 2 * tail), within(1e-10));
  }
}
