package io.cavity.theory.olm.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import io.cavity.theory.olm.Frozen;
import org.junit.jupiter.api.Test;

class SplitMachineTest {
  private static final Runs RUNS = Runs.of(400, 1);

  private static void assertNear(Estimate found, double expected, double expectedError) {
    assertThat(found.mean())
        .isCloseTo(expected, within(3.5 * Math.hypot(found.standardError(), expectedError)));
  }

  @Test
  void thePartOfAFrozenSystemIsFrozenInTheSameWay() {
    SplitMachine.Measured found = new SplitMachine(13, 9, 3).measure(RUNS);
    assertNear(found.part(), new Frozen(1.0 / 3).meanEntropy() / (9 * Math.log(2)), 0);
    assertNear(found.scaleOfRest(), 3, 0);
    assertThat(found.scaleOfPart().mean()).isCloseTo(3, within(0.15));
  }

  @Test
  void theEntropiesAddUpToThatOfTheWholeAndACriticalPartHasTooMuch() {
    SplitMachine.Measured found = new SplitMachine(12, 6, 1).measure(RUNS);
    Machine whole = new Machine(12, 12, 1, 1, Selection.GIBBS, Sampler.ENUMERATE);
    Estimate expected = whole.perBit(whole.measure(Runs.of(400, 2)).entropy());
    assertNear(found.whole(), expected.mean(), expected.standardError());
    assertThat(found.part().mean()).isGreaterThan(found.alone().mean() + 0.1);
  }
}
