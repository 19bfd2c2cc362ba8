package io.cavity.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Progress;
import io.cavity.Samples;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.StoredFeatures;
import io.cavity.inference.basis.StoredRounds;
import io.cavity.inference.dense.DenseInference;
import io.cavity.inference.dense.Solvers;
import io.cavity.inference.exact.ExactInference;
import io.cavity.inference.exact.Sampling;
import io.cavity.inference.sparse.SparseInference;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Kernels;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.OutcomeTable;
import io.cavity.likelihood.quantity.Link;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Precision;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The solvers fit outcomes that are no signs. The values are an independent prototype's. */
class IntervalOutcomesTest {
  private static final Algebra ALGEBRA = Algebra.of(Backend.EJML, 1);
  private static final Covariance KERNEL = Covariance.of(Kernels.rbf(), 1, 2, 0);
  private static final ObservationModel NOISY =
      Link.GAUSSIAN.blank(false, false).withNoise(0.25).orElseThrow();
  private static final GaussianProcess PROCESS = new GaussianProcess(ALGEBRA, KERNEL, NOISY);
  private static final double OPEN = Double.POSITIVE_INFINITY;
  private static final double[] X = {-2, -1.2, -0.5, 0, 0.4, 1, 1.7, 2.5};
  private static final double[] LOW = {-OPEN, -1, -0.3, 0.5, 1, 0, -0.1, 1.5};
  private static final double[] HIGH = {-0.5, 0, -0.2, OPEN, 2, OPEN, 0.1, OPEN};
  private static final double[] CAVITY_MEANS = {
    -0.361129, -1.172840, 0.763262, 0.752955, 0.781282, 0.651249, 1.744631, -0.374816
  };

  /** The likelihood gives densities, and two of the intervals are not of width 1. */
  private static final double PER_WIDTH = -Math.log(0.1 * 0.2);

  private static Observations data() {
    Outcome[] outcomes = new Outcome[X.length];
    Arrays.setAll(outcomes, i -> new Outcome(LOW[i], HIGH[i], 1));
    return new Observations(
        Samples.column(X),
        IntStream.range(0, X.length).toArray(),
        new OutcomeTable(new Outcome[][] {outcomes}, new int[X.length]));
  }

  @Test
  void storedRoundsGiveTheReferenceValuesToo() {
    Observations data = data();
    Basis basis = Basis.among(PROCESS, data.rows());
    Fields prior = new Fields(new double[X.length], KERNEL.variances(data.rows()));
    try (StoredFeatures features =
        new StoredFeatures(ALGEBRA, basis, data.rows(), Precision.DOUBLE)) {
      StoredRounds.Solved solved =
          new StoredRounds(PROCESS, features, data.outcomes(0), prior)
              .solve(new SolverLimits(Method.SPARSE, 1e-5, 40), error -> {})
              .orElseThrow();

      assertThat(solved.leftOut().means()).containsExactly(CAVITY_MEANS, within(1e-4));
      assertThat(solved.weights().logEvidence()).isCloseTo(PER_WIDTH - 14.167342, within(1e-5));
    }
  }

  @Test
  void samplingGivesTheExactEvidence() {
    Observations data = data();
    Sampling sampling = Sampling.of(data, Optional.empty(), 0);
    Inference exact = new ExactInference(inference(Method.TAP, data), sampling, Progress.NONE);

    assertThat(exact.fit(PROCESS, List.of()).posterior().logEvidence())
        .isCloseTo(PER_WIDTH - 14.16708, within(0.005));
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE"})
  void eightIntervalsGiveTheReferenceValues(Method method) {
    Inference.Result fit = inference(method, data()).fit(PROCESS, List.of());

    assertThat(fit.posterior().rows()).hasNumberOfRows(X.length);
    assertThat(fit.leaveOneOut().fields().orElseThrow().get(0).means())
        .containsExactly(CAVITY_MEANS, within(1e-6));
    assertThat(fit.posterior().logEvidence()).isCloseTo(PER_WIDTH - 14.167342, within(1e-6));
    Fields field = fit.posterior().predict(Samples.column(0.7)).get(0);
    assertThat(field.means()[0]).isCloseTo(1.050693, within(1e-6));
    assertThat(field.variances()[0]).isCloseTo(0.212483, within(1e-6));
  }

  private static Inference inference(Method method, Observations data) {
    if (method == Method.TAP) {
      Footprint footprint = new Footprint(ALGEBRA, data.count(), false);
      return new DenseInference(
          footprint, Solvers.of(method, 1e-9, 200), data, List.of(), Progress.NONE);
    }
    SparseInference.Choice allRows =
        new SparseInference.Choice(Optional.of(data.count()), Optional.empty(), false, 0);
    return new SparseInference(
        ALGEBRA,
        new SolverLimits(method, 1e-9, 200),
        allRows,
        data,
        Optional.empty(),
        Progress.NONE);
  }
}
