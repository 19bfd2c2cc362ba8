package io.cavity.likelihood.quantity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.numerics.Vectors;
import org.apache.commons.numbers.gamma.RegularizedGamma;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountsTest {
  @ParameterizedTest
  @CsvSource({
    "0.05, 2",
    "3, 0.01",
    "3, 1",
    "90, 1e-4",
    "115, 1e-6",
    "115, 0.005",
    "400, 0.1",
    "2e5, 1e-6"
  })
  void quantilesAndTailsAreThoseOfAFineSumOverTheRate(double rate, double variance) {
    Counts counts = new Counts(Math.log(rate), variance, Gauge.NONE);
    for (double level : new double[] {0.05, 0.5, 0.99}) {
      double count = counts.quantile(level);
      assertThat(counts.above(count)).isCloseTo(above(count, rate, variance), within(1e-5));
      assertThat(1 - level).isBetween(counts.above(count), counts.above(count - 1));
    }
  }

  private static double above(double count, double rate, double variance) {
    double[] z = Vectors.of(281, k -> (k - 140) / 20.0);
    return Vectors.sum(
            z.length,
            k ->
                Math.exp(-z[k] * z[k] / 2)
                    * RegularizedGamma.P.value(
                        count + 1, rate * Math.exp(Math.sqrt(variance) * z[k])))
        / (20 * Math.sqrt(2 * Math.PI));
  }
}
