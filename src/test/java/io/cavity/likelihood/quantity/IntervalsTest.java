package io.cavity.likelihood.quantity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.likelihood.Outcome;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IntervalsTest {
  private static Intervals of(DoubleUnaryOperator fromNormal) {
    Random random = new Random(2);
    List<Outcome> labels =
        Stream.generate(() -> Outcome.at(fromNormal.applyAsDouble(random.nextGaussian())))
            .limit(300)
            .toList();
    Map<String, double[]> values = new HashMap<>();
    Map.of(
            "noise",
            0.1,
            "outliers",
            0.5,
            "warp_log",
            2.0,
            "warp_offset",
            3.0,
            "warp_tails",
            1.0,
            "warp_top",
            0.3)
        .forEach((name, value) -> values.put(name, new double[] {value}));
    return (Intervals)
        Link.INTERVAL.blank(true, false).fittedTo(labels).at(new Values(values, Columns.NONE));
  }

  @Test
  void theWarpHasItsSlopeAndItsInverseOverManyOrdersOfMagnitude() {
    Warp warp = of(z -> Math.exp(3 * z)).warp();
    for (double y = 1e-6; y < 1e7; y *= 1.7) {
      assertThat(warp.at(warp.inverse(warp.at(y)))).isCloseTo(warp.at(y), within(1e-6));
      assertThat((warp.at(y * 1.00001) - warp.at(y * 0.99999)) / (2e-5 * y) / warp.slope(y))
          .isCloseTo(1, within(1e-5));
    }
  }

  @Test
  void aMeasurementsDensityHasTheMassMeanAndQuantilesThatAreReported() {
    Distribution said = of(z -> 50 + 10 * Math.sinh(z / 2)).outcome(0.3, 0.05, 1.5);
    double step = 0.005;
    double[] masses =
        Vectors.of(30_000, k -> step * Math.exp(said.logProbability(Outcome.at((k + 0.5) * step))));
    double mean = Vectors.sum(masses.length, k -> masses[k] * (k + 0.5) * step);
    double variance =
        Vectors.sum(masses.length, k -> masses[k] * Math.pow((k + 0.5) * step - mean, 2));
    assertThat(Arrays.stream(masses).sum()).isCloseTo(1, within(1e-5));
    assertThat(Vectors.sum(masses, 11_000, masses.length)).isCloseTo(said.above(55), within(1e-5));
    assertThat(said.above(said.quantile(0.9))).isCloseTo(0.1, within(1e-7));
    // The mid-quantiles leave out the last half per cent of each tail.
    assertThat(said.moments().mean()).isCloseTo(mean, within(0.01 * Math.sqrt(variance)));
    assertThat(said.moments().deviation() / Math.sqrt(variance)).isCloseTo(1, within(0.03));
  }

  @Test
  void countsHaveProbabilitiesThatAddUpWithAllThatIsLowerAtZero() {
    Intervals counts = of(z -> Math.floor(Math.exp(0.7 * z + 0.3)));
    assertThat(counts.gauge().step()).isEqualTo(1);
    Distribution said = counts.outcome(-0.5, 0.4, 1);
    double[] masses = Vectors.of(200, k -> Math.exp(said.logProbability(Outcome.at(k))));
    assertThat(Arrays.stream(masses).sum()).isCloseTo(1, within(1e-9));
    assertThat(said.above(0)).isCloseTo(1 - masses[0], within(1e-12));
    assertThat(said.above(2.7)).isCloseTo(1 - masses[0] - masses[1] - masses[2], within(1e-12));
    assertThat(said.above(-1)).isEqualTo(1);
    assertThat(said.quantile(0.01)).isZero();
  }

  @Test
  void aCeilingStopsPredictionsAndRefusesLaterValuesPastIt() {
    Intervals capped = of(z -> Math.min(z, 1));
    assertThat(capped.gauge().step()).isZero();
    assertThat(capped.outcome(5, 1, 1).quantile(0.9)).isEqualTo(1);
    assertThat(capped.admits(List.of(Outcome.at(-4), Outcome.at(1)))).isTrue();
    assertThat(capped.admits(List.of(Outcome.at(1.1)))).isFalse();
    assertThat(capped.admits(List.of(Outcome.at(-50)))).isFalse();
  }
}
