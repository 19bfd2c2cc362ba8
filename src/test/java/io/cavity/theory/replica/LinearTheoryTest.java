package io.cavity.theory.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cavity.theory.setting.LinearModel;
import io.cavity.theory.setting.LinearModel.Loss;
import io.cavity.theory.setting.LinearModel.Penalty;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinearTheoryTest {
  private static LinearSolution solved(LinearModel model, double alpha) {
    LinearSolution solution = LinearTheory.of(model).at(alpha);
    assertThat(solution.converged()).as("%s at %s", model, alpha).isTrue();
    return solution;
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-8, 1e-6, 1e-3, 1, 1e2, 1e4})
  void ridgeMatchesItsClosedForm(double lambda) {
    for (double eta : new double[] {0, 0.3}) {
      for (double alpha : new double[] {1e-3, 0.5, 0.999, 1, 1.001, 2, 1e4}) {
        double c = lambda + (alpha - 1);
        double root = Math.sqrt(c * c + 4 * lambda);
        double chi = c > 0 ? 2 / (root + c) : (root - c) / (2 * lambda);
        double replicon = alpha * Math.pow(chi / (1 + chi), 2);
        double error = (2 * Math.pow(lambda * chi, 2) + eta * replicon) / (2 * (1 - replicon));
        LinearSolution found =
            solved(LinearModel.of(Loss.SQUARE, Penalty.L2, lambda).rho(2).eta(eta), alpha);
        assertThat(found.chi()).isCloseTo(chi, withinPercentage(1e-5));
        assertThat(found.error()).isCloseTo(error, withinPercentage(1e-5));
        assertThat(found.m()).isCloseTo(2 * (1 - lambda * chi), within(1e-8));
      }
    }
  }

  /** By the envelope theorem, ∂F/∂λ = E g(w). */
  @Property(tries = 30, seed = "1")
  void theFreeEnergyRisesWithLambdaByThePenalty(
      @ForAll Loss loss,
      @ForAll Penalty penalty,
      @ForAll @DoubleRange(min = -3, max = 0.5) double logLambda,
      @ForAll @DoubleRange(min = -1, max = 2) double logAlpha) {
    double alpha = Math.pow(10, logAlpha);
    LinearSolution[] near = new LinearSolution[3];
    for (int i = 0; i < 3; i++) {
      double lambda = Math.pow(10, logLambda) * (1 + (i - 1) * 1e-3);
      near[i] = solved(new LinearModel(loss, penalty, lambda, 1.5, 0.2, 0.4), alpha);
    }
    assertThat((near[2].freeEnergy() - near[0].freeEnergy()) / 2e-3)
        .isCloseTo(
            near[1].freeEnergy() - alpha * near[1].trainLoss(),
            within(1e-4 * near[1].freeEnergy()));
  }

  @ParameterizedTest
  @EnumSource(Loss.class)
  void convergesAndIsStableAtTheExtremes(Loss loss) {
    for (Penalty penalty : Penalty.values()) {
      for (double lambda : new double[] {1e-8, 0.2, 1e4}) {
        for (double alpha : new double[] {1e-3, 1, 1e4}) {
          LinearModel model = LinearModel.of(loss, penalty, lambda).sparsity(0.1);
          assertThat(solved(model, alpha).replicon()).isBetween(0.0, 1 + 1e-6);
        }
      }
    }
  }

  @Test
  void aHugeLambdaLeavesNoWeight() {
    LinearSolution lasso = solved(LinearModel.lasso(1e3).rho(2).eta(1), 4);
    assertThat(new double[] {lasso.q(), lasso.nonzero(), lasso.error(), lasso.freeEnergy()})
        .containsExactly(0, 0, 1, 6);
    LinearSolution logistic = solved(LinearModel.of(Loss.LOGISTIC, Penalty.L1, 1e3), 4);
    assertThat(logistic.error()).isEqualTo(0.5);
    assertThat(logistic.trainLoss()).isCloseTo(Math.log(2), within(1e-12));
  }

  @Test
  void noPenaltyIsLeastSquares() {
    assertThat(solved(LinearModel.lasso(0).eta(0.4), 3).error()).isCloseTo(0.1, within(1e-9));
    assertThat(solved(LinearModel.of(Loss.SQUARE, Penalty.L2, 0), 1.01).error()).isZero();
    assertThatThrownBy(() -> solved(LinearModel.of(Loss.SQUARE, Penalty.L2, 0), 1))
        .hasMessageContaining("above 1");
  }

  /** Random labels are separable up to Cover's α = 2. */
  @Test
  void withoutAPenaltyTheStudentDivergesWhereSamplesBecomeSeparable() {
    assertThat(LinearTheory.of(LinearModel.of(Loss.LOGISTIC, Penalty.L2, 0).eta(1e10)).leastAlpha())
        .isCloseTo(2, within(1e-6));
    LinearModel model = LinearModel.of(Loss.LOGISTIC, Penalty.L2, 0).eta(0.5);
    double least = LinearTheory.of(model).leastAlpha();
    assertThat(solved(model, 1.001 * least).q()).isGreaterThan(5 * solved(model, 1.01 * least).q());
    assertThatThrownBy(() -> solved(model, 0.999 * least)).hasMessageContaining("separable");
  }
}
