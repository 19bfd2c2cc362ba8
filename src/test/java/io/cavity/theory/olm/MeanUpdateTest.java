package io.cavity.theory.olm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cavity.numerics.Vectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeanUpdateTest {
  @ParameterizedTest
  @ValueSource(doubles = {1e-4, 0.5, 7, 1e5})
  void anExponentialLawStaysExponential(double mean) {
    MeanUpdate.Updated found = new MeanUpdate(1, 2).to(mean).orElseThrow();

    assertThat(found.multiplier()).isCloseTo(0.5 - 1 / mean, withinPercentage(1e-7));
    assertThat(found.information())
        .isCloseTo(mean / 2 - 1 - Math.log(mean / 2), withinPercentage(1e-7));
  }

  @ParameterizedTest
  @CsvSource({"2, 3", "2, 0.2", "1.1, 4", "0.5, 1"})
  void hasTheMeasuredMean(double gamma, double mean) {
    MeanUpdate.Updated found = new MeanUpdate(gamma, 1).to(mean).orElseThrow();
    double[] levels = Vectors.of(2_000_000, i -> Math.pow((i + 0.5) * 1e-4, 1 / gamma));
    double[] weights =
        Vectors.of(
            levels.length, i -> 1e-4 * Math.exp(found.multiplier() * levels[i] - (i + 0.5) * 1e-4));

    assertThat(Vectors.dot(Vectors.shares(weights), levels)).isCloseTo(mean, within(1e-4));
    assertThat(found.information())
        .isCloseTo(
            found.multiplier() * mean - Math.log(Vectors.sum(weights, 0, weights.length)),
            within(1e-4));
  }

  @Test
  void aHeavyTailCannotRaiseItsMean() {
    assertThat(new MeanUpdate(0.5, 1).priorMean()).isCloseTo(2, within(1e-12));
    assertThat(new MeanUpdate(0.5, 1).to(2.001)).isEmpty();
  }
}
