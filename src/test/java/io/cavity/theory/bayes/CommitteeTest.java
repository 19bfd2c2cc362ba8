package io.cavity.theory.bayes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cavity.theory.bayes.Committee.Solution;
import io.cavity.theory.bayes.Committee.Transition;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommitteeTest {
  private static final Committee TWO = Committee.of(2, 0);
  private static final Committee THREE = Committee.of(3, 0);

  @Test
  void twoUnitsSpecialiseContinuously() {
    assertThat(TWO.transition().isContinuous()).isTrue();
    assertThat(TWO.transition().instability()).isCloseTo(2.05, within(0.005));
    assertThat(TWO.optimal(2.04).isSpecialised()).isFalse();
    assertThat(TWO.optimal(2.06).specialisation()).isBetween(1e-4, 0.02);
  }

  @Test
  void threeUnitsJump() {
    Transition at = THREE.transition();
    assertThat(at.instability()).isCloseTo(19.2, within(0.05));
    assertThat(at.equalFreeEntropy()).isCloseTo(11.3, within(0.05)).isGreaterThan(at.spinodal());
    assertThat(THREE.optimal(at.equalFreeEntropy() + 1e-6).specialisation())
        .isCloseTo(0.78, within(0.005));
    assertThat(THREE.optimal(at.equalFreeEntropy() - 1e-6).isSpecialised()).isFalse();
    assertThat(THREE.specialised(Math.nextUp(at.spinodal()))).isPresent();
    assertThat(THREE.reached(19).isSpecialised()).isFalse();
    assertThat(THREE.reached(19.5).isSpecialised()).isTrue();
  }

  /** The free entropy is stationary in the overlaps, so only its last term has a slope in α. */
  @ParameterizedTest
  @CsvSource({"2, 0, 1", "2, 0, 4", "3, 0, 5", "3, 0, 30", "2, 0.1, 6", "3, 0.1, 40"})
  void solutionsMakeTheFreeEntropyStationary(int units, double flip, double alpha) {
    Committee committee = flip > 0 ? Committee.of(units, flip) : units == 2 ? TWO : THREE;
    Solution at = committee.optimal(alpha);
    double contrast = at.specialisation();
    double common = contrast + at.shared();
    double prior =
        (common + Math.log1p(-common) + (units - 1) * (contrast + Math.log1p(-contrast))) / 2;
    double rise =
        committee.optimal(alpha + 0.001).freeEntropy()
            - committee.optimal(alpha - 0.001).freeEntropy();
    assertThat(rise / 0.002).isCloseTo((at.freeEntropy() - prior) / alpha, within(2e-5));
  }

  /**
   * Far on, each unit is a perceptron that learns from the half of the examples that it decides.
   */
  @Test
  void atLargeAlphaTheUnitsAreSeparatePerceptrons() {
    double perceptron = TreeMachine.perceptron(0).batch(1e200).get(0).bayesError();
    assertThat(TWO.optimal(1e200).point().bayesError())
        .isCloseTo(2 * perceptron, withinPercentage(1e-3));
    assertThat(THREE.optimal(1e200).point().bayesError())
        .isCloseTo(3 * perceptron, withinPercentage(1e-3));
  }

  @Test
  void withoutExamplesTheErrorsAreThoseOfThePrior() {
    for (double alpha : List.of(0.0, Double.MIN_VALUE)) {
      assertThat(TWO.optimal(alpha).point().bayesError()).isCloseTo(0.5, within(1e-12));
      assertThat(TWO.optimal(alpha).point().gibbsError()).isCloseTo(0.625, within(1e-12));
      assertThat(THREE.optimal(alpha).point().bayesError()).isCloseTo(0.5, within(1e-12));
    }
  }

  /** At zero mean, Sheppard's formula gives the probability that two fields are positive. */
  @Test
  void correlatedVotesMatchSheppardAndFiniteDifferences() {
    assertThat(new CorrelatedVote(2, -0.4).positive(new double[2]).value())
        .isCloseTo(0.25 + Math.asin(-0.4) / (2 * Math.PI), within(1e-12));
    CorrelatedVote vote = new CorrelatedVote(3, -0.45);
    double rise =
        vote.positive(new double[] {0.30001, -1, 0.5}).value()
            - vote.positive(new double[] {0.29999, -1, 0.5}).value();
    assertThat(vote.positive(new double[] {0.3, -1, 0.5}).gradient()[0])
        .isCloseTo(rise / 2e-5, within(1e-8));
  }
}
