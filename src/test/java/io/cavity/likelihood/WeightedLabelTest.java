package io.cavity.likelihood;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.numerics.Vectors;
import io.cavity.theory.Quadrature;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WeightedLabelTest {
  @ParameterizedTest
  @CsvSource({"1, 0", "0.01, 0", "30, 0", "1, 0.1", "1, 0.0001", "0, 0", "0, 0.2"})
  void matchesAFineSum(double noise, double flip) {
    Probit probit = new Probit(noise, flip);
    Random random = new Random(1);
    for (int trial = 0; trial < 60; trial++) {
      double label = (random.nextBoolean() ? 1 : -1) * Math.exp(random.nextDouble(-4, 4));
      double variance = Math.exp(random.nextDouble(-5, 5));
      double mean = random.nextDouble(-3, 3) * Math.sqrt(variance + noise);
      double[] exact = fineSum(probit, label, mean, variance);
      WeightedLabel weighted = new WeightedLabel(probit, (int) Math.signum(label), Math.abs(label));
      Tilted tilted = weighted.tilt(mean, variance);

      assertThat(weighted.logZ(mean, variance)).isCloseTo(exact[0], within(1e-9));
      assertThat(tilted.mean()).isCloseTo(exact[1], within(1e-9 * Math.sqrt(variance)));
      assertThat(tilted.shrinkage()).isCloseTo(exact[2] / variance, within(1e-9));
      assertThat(mean + variance * tilted.force()).isCloseTo(tilted.mean(), within(1e-11));
    }
  }

  /** ln Z, the mean and the variance, by Gauss–Legendre panels on each side of zero. */
  private static double[] fineSum(Probit probit, double label, double mean, double variance) {
    double reach = 40 * Math.sqrt(variance) + Math.abs(mean);
    List<Quadrature.Node> nodes = new Quadrature(10).split(mean - reach, 0, mean + reach, 2000);
    double[] logs =
        Vectors.of(
            nodes.size(),
            i ->
                Math.abs(label) * probit.logProbability(Math.signum(label), nodes.get(i).at(), 0)
                    - Math.pow(nodes.get(i).at() - mean, 2) / (2 * variance));
    double top = logs[Vectors.argMax(logs)];
    double[] masses = Vectors.of(logs.length, i -> nodes.get(i).weight() * Math.exp(logs[i] - top));
    double total = Arrays.stream(masses).sum();
    double centre = Vectors.sum(masses.length, i -> masses[i] * nodes.get(i).at()) / total;
    return new double[] {
      top + Math.log(total / Math.sqrt(2 * Math.PI * variance)),
      centre,
      Vectors.sum(masses.length, i -> masses[i] * Math.pow(nodes.get(i).at() - centre, 2)) / total
    };
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 1e-12, 0.9e-7, 1.1e-7, 1e-4, 1, 1e4, 1e9})
  void aWeightNextToOneGivesTheClosedForm(double variance) {
    for (double z : new double[] {-30, -3, 0, 2, 9}) {
      double mean = z * Math.sqrt(1 + variance);
      WeightedLabel label = new WeightedLabel(Probit.USUAL, 1, Math.nextUp(1.0));
      Tilted exact = Probit.USUAL.tilt(1, mean, variance);

      assertThat(label.logZ(mean, variance))
          .isCloseTo(Probit.USUAL.logProbability(1, mean, variance), within(1e-9));
      assertThat(label.tilt(mean, variance).force())
          .isCloseTo(exact.force(), within(1e-6 / Math.sqrt(1 + variance)));
      assertThat(label.tilt(mean, variance).stiffness())
          .isCloseTo(exact.stiffness(), within(1e-5 / (1 + variance)));
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {2, 7, 1000, 1e6})
  void underAUniformProbabilityTheMassIsOneOverTheWeightPlusOne(double weight) {
    assertThat(new WeightedLabel(Probit.USUAL, -1, weight).logZ(0, 1))
        .isCloseTo(-Math.log1p(weight), within(1e-9));
  }
}
