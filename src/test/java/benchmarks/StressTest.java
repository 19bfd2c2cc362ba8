package benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import benchmarks.Outcome.Kind;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A slice of {@code benchmarks/run stress}. */
class StressTest {
  @Test
  @Tag("slow")
  void everyMethodAndKernelGivesASoundModelOrAClearError() {
    List<Outcome> outcomes =
        IntStream.range(-28, 147).mapToObj(RandomFit::of).map(Outcome::of).toList();
    assertThat(outcomes).filteredOn(outcome -> outcome.kind() == Kind.FAULT).isEmpty();
    assertThat(outcomes)
        .filteredOn(outcome -> outcome.kind() != Kind.SOUND)
        .allMatch(StressTest::askedTheImpossible)
        .hasSizeLessThan(outcomes.size() / 25);
  }

  /** Every label comes twice, and every approach about three times. */
  @Test
  @Tag("slow")
  void everyKindOfLabelAndColumnGivesASoundModel() {
    assertThat(IntStream.range(0, 32).mapToObj(k -> Outcome.of(Job.of(Job.FIRST_TABLE + 17 * k))))
        .filteredOn(outcome -> outcome.kind() != Kind.SOUND)
        .isEmpty();
  }

  /**
   * Poisson counts of up to millions, texts that an update would find idle, a relevance that
   * overflows, and noiseless numbers under a basis.
   */
  @ParameterizedTest
  @ValueSource(ints = {10056, 11096, 11192, 11848, 11686, 11843, 966, 11041, 11985})
  void theHardestGiveSoundModelsToo(int seed) {
    Outcome outcome = Outcome.of(Job.of(seed));
    assertThat(outcome.kind()).as(outcome.message()).isEqualTo(Kind.SOUND);
  }

  /** No noise where the method or the labels need some, or unscaled inputs of up to 1e150. */
  private static boolean askedTheImpossible(Outcome outcome) {
    RandomFit fit = (RandomFit) outcome.fit();
    return fit.numbers().noise() == 0
        ? outcome.message().contains("noise 0")
        : fit.shape() == RandomFit.Shape.EXTREME_SCALES_UNSCALED;
  }
}
