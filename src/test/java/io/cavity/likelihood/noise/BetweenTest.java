package io.cavity.likelihood.noise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.likelihood.Tilted;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The closed forms, against sums over a grid of the Laplace part. */
class BetweenTest {
  private static final double OPEN = Double.POSITIVE_INFINITY;

  /** By Simpson's rule on each side of the Laplace density's cusp. */
  private static double bruteForce(Between term, double share, double mean, double variance) {
    double s = Math.sqrt(variance + (1 - share) * term.noise());
    double b = Math.sqrt(share * term.noise() / 2);
    DoubleUnaryOperator gaussian =
        centre -> {
          double low = (term.low() - centre) / s;
          double high = (term.high() - centre) / s;
          return low == high
              ? Normal.density(low) / s
              : low > 0 ? Normal.cdf(-low) - Normal.cdf(-high) : Normal.cdf(high) - Normal.cdf(low);
        };
    int steps = 8000;
    double step = 60.0 / steps;
    return Vectors.sum(
        steps + 1,
        k -> {
          double both =
              gaussian.applyAsDouble(mean + b * k * step)
                  + gaussian.applyAsDouble(mean - b * k * step);
          return (k == 0 || k == steps ? 1 : 2 + 2 * (k % 2))
              * step
              / 3
              * Math.exp(-k * step)
              * both
              / 2;
        });
  }

  @Test
  void massForceAndStiffnessAreThoseOfTheIntegral() {
    Random random = new Random(1);
    for (int trial = 0; trial < 60; trial++) {
      double share = trial % 4 == 0 ? 0 : random.nextDouble(0.001, 0.95);
      double low = 2 * random.nextGaussian();
      double high = low + new double[] {0, 1e-3, 0.03, 1, OPEN}[trial % 5];
      Between term =
          new Between(
              trial % 7 == 0 && high < OPEN ? -OPEN : low, high, new Outliers(share), 0.5, 0);
      double mean = random.nextGaussian();
      double variance = trial % 3 == 0 ? 0 : Math.exp(2 * random.nextGaussian());
      double h = 1e-3 * Math.sqrt(variance + 0.5 * (1 - share));
      double[] logs =
          Vectors.of(3, k -> Math.log(bruteForce(term, share, mean + (k - 1) * h, variance)));
      Tilted tilted = term.tilt(mean, variance);
      assertThat(term.logZ(mean, variance)).isCloseTo(logs[1], within(1e-7));
      assertThat(tilted.force()).isCloseTo((logs[2] - logs[0]) / (2 * h), within(1e-5));
      assertThat(tilted.stiffness())
          .isCloseTo((2 * logs[1] - logs[0] - logs[2]) / (h * h), within(1e-4));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e2, 1e5, 1e9})
  void anOutliersPullIsBounded(double distance) {
    for (double width : new double[] {0, 1, OPEN}) {
      Tilted tilted = new Between(distance, distance + width, new Outliers(0.5), 1, 0).tilt(0, 1);
      assertThat(tilted.force()).isCloseTo(2, within(1e-9)); // 1/b
      assertThat(tilted.stiffness()).isCloseTo(0, within(1e-9));
    }
  }

  @Test
  void aNearlyNoiselessMeasurementHasThePrecisionOfItsNoise() {
    Tilted tilted = new Between(3, 3, new Outliers(0.9), 1e-8, 0).tilt(0, 10);
    assertThat(tilted.precision() * 1e-8).isCloseTo(1, within(1e-5));
  }

  /** Under a flat cavity that pulls with g, the noise's cumulants are taken at g, and not at 0. */
  @ParameterizedTest
  @ValueSource(doubles = {0, 0.1, 0.5, 0.9})
  void aFarCavityWidensTheSiteAsItsPullTiltsTheNoise(double pull) {
    double b = 1e-3;
    double noise = 4 * b * b;
    double variance = noise / 2 + 2 * b * b * (1 + pull * pull) / Math.pow(1 - pull * pull, 2);
    Tilted tilted = new Between(0, 0, new Outliers(0.5), noise, 0).tilt(-100 * pull / b, 100);
    assertThat(tilted.precision() * variance).isCloseTo(1, within(1e-4));
  }

  @ParameterizedTest
  @CsvSource({"0, 0.3", "0.4, 0", "0.4, 0.02", "0.99, 0.001", "0.99, 0.7", "0.9, 50"})
  void quantilesHoldTheirShares(double share, double variance) {
    Noise shape = new Outliers(share);
    double[] twentieths = new Ladder(shape).twentieths(variance, 0.5);
    for (int k = 0; k < twentieths.length; k++) {
      double exact = shape.added(variance, 0.5).quantile(Ladder.twentieth(k));
      assertThat(bruteForce(new Between(-OPEN, exact, shape, 0.5, 0), share, 0, variance))
          .isCloseTo(Ladder.twentieth(k), within(1e-8));
      assertThat(twentieths[k]).isCloseTo(exact, within(1e-5));
    }
  }
}
