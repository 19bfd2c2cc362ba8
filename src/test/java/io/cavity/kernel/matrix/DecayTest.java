package io.cavity.kernel.matrix;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;

class DecayTest {
  @Test
  void theArrayFormOfTheRbfKernelIsExactToRounding() {
    double[] t = new Random(1).doubles(20_000).map(u -> 1400 * Math.pow(u, 6)).toArray();
    System.arraycopy(new double[] {0, 1e4, Double.POSITIVE_INFINITY, Double.NaN}, 0, t, 0, 4);
    double[] values = new double[t.length];
    Decay.of(t, 0, values, new double[t.length]);
    assertThat(values).startsWith(1, 0, 0, Double.NaN);
    for (int i = 4; i < t.length; i++) {
      assertThat(values[i]).isCloseTo(StrictMath.exp(-t[i] / 2), within(2 * Math.ulp(values[i])));
    }
  }
}
