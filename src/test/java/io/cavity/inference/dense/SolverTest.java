package io.cavity.inference.dense;

import static io.cavity.Samples.column;
import static io.cavity.Samples.signs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Progress;
import io.cavity.Samples;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Method;
import io.cavity.inference.Solution;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.Kernels;
import io.cavity.likelihood.Probit;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegrator;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SolverTest {
  private static final Algebra ALGEBRA = Algebra.of(Backend.OPENBLAS, 2);
  private static final Probit PROBIT = new Probit(1, 0);
  private static final Covariance UNIT = Covariance.of(Kernels.rbf(), 1, 1, 0);

  private static DensePosterior fit(
      Method method, Covariance k, Probit likelihood, double[][] x, double[] y) {
    GaussianProcess process = new GaussianProcess(ALGEBRA, k, new Signs(likelihood));
    try (Prior prior = Solvers.prior(process, x)) {
      Solution solution =
          Solvers.of(method, 1e-11, 200).solve(prior, Solvers.outcomes(y), null, Progress.NONE);
      return new DensePosterior(process, x, List.of(solution), 0);
    }
  }

  private static Prior prior(Covariance k, double[][] x) {
    return Solvers.prior(new GaussianProcess(ALGEBRA, k, new Signs(PROBIT)), x);
  }

  record Case(Method method, Kernel kernel, Probit likelihood) {}

  static Stream<Case> cases() {
    return Stream.of(Method.TAP, Method.NAIVE, Method.ENSEMBLE)
        .flatMap(
            method ->
                Stream.of(
                    new Case(method, Kernels.rbf(), PROBIT),
                    new Case(method, Kernels.matern32(), new Probit(0, 0)),
                    new Case(method, Kernels.committee(), new Probit(0.3, 0.08)),
                    new Case(method, Kernels.perceptron(), PROBIT),
                    new Case(method, Kernels.perceptron(), new Probit(0.5, 0.08))));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void theSolutionSatisfiesThePrintedEquationsAndIsStationary(Case c) {
    double[][] x = Samples.gaussianRows(30, 3, 5);
    double[] y = signs(Samples.labels(x, 0.1, 6));
    DensePosterior posterior = fit(c.method, Covariance.of(c.kernel, 1, 3, 0), c.likelihood, x, y);
    Solution solution = posterior.solutions().get(0);
    Textbook book = Textbook.of(c.kernel, 3, x, y, c.likelihood);
    double[] a = solution.weights();
    double[] tau = solution.precisions();
    double[] lambda = book.cavityVariances(c.method, tau);
    double[] m = book.cavityMeans(a, lambda);

    assertThat(a).containsExactly(Vectors.of(30, i -> book.g(i, m[i], lambda[i])), within(1e-8));
    assertThat(tau)
        .containsExactly(Vectors.of(30, i -> book.tau(i, m[i], lambda[i])), within(1e-7));
    assertThat(Arrays.stream(tau).anyMatch(t -> t < -1e-3)).isEqualTo(c.likelihood.flip() > 0);
    assertThat(solution.logEvidence())
        .isCloseTo(book.logEvidence(c.method, a, lambda, tau), within(1e-9));

    double[] l = book.leaveOneOutVariances(tau);
    assertThat(posterior.leaveOneOut().get(0).variances()).containsExactly(l, within(1e-9));
    assertThat(posterior.leaveOneOut().get(0).means())
        .containsExactly(book.cavityMeans(a, l), within(1e-8));
    RealMatrix covariance =
        book.k().subtract(book.k().multiply(book.response(tau)).multiply(book.k()));
    assertThat(posterior.predict(x).get(0).variances())
        .containsExactly(Vectors.of(30, i -> covariance.getEntry(i, i)), within(1e-9));

    // For TAP, λ and τ are variables of the free energy too.
    double[][] d = Samples.gaussianRows(3, 30, 7);
    double h = 1e-6;
    double free = c.method == Method.TAP ? h : 0;
    double ahead =
        book.logEvidence(
            c.method,
            Vectors.plus(a, h, d[0]),
            Vectors.plus(lambda, free, d[1]),
            Vectors.plus(tau, free, d[2]));
    double behind =
        book.logEvidence(
            c.method,
            Vectors.plus(a, -h, d[0]),
            Vectors.plus(lambda, -free, d[1]),
            Vectors.plus(tau, -free, d[2]));
    assertThat((ahead - behind) / (2 * h)).isCloseTo(0, within(1e-6));
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "NAIVE", "ENSEMBLE"})
  void oneRowIsSolvedExactly(Method method) {
    DensePosterior posterior = fit(method, UNIT, PROBIT, column(0), signs(1));
    Fields at = posterior.predict(column(0)).get(0);
    assertThat(at.means()[0]).isCloseTo(0.564189583548, within(1e-11));
    assertThat(at.variances()[0]).isCloseTo(0.681690113816, within(1e-11));
    assertThat(Math.exp(at.logZ(0, Signs.term(PROBIT, 1))))
        .isCloseTo(0.668241624208, within(1e-11));
    assertThat(posterior.solutions().get(0).logEvidence()).isCloseTo(Math.log(0.5), within(1e-12));
  }

  @Test
  void threeRowsGiveThePublishedEvidence() {
    double[][] x = column(0, 1, 2);
    double[] y = signs(1, 1, -1);
    assertThat(fit(Method.TAP, UNIT, PROBIT, x, y).solutions().get(0).logEvidence())
        .isCloseTo(-2.123576, within(1e-6));
    assertThat(integrate(Textbook.of(Kernels.rbf(), 1, x, y, PROBIT))[3])
        .isCloseTo(-2.123510, within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6})
  void tapIsCloseToExactIntegrationAndTheEnsembleBoundsIt(int seed) {
    double[][] x = Samples.gaussianRows(3, 2, seed);
    double[] y = new Random(seed).ints(3, 0, 2).mapToDouble(bit -> 2 * bit - 1).toArray();
    Probit likelihood = new Probit(1, seed % 2 * 0.1);
    double[] exact = integrate(Textbook.of(Kernels.rbf(), 1, x, y, likelihood));
    Solution tap = fit(Method.TAP, UNIT, likelihood, x, y).solutions().get(0);
    assertThat(tap.logEvidence()).isCloseTo(exact[3], within(2e-3));
    assertThat(tap.means()).containsExactly(Arrays.copyOf(exact, 3), within(2e-3));
    assertThat(fit(Method.ENSEMBLE, UNIT, likelihood, x, y).solutions().get(0).logEvidence())
        .isLessThan(exact[3]);
  }

  /** The three posterior means, then the log evidence, by Gauss–Hermite quadrature. */
  private static double[] integrate(Textbook book) {
    RealMatrix root = new CholeskyDecomposition(book.k()).getL().scalarMultiply(Math.sqrt(2));
    GaussIntegrator rule = new GaussIntegratorFactory().hermite(24);
    double[] sums = new double[4];
    for (int point = 0; point < 24 * 24 * 24; point++) {
      int[] node = {point % 24, point / 24 % 24, point / 576};
      double[] h = root.operate(Vectors.of(3, i -> rule.getPoint(node[i])));
      double mass = 1;
      for (int i = 0; i < 3; i++) {
        mass *= rule.getWeight(node[i]) / Math.sqrt(Math.PI) * book.z(i, h[i], 0);
      }
      sums = Vectors.plus(sums, mass, new double[] {h[0], h[1], h[2], 1});
    }
    return new double[] {
      sums[0] / sums[3], sums[1] / sums[3], sums[2] / sums[3], Math.log(sums[3])
    };
  }

  @Test
  void aWrongLabelGetsANegativePrecision() {
    double[][] x = column(-5, -4, -3, -2, -1, 1, 2, 3, 4, 5);
    double[] y = signs(-1, -1, -1, -1, -1, 1, 1, 1, -1, 1);
    DensePosterior posterior =
        fit(Method.TAP, Covariance.of(Kernels.rbf(), 3, 4, 0), new Probit(1, 0.05), x, y);
    assertThat(posterior.solutions().get(0).precisions()[8]).isCloseTo(-0.1222, within(5e-5));
  }

  @Test
  void cavityVariancesKeepTheirDigitsAsAPrecisionVanishes() {
    double[][] x = Samples.gaussianRows(8, 2, 3);
    double[] tau = {0.5, 1e-30, -0.05, 0, 1e-12, 3, -1e-20, 1e3};
    try (Prior prior = prior(UNIT, x);
        Factor factor = prior.factor(tau, Precision.DOUBLE).orElseThrow()) {
      assertThat(factor.cavityVariances())
          .containsExactly(
              Textbook.of(Kernels.rbf(), 1, x, tau, PROBIT).leaveOneOutVariances(tau),
              within(1e-11));
    }
  }

  @Test
  void precisionsThatOutweighThePriorHaveNoFactor() {
    for (Kernel kernel : List.of(Kernels.rbf(), Kernels.perceptron())) {
      try (Prior prior = prior(Covariance.of(kernel, 1, 1, 0), column(1, 1.1))) {
        assertThat(prior.factor(new double[] {0.1, -2}, Precision.DOUBLE)).isEmpty();
      }
    }
  }

  @Test
  void aWarmStartSavesRoundsAndChangesNothing() {
    double[][] x = Samples.gaussianRows(80, 3, 1);
    double[] y = signs(Samples.labels(x, 0.1, 2));
    Solver solver = Solvers.of(Method.TAP, 1e-9, 200);
    Solution near =
        fit(Method.TAP, Covariance.of(Kernels.rbf(), 1.01, 20, 0), PROBIT, x, y).solutions().get(0);
    Solution unrelated = fit(Method.TAP, UNIT, PROBIT, x, Vectors.times(-1, y)).solutions().get(0);
    try (Prior prior = prior(Covariance.of(Kernels.rbf(), 1, 20, 0), x)) {
      Solution cold = solver.solve(prior, Solvers.outcomes(y), null, Progress.NONE);
      Solution warm = solver.solve(prior, Solvers.outcomes(y), near.start(), Progress.NONE);
      assertThat(warm.iterations()).isLessThan(cold.iterations());
      assertThat(warm.means()).containsExactly(cold.means(), within(1e-7));
      assertThat(solver.solve(prior, Solvers.outcomes(y), unrelated.start(), Progress.NONE).means())
          .containsExactly(cold.means(), within(1e-7));
    }
  }
}
