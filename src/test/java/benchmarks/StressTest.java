package benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import benchmarks.Outcome.Kind;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A slice of {@code benchmarks/run stress}. */
class StressTest {
  @Test
  void everyMethodAndKernelGivesASoundModelOrAClearError() {
    List<Outcome> outcomes =
        IntStream.range(-28, 147).mapToObj(RandomFit::of).map(Outcome::of).toList();
    assertThat(outcomes).filteredOn(outcome -> outcome.kind() == Kind.FAULT).isEmpty();
    assertThat(outcomes)
        .filteredOn(outcome -> outcome.kind() == Kind.SOUND)
        .hasSizeGreaterThan(outcomes.size() * 4 / 5);
  }
}
