package benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import benchmarks.Outcome.Kind;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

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

  /** No noise where the method or the labels need some, or unscaled inputs of up to 1e150. */
  private static boolean askedTheImpossible(Outcome outcome) {
    return outcome.fit().numbers().noise() == 0
        ? outcome.message().contains("noise 0")
        : outcome.fit().shape() == RandomFit.Shape.EXTREME_SCALES_UNSCALED;
  }
}
