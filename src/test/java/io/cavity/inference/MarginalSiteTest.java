package io.cavity.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;

class MarginalSiteTest {
  @Property(tries = 500, seed = "1")
  void findsTheCavityThatGaveAPosterior(
      @ForAll @DoubleRange(min = -12, max = 12) double margin,
      @ForAll @DoubleRange(min = -12, max = 8) double logCavity,
      @ForAll boolean flips) {
    Likelihood likelihood = new Likelihood(1, flips ? 0.05 : 0);
    double cavity = Math.exp(logCavity);
    double mean = margin * Math.sqrt(cavity + 1);
    Site site = Site.of(likelihood, 1, mean, cavity + 1);
    MarginalSite found =
        MarginalSite.of(likelihood, 1, mean + cavity * site.force(), cavity * (1 - cavity * site.stiffness()), 4 * cavity);
    assertThat(found.capped()).isFalse();
    assertThat(found.margin()).isCloseTo(margin, within(1e-7));
    assertThat(found.cavity() / cavity).isCloseTo(1, within(1e-7));
  }
}
