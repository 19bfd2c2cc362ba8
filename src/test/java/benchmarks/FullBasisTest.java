package benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FullBasisTest {
  /**
   * In each of these fits, what decides the labels is about 10⁻¹⁰ of the prior variance or less.
   */
  @ParameterizedTest
  @ValueSource(ints = {1434, 1651, 3121, 5683, 6236})
  void sparseEqualsDenseTapWhereTheVarianceDwarfsTheNoise(int seed) {
    RandomFit fit = RandomFit.of(seed);
    assertThat(fit.approach()).isEqualTo(RandomFit.Approach.SPARSE_FULL_BASIS);
    assertThat(fit.gapToTap()).isLessThan(1e-3);
  }
}
