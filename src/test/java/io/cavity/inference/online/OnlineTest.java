package io.cavity.inference.online;

import static io.cavity.Samples.gaussianRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Samples;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Method;
import io.cavity.inference.Posterior;
import io.cavity.inference.Solution;
import io.cavity.inference.basis.Triangles;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.inference.dense.Solvers;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Kernels;
import io.cavity.likelihood.Probit;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OnlineTest {
  private static final Algebra ALGEBRA = Algebra.of(Backend.AUTO, 1);
  private static final Probit PROBIT = new Probit(1, 0);

  private static OnlineFields learnt(
      Covariance covariance, Probit likelihood, int capacity, double[][] x, double[] y) {
    OnlineFields online =
        new OnlineFields(
            OnlineFields.prior(
                new GaussianProcess(ALGEBRA, covariance, new Signs(likelihood)), 1, capacity));
    for (int i = 0; i < x.length; i++) {
      online.learn(x[i], Solvers.outcomes(y[i]));
    }
    return online;
  }

  private static RealMatrix kernel(Covariance covariance, double[][] left, double[][] right) {

    return MatrixUtils.createRealMatrix(
        Arrays.stream(left)
            .map(
                a ->
                    Vectors.of(
                        right.length,
                        j -> covariance.between(covariance.point(a), covariance.point(right[j]))))
            .toArray(double[][]::new));
  }

  /** The recursion for a and R, as the thesis writes it. */
  @Property(tries = 30, seed = "1")
  void withRoomItIsTheThesissRecursion(
      @ForAll long seed, @ForAll @IntRange(max = 3) int kind, @ForAll boolean flips) {
    String name = List.of("rbf", "perceptron", "committee", "matern32").get(kind);
    Covariance covariance = Covariance.of(Kernels.named(name), 1.5, 5, 0.5);
    Probit likelihood = new Probit(0.3, flips ? 0.1 : 0);
    int n = 40;
    double[][] x = gaussianRows(n, 2, seed);
    x[7] = x[3];
    double[] y = Samples.signs(Samples.labels(x, 0.2, seed));
    RealMatrix k = kernel(covariance, x, x);
    RealVector a = MatrixUtils.createRealVector(new double[n]);
    RealMatrix r = MatrixUtils.createRealMatrix(n, n);
    NormalDistribution normal = new NormalDistribution();
    double logEvidence = 0;
    for (int i = 0; i < n; i++) {
      RealVector column = k.getColumnVector(i);
      RealVector t = r.operate(column).mapMultiply(-1);
      double mean = column.dotProduct(a);
      double spread = k.getEntry(i, i) + column.dotProduct(t) + likelihood.noise();
      double z = y[i] * mean / Math.sqrt(spread);
      double p = likelihood.flip() + (1 - 2 * likelihood.flip()) * normal.cumulativeProbability(z);
      double g = y[i] * (1 - 2 * likelihood.flip()) * normal.density(z) / (p * Math.sqrt(spread));
      t.addToEntry(i, 1);
      a = a.add(t.mapMultiply(g));
      r = r.add(t.outerProduct(t).scalarMultiply(g * (g + mean / spread)));
      logEvidence += Math.log(p);
    }

    Posterior posterior = learnt(covariance, likelihood, n, x, y).posterior();
    double[][] fresh = gaussianRows(5, 2, seed + 1);
    RealMatrix cross = kernel(covariance, fresh, x);
    RealMatrix joint =
        kernel(covariance, fresh, fresh).subtract(cross.multiply(r).multiply(cross.transpose()));
    Fields fields = posterior.predict(fresh).get(0);
    assertThat(posterior.logEvidence()).isCloseTo(logEvidence, within(1e-9));
    assertThat(fields.means()).containsExactly(cross.operate(a).toArray(), within(1e-9));
    for (int i = 0; i < fresh.length; i++) {
      assertThat(fields.variances()[i]).isCloseTo(joint.getEntry(i, i), within(1e-9));
      assertThat(posterior.covariances(fresh, fresh)[i])
          .containsExactly(joint.getRow(i), within(1e-9));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 50, 12})
  void aNearlySingularKernelKeepsItsEvidence(int capacity) {
    double[] x = Vectors.of(300, i -> -1 + 2.0 * (7 * i % 300) / 299);
    double[] y = Vectors.of(300, i -> Math.signum(Math.sin(4 * x[i])));
    OnlineFields online =
        learnt(Covariance.of(Kernels.rbf(), 1, 6, 0), PROBIT, capacity, Samples.column(x), y);
    assertThat(online.posterior().logEvidence())
        .isCloseTo(-111.81070, within(capacity == 300 ? 1e-5 : 0.05));
    assertThat(online.posterior().rows().length).isEqualTo(capacity);
  }

  /** Dropping a row integrates out its weight, which leaves the field at the other rows alone. */
  @Property(tries = 30, seed = "2")
  void aFullBasisKeepsThePosteriorAtItsRows(@ForAll long seed) {
    Covariance covariance = Covariance.of(Kernels.rbf(), 1, 4, 1);
    double[][] x = gaussianRows(13, 3, seed);
    double[] y = Samples.signs(Samples.labels(x, 0.1, seed));
    Posterior bounded = learnt(covariance, PROBIT, 12, x, y).posterior();
    Fields whole = learnt(covariance, PROBIT, 13, x, y).posterior().predict(bounded.rows()).get(0);
    Fields kept = bounded.predict(bounded.rows()).get(0);
    assertThat(kept.means()).hasSize(12).containsExactly(whole.means(), within(1e-7));
    assertThat(kept.variances()).containsExactly(whole.variances(), within(1e-7));
  }

  @Test
  void afterManyExchangesTheFactorAndItsInverseAreStillRight() {
    Covariance covariance = Covariance.of(Kernels.rbf(), 1.5, 4, 1);
    double[][] x = gaussianRows(5000, 4, 3);
    OnlineFields online =
        learnt(covariance, PROBIT, 30, x, Samples.signs(Samples.labels(x, 0.1, 4)));
    double[][] basis = online.posterior().rows();
    RealMatrix k = kernel(covariance, basis, basis);
    RealMatrix upper =
        MatrixUtils.createRealMatrix(Triangles.lower(online.posterior().basis().root()));
    RealMatrix inverse = MatrixUtils.inverse(k);
    assertThat(Arrays.asList(basis))
        .filteredOn(Arrays.asList(x).subList(0, 30)::contains)
        .hasSizeLessThan(20);
    assertThat(upper.transpose().multiply(upper).subtract(k).getNorm()).isLessThan(1e-7);
    assertThat(
            Vectors.of(
                30, m -> online.posterior().budget().redundancies()[m] / inverse.getEntry(m, m)))
        .containsExactly(Vectors.of(30, m -> 1), within(1e-5));
  }

  /** K** − K*ᵀ(K + diag(1/τ))⁻¹K*, with some τ negative. */
  @ParameterizedTest
  @ValueSource(strings = {"rbf", "perceptron"})
  void aDensePosteriorGivesJointCovariances(String name) {
    Covariance covariance = Covariance.of(Kernels.named(name), 1.5, 6, 1);
    Probit likelihood = new Probit(1, 0.05);
    double[][] x = gaussianRows(60, 2, 5);
    Solution solution =
        Solvers.solve(
            Solvers.of(Method.TAP, 1e-9, 500),
            ALGEBRA,
            covariance,
            likelihood,
            x,
            Samples.signs(Samples.labels(x, 0.1, 6)));
    double[][] some = gaussianRows(3, 2, 7);
    double[][] others = gaussianRows(4, 2, 8);
    RealMatrix noise =
        MatrixUtils.createRealDiagonalMatrix(Vectors.of(60, i -> 1 / solution.precisions()[i]));
    RealMatrix expected =
        kernel(covariance, some, others)
            .subtract(
                kernel(covariance, some, x)
                    .multiply(MatrixUtils.inverse(kernel(covariance, x, x).add(noise)))
                    .multiply(kernel(covariance, x, others)));
    double[][] actual =
        new DensePosterior(
                new GaussianProcess(ALGEBRA, covariance, new Signs(likelihood)),
                x,
                List.of(solution, solution),
                0)
            .covariances(some, others);
    assertThat(Arrays.stream(solution.precisions()).min().orElseThrow()).isNegative();
    for (int i = 0; i < some.length; i++) {
      assertThat(actual[i]).containsExactly(expected.getRow(i), within(1e-9));
    }
  }
}
