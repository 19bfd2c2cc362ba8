package io.cavity.likelihood;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import example.Lopsided;
import io.cavity.PlugIns;
import io.cavity.numerics.Normal;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Each likelihood's averages against a plain sum over its own density. */
class LikelihoodTest {
  private static final List<Likelihood> ALL =
      List.of(Probit.USUAL, new Probit(0.3, 0.1), new Lopsided(0.03, 0.2), new PlugIns.Logit());

  @Property(tries = 60, seed = "1")
  void theTiltedMomentsAreThoseOfTheDensity(
      @ForAll @IntRange(max = 3) int which,
      @ForAll boolean positive,
      @ForAll @DoubleRange(min = -4, max = 4) double mean,
      @ForAll @DoubleRange(min = 0.05, max = 9) double variance) {
    Likelihood likelihood = ALL.get(which);
    double label = positive ? 1 : -1;
    double[] moments = new double[3];
    for (int node = -600; node <= 600; node++) {
      double field = mean + Math.sqrt(variance) * node / 50;
      double mass =
          Math.exp(likelihood.logProbability(label, field, 0)) * Normal.density(node / 50.0) / 50;
      Arrays.setAll(moments, power -> moments[power] + mass * Math.pow(field, power));
    }
    double newMean = moments[1] / moments[0];
    double newVariance = moments[2] / moments[0] - newMean * newMean;

    Tilted tilted = likelihood.tilt(label, mean, variance);

    assertThat(Math.exp(likelihood.logProbability(label, mean, variance)))
        .isCloseTo(moments[0], within(1e-10));
    assertThat(Math.exp(likelihood.logProbability(-label, mean, variance)))
        .isCloseTo(1 - moments[0], within(1e-10));
    assertThat(List.of(tilted.mean(), mean + variance * tilted.force()))
        .allSatisfy(m -> assertThat(m).isCloseTo(newMean, within(1e-8)));
    assertThat(variance * tilted.shrinkage()).isCloseTo(newVariance, within(1e-8));
    assertThat(tilted.precision()).isCloseTo(1 / newVariance - 1 / variance, within(1e-6));
  }

  /** Far in a step's tail the field is exponential, with mean 1/|m| and variance 1/m². */
  @Test
  void theStepKeepsItsDigitsFarInTheTail() {
    Tilted tilted = new Probit(0, 0).tilt(-1, 1e7, 1);

    assertThat(tilted.mean() * 1e7).isCloseTo(-1, within(1e-9));
    assertThat(tilted.shrinkage() * 1e14).isCloseTo(1, within(1e-9));
  }
}
