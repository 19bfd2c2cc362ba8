package io.cavity.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import example.Cauchy;
import io.cavity.InputException;
import io.cavity.Samples;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Values;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.math3.special.Erf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class KernelsTest {

  private static final Algebra ALGEBRA = Algebra.of(Backend.OPENBLAS, 2);
  private static final double[] U = {1, 2};
  private static final double[] V = {1, 0};

  static Stream<Kernel> validKernels() {
    return Stream.concat(Kernels.all().stream(), Stream.of(Kernels.polynomial(5), new Cauchy()))
        .filter(kernel -> !kernel.name().equals("periodic"));
  }

  @ParameterizedTest
  @MethodSource("validKernels")
  void everyKernelKeepsTheContract(Kernel kernel) {
    assertThatCode(() -> KernelContract.check(kernel)).doesNotThrowAnyException();
  }

  @Test
  void theContractCatchesEachKindOfFault() {
    assertThatThrownBy(() -> KernelContract.check(Kernels.named("periodic")))
        .hasMessageContainingAll("'periodic'", "positive semi-definite");
    assertThatThrownBy(() -> KernelContract.check(new Faulty(0, 1)))
        .hasMessageContaining("finite difference");
    assertThatThrownBy(() -> KernelContract.check(new Faulty(0.1, 0)))
        .hasMessageContaining("symmetric");
    assertThatThrownBy(() -> KernelContract.check(new Faulty(Double.NaN, 0)))
        .hasMessageContaining("not finite");
  }

  private record Faulty(double lopsided, double normSlope) implements DotProductKernel {
    @Override
    public String name() {
      return "faulty";
    }

    @Override
    public double value(double dot, double uu, double vv) {
      return dot + lopsided * uu;
    }

    @Override
    public double slopeInNorm(double dot, double uu, double vv) {
      return normSlope;
    }
  }

  /** For these rows u·v = 1, ‖u‖² = 5, ‖v‖² = 1 and the distance is 2. */
  @ParameterizedTest
  @CsvSource({
    "perceptron, 1",
    "rbf, 0.1353352832366127",
    "matern32, 0.13973135019231467",
    "matern52, 0.13866021913850426",
    "polynomial, 4"
  })
  void valuesAreTheClosedForms(String name, double expected) {
    assertThat(Kernels.named(name).value(U, V)).isCloseTo(expected, within(1e-14));
  }

  @Test
  void committeeKernelsAreTheAverageOverRandomHiddenUnits() {
    Random random = new Random(1);
    int units = 200_000;
    double soft = 0;
    double hard = 0;
    for (int unit = 0; unit < units; unit++) {
      double[] w = {random.nextGaussian(), random.nextGaussian()};
      double onU = Vectors.dot(w, U) / Math.sqrt(2);
      double onV = Vectors.dot(w, V) / Math.sqrt(2);
      soft += Erf.erf(onU) * Erf.erf(onV) / units;
      hard += Math.signum(onU * onV) / units;
    }
    assertThat(Kernels.committee().value(U, V)).isCloseTo(soft, within(0.005));
    assertThat(Kernels.signCommittee().value(U, V)).isCloseTo(hard, within(0.007));
  }

  @Test
  void theSignCommitteeIsDefinedOnTheEdgesOfItsDomain() {
    double[] ones = {1, 1, 1};
    assertThat(Kernels.signCommittee().value(ones, ones)).isEqualTo(1);
    assertThat(Kernels.signCommittee().value(ones, new double[] {-3, -3, -3})).isEqualTo(-1);
    assertThat(Kernels.signCommittee().value(ones, new double[3])).isZero();
    assertThat(Kernels.signCommittee().value(new double[3], new double[3])).isZero();
  }

  @Test
  void aFormulaIsItsSumsAndProducts() {
    KernelFormula formula = KernelFormula.parse(" (RBF + perceptron) * matern32+committee ");
    assertThat(formula).hasToString("(rbf+perceptron)*matern32+committee");
    List<Values> terms =
        Stream.of(2.0, 3.0, 5.0, 7.0)
            .map(
                s ->
                    new Values(
                        Map.of("length_scale", new double[] {1}, "variance", new double[] {s}),
                        Columns.NONE))
            .toList();
    double expected =
        (2 * Kernels.rbf().value(U, V) + 3) * 5 * Kernels.matern32().value(U, V)
            + 7 * Kernels.committee().value(U, V)
            + 0.5;
    assertThat(offDiagonal(Covariance.of(formula, terms, 0.5), new double[][] {U, V}))
        .isCloseTo(expected, within(1e-13));
  }

  @Test
  void nearRowsKeepTheirDistanceFarFromTheOrigin() {
    double[][] rows = Samples.column(1e9, 1e9 + 1, -1e9);
    assertThat(offDiagonal(Covariance.of(Kernels.rbf(), 1, 1, 0), rows))
        .isCloseTo(Math.exp(-0.5), within(1e-6));
  }

  private static double offDiagonal(Covariance covariance, double[][] rows) {
    try (Gram gram = new Gram(ALGEBRA, covariance, rows);
        Matrix k = ALGEBRA.matrix(rows.length, rows.length)) {
      gram.fill(k, 0);
      return k.get(1, 0);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "rbf+", "(rbf", "rbf)", "rbf perceptron", "rbf**rbf"})
  void aMalformedFormulaIsRefusedWithItsPlace(String text) {
    assertThatThrownBy(() -> KernelFormula.parse(text))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("at character");
  }

  @Test
  void anUnknownNameListsTheKnownOnes() {
    assertThatThrownBy(() -> KernelFormula.parse("rfb"))
        .hasMessageContainingAll("'rfb'", "rbf", "laplace");
  }
}
