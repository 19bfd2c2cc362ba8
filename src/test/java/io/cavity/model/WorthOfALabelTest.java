package io.cavity.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.inference.Fields;
import io.cavity.likelihood.Probit;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;

class WorthOfALabelTest {
  private static final NormalDistribution NORMAL = new NormalDistribution();

  @Property(tries = 25, seed = "3")
  void informationEqualsASlowIntegral(
      @ForAll @DoubleRange(min = -6, max = 6) double mean,
      @ForAll @DoubleRange(min = -3, max = 3) double logDeviation,
      @ForAll @DoubleRange(max = 0.3) double flip) {
    double deviation = Math.exp(logDeviation);
    double[] p =
        Vectors.of(
            8001,
            i ->
                flip
                    + (1 - 2 * flip)
                        * NORMAL.cumulativeProbability(
                            (mean + deviation * (i - 4000) / 500) / 0.7));
    double[] w = Vectors.of(8001, i -> NORMAL.density((i - 4000) / 500.0) / 500);
    double expected = entropy(Vectors.dot(p, w)) - Vectors.sum(p.length, i -> w[i] * entropy(p[i]));
    assertThat(Information.bits(new Probit(0.49, flip), mean, deviation * deviation))
        .isCloseTo(expected, within(1e-5));
  }

  private static double entropy(double p) {
    return p <= 0 || p >= 1 ? 0 : -(p * Math.log(p) + (1 - p) * Math.log(1 - p)) / Math.log(2);
  }

  @Test
  void withoutNoiseALabelOnTheBoundaryTellsOneBit() {
    assertThat(Information.bits(new Probit(0, 0), 0, 2)).isCloseTo(1, within(1e-15));
  }

  @Test
  void committeesDisagreeAsSimulatedOnesDo() {
    Random random = new Random(1);
    double differ =
        Vectors.sum(
            200_000,
            i -> (0.5 + 2 * random.nextGaussian()) * (0.5 + 2 * random.nextGaussian()) < 0 ? 1 : 0);
    assertThat(new PosteriorVote(List.of(field(0.5, 4)), 0).disagreements()[0])
        .isCloseTo(differ / 200_000, within(0.004));
    assertThat(
            new PosteriorVote(List.of(field(0, 1), field(0, 1), field(0, 1), field(-50, 1)), 0)
                .disagreements()[0])
        .isCloseTo(2 / 3.0, within(0.02));
  }

  private static Fields field(double mean, double variance) {
    return new Fields(new double[] {mean}, new double[] {variance});
  }
}
