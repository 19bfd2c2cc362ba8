package io.cavity.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.Probit;
import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.Signs;
import io.cavity.likelihood.Tilted;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class SiteTest {
  @Property(tries = 1000, seed = "1")
  void findsTheCavityThatGaveAPosterior(
      @ForAll @DoubleRange(min = -12, max = 12) double margin,
      @ForAll @DoubleRange(min = -12, max = 8) double logCavity,
      @ForAll boolean flips,
      @ForAll boolean positive,
      @ForAll boolean noiseIsExtra) {
    double sign = positive ? 1 : -1;
    double flip = flips ? 0.05 : 0;
    double cavity = Math.exp(logCavity);
    double width = Math.sqrt(cavity + 1);
    Tilted tilted = new Probit(1, flip).tilt(sign, sign * margin * width, cavity);
    double mean = sign * margin * width + cavity * tilted.force();
    RowTerm term =
        new Signs(new Probit(noiseIsExtra ? 0 : 1, flip))
            .of(positive ? Outcome.ABOVE : Outcome.BELOW)
            .blurred(noiseIsExtra ? 1 : 0);

    Site found =
        Site.withMoments(term, mean, cavity * (1 - cavity * tilted.stiffness()), 4 * cavity);

    assertThat(found.capped()).isFalse();
    assertThat(sign * found.cavityMean() / width).isCloseTo(margin, within(1e-7));
    assertThat(found.cavityVariance() / cavity).isCloseTo(1, within(1e-7));
    assertThat(sign * Site.withMean(term, mean, cavity, 0).cavityMean() / width)
        .isCloseTo(margin, within(1e-9));
  }

  /** Under a step, no cavity leaves a variance above the square of the mean. */
  @Test
  void aPosteriorThatNoCavityGivesEndsAtTheCapWithItsMean() {
    Site found =
        Site.withMoments(new Signs(new Probit(0, 0)).of(Outcome.ABOVE).blurred(1e-12), 1, 2, 50);

    assertThat(found.capped()).isTrue();
    assertThat(found.cavityVariance()).isCloseTo(50, within(1e-12));
    assertThat(found.cavityMean() + 50 * found.tilted().force()).isCloseTo(1, within(1e-10));
  }
}
