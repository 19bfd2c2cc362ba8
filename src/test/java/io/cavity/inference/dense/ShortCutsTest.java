package io.cavity.inference.dense;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Progress;
import io.cavity.Samples;
import io.cavity.inference.Fields;
import io.cavity.inference.Footprint;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.inference.Rounding;
import io.cavity.inference.SharedNoise;
import io.cavity.inference.Solution;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Kernels;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.OutcomeTable;
import io.cavity.likelihood.Probit;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Single precision, the sketch and early stopping, on tables large enough to use them. */
class ShortCutsTest {
  private static final Algebra ALGEBRA = Algebra.of(Backend.OPENBLAS, 2);
  private static final Probit PROBIT = new Probit(1, 0);
  private static final double[][] ROWS = awkwardRows(1000, 1);
  private static final double[][] PROBES = awkwardRows(300, 3);

  /** Heavy tails give isolated rows, and every tenth row repeats the one before. */
  private static double[][] awkwardRows(int count, long seed) {
    double[][] rows = Samples.gaussianRows(count, 6, seed);
    for (int i = 0; i < count; i++) {
      rows[i] = i % 10 == 9 ? rows[i - 1] : Arrays.stream(rows[i]).map(Math::sinh).toArray();
    }
    return rows;
  }

  private static DensePosterior fit(
      Solver solver, Covariance covariance, Probit likelihood, double[] labels) {
    GaussianProcess process = new GaussianProcess(ALGEBRA, covariance, new Signs(likelihood));
    try (Prior prior = solver.prior(process, ROWS, Vectors.of(ROWS.length, i -> 1))) {
      Solution solution = solver.solve(prior, Solvers.outcomes(labels), null, Progress.NONE);
      return new DensePosterior(process, ROWS, List.of(solution), solver.limits().tolerance());
    }
  }

  private static double[] probabilities(List<Fields> fields, Probit likelihood) {
    Fields only = fields.get(0);
    return Vectors.of(only.count(), i -> Math.exp(only.logZ(i, Signs.term(likelihood, 1))));
  }

  @ParameterizedTest
  @CsvSource({
    // method, length scale, variance, noise, share of wrong labels
    "TAP,      3,   4,    1, 0.05",
    "TAP,      0.3, 10,   1, 0.05",
    "TAP,      6,   300,  1, 0.05",
    "TAP,      3,   1e5,  1, 0",
    "TAP,      1,   1,    0, 0",
    "NAIVE,    3,   4,    1, 0.05",
    "NAIVE,    6,   300,  1, 0.05",
    "ENSEMBLE, 3,   10,   1, 0.05",
    "ENSEMBLE, 6,   300,  1, 0"
  })
  void theDefaultToleranceHolds(
      Method method, double lengthScale, double variance, double noise, double wrong) {
    Covariance covariance = Covariance.of(Kernels.rbf(), lengthScale, variance, 0);
    Probit likelihood = new Probit(noise, 0);
    double[] labels = Samples.signs(Samples.labels(ROWS, wrong, 2));
    DensePosterior quick = fit(Solvers.of(method, 1e-4, 200), covariance, likelihood, labels);
    DensePosterior tight = fit(Solvers.of(method, 1e-9, 200), covariance, likelihood, labels);

    assertThat(probabilities(quick.predict(PROBES), likelihood))
        .containsExactly(probabilities(tight.predict(PROBES), likelihood), within(1e-4));
    assertThat(probabilities(quick.leaveOneOut(), likelihood))
        .containsExactly(probabilities(tight.leaveOneOut(), likelihood), within(1e-4));
    assertThat(quick.solutions().get(0).logEvidence())
        .isCloseTo(tight.solutions().get(0).logEvidence(), within(5e-3));
  }

  @Test
  void aRowsAnswerInSinglePrecisionDoesNotDependOnItsNeighbours() {
    double[] labels = Samples.signs(Samples.labels(ROWS, 0.05, 2));
    DensePosterior quick =
        fit(
            Solvers.of(Method.TAP, 1e-4, 200),
            Covariance.of(Kernels.rbf(), 3, 100, 0),
            PROBIT,
            labels);
    double[] together = quick.predict(PROBES).get(0).variances();
    double[] exact =
        new DensePosterior(quick.process(), ROWS, quick.solutions(), 0)
            .predict(PROBES)
            .get(0)
            .variances();

    assertThat(Vectors.maxAbs(Vectors.minus(together, exact))).isBetween(1e-8, 1e-2);
    for (int[] run : new int[][] {{0, 1}, {299, 300}, {5, 18}, {7, 107}, {1, 290}}) {
      assertThat(quick.predict(Arrays.copyOfRange(PROBES, run[0], run[1])).get(0).variances())
          .containsExactly(Arrays.copyOfRange(together, run[0], run[1]), within(1e-11));
    }
  }

  @ParameterizedTest
  @CsvSource({"0", "0.5"})
  void theLastFactorLeavesGroupsOutAsANewOneDoes(double share) {
    double[][] rows = awkwardRows(1500, 1);
    double[] labels = Samples.signs(Samples.labels(rows, 0.05, 2));
    int[] groups =
        IntStream.range(0, rows.length).map(i -> i % 10 >= 7 ? i - i % 10 + 7 : i).toArray();
    OutcomeTable table =
        new OutcomeTable(new Outcome[][] {{Outcome.BELOW, Outcome.ABOVE}}, new int[] {0, 1});
    int[] levels = Arrays.stream(labels).mapToInt(y -> y > 0 ? 1 : 0).toArray();
    Observations data =
        new Observations(rows, levels, table, Vectors.of(rows.length, i -> 1), groups);
    GaussianProcess process =
        new GaussianProcess(
            ALGEBRA,
            Covariance.of(Kernels.rbf(), 3, 30, 0),
            new Signs(PROBIT),
            new SharedNoise(share, 1, groups));
    DensePosterior fit =
        (DensePosterior)
            new DenseInference(
                    new Footprint(ALGEBRA, rows.length, false),
                    Solvers.of(Method.TAP, 1e-4, 200),
                    data,
                    List.of(),
                    Progress.NONE)
                .fit(process, List.of())
                .posterior();
    Solution solution = fit.solutions().get(0);
    DensePosterior afresh =
        new DensePosterior(process, rows, List.of(solution.with(solution.cavityVariances())), 0);

    assertThat(solution.byGroup()).isPresent();
    assertThat(afresh.solutions().get(0).byGroup()).isEmpty();
    assertThat(probabilities(fit.leavingGroupsOut(data, fit.leaveOneOut()), PROBIT))
        .containsExactly(
            probabilities(afresh.leavingGroupsOut(data, fit.leaveOneOut()), PROBIT), within(1e-4));
  }

  @Test
  void anOrdinaryFitNeedsFewFactors() {
    double[] labels = Samples.signs(Samples.labels(ROWS, 0.05, 2));
    DensePosterior fit =
        fit(
            Solvers.of(Method.TAP, 1e-4, 200),
            Covariance.of(Kernels.rbf(), 3, 4, 0),
            PROBIT,
            labels);
    assertThat(fit.solutions().get(0).iterations()).isLessThanOrEqualTo(4);
  }

  @Test
  void theSingleAndDoubleGradientsAgree() {
    double[] labels = Samples.signs(Samples.labels(ROWS, 0.05, 2));
    Covariance covariance = Covariance.of(Kernels.matern32(), 2, 4, 1);
    for (Method method : List.of(Method.TAP, Method.NAIVE, Method.ENSEMBLE)) {
      double[][] slopes = new double[2][];
      for (int run = 0; run < 2; run++) {
        Solver solver = Solvers.of(method, run == 0 ? 1e-4 : 1e-9, 200);
        try (Prior prior =
            solver.prior(
                new GaussianProcess(ALGEBRA, covariance, new Signs(PROBIT)),
                ROWS,
                Vectors.of(ROWS.length, i -> 1))) {
          Inference.Evidence gradient = solver.differentiate(prior, Solvers.outcomes(labels), null);
          slopes[run] =
              new double[] {
                gradient.slopes().byValue()[0],
                gradient.slopes().byValue()[1],
                gradient.slopes().overall()
              };
        }
      }
      assertThat(slopes[0]).containsExactly(slopes[1], within(0.02));
    }
  }

  @Test
  void singlePrecisionIsOnlyForModerateFits() {
    double[] variances = Vectors.of(4000, i -> 4);
    assertThat(Rounding.of(1e-4 / Math.sqrt(4000), variances, new Signs(PROBIT)))
        .isEqualTo(Precision.SINGLE);
    assertThat(
            List.of(
                Rounding.of(1e-7, variances, new Signs(PROBIT)),
                Rounding.of(1e-4, Vectors.times(1000, variances), new Signs(PROBIT)),
                Rounding.of(1e-4, variances, new Signs(new Probit(0, 0))),
                Rounding.of(1e-4, variances, new Signs(new Probit(1, 0.1)))))
        .containsOnly(Precision.DOUBLE);
  }
}
