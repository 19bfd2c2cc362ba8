package io.cavity.likelihood;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogitTest {
  /** Against a plain sum over a very fine grid. */
  @ParameterizedTest
  @CsvSource({
    "0.3, 2, 1, 0",
    "-40, 9, 1, 0",
    "5, 400, 0.25, 0",
    "-3, 1e-9, 1, 0",
    "-6, 4, 1, 0.1",
    "1, 1e-9, 2, 0.2"
  })
  void averagesOverAGaussianField(double mean, double variance, double noise, double flip) {
    Logit logit = new Logit(new Probit(noise, flip));
    double[] z = Vectors.of(400_001, i -> (i - 200_000) * 1e-4);
    double[] mass =
        Vectors.of(
            z.length,
            i ->
                1e-4
                    * Normal.density(z[i])
                    * (flip
                        + (1 - 2 * flip)
                            / (1
                                + Math.exp(
                                    -(mean + Math.sqrt(variance) * z[i]) / Math.sqrt(noise)))));
    double total = Vectors.sum(mass, 0, mass.length);
    double step = 1e-3;
    DoubleUnaryOperator log = shift -> logit.logProbability(1, mean + shift, variance);

    assertThat(log.applyAsDouble(0)).isCloseTo(Math.log(total), within(1e-10));
    assertThat(logit.tilt(1, mean, variance).force())
        .isCloseTo(Vectors.dot(mass, z) / total / Math.sqrt(variance), within(1e-8));
    assertThat(logit.tilt(-1, -mean, variance).stiffness())
        .isCloseTo(
            (2 * log.applyAsDouble(0) - log.applyAsDouble(step) - log.applyAsDouble(-step))
                / (step * step),
            within(1e-6));
  }
}
