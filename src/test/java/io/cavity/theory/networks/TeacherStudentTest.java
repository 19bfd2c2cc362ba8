package io.cavity.theory.networks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TeacherStudentTest {
  private static final int SIZE = 240;

  /** The theory is for infinitely many inputs; corrections are of the order of 1/size. */
  private static final double FINITE_SIZE = 0.5 / SIZE;

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/learning_curves.csv", numLinesToSkip = 1)
  void followsTheTheory(
      String machine, String algorithm, double flip, double alpha, double overlap, double error) {
    Training training =
        Training.valueOf(
            algorithm.replace("batch", "tap").replace("-10", "").toUpperCase(Locale.ROOT));
    Cohort outcome = simulate(machine.equals("tree-3") ? 3 : 1, flip, training, alpha);
    assertAgrees(outcome.error(), error);
    assertThat(outcome.leaveOneOut().isPresent()).isEqualTo(training == Training.TAP);
    outcome.leaveOneOut().ifPresent(estimate -> assertAgrees(estimate, error));
  }

  @ParameterizedTest
  @CsvSource({"ONLINE, 0.1663", "NAIVE, 0.146"})
  void theTreeFallsShortOfBayesByTheKnownAmount(Training training, double error) {
    assertAgrees(simulate(3, 0, training, 5).error(), error);
  }

  @ParameterizedTest
  @CsvSource({
    "TREE, 1, 0, TAP, 100", "TREE, 1, 0, NAIVE, 40", "TREE, 3, 0.3, TAP, 20",
    "TREE, 3, 0.3, NAIVE, 20", "TREE, 15, 0, TAP, 3", "FULL, 3, 0, TAP, 5"
  })
  void convergesAtASmallSize(
      Wiring wiring, int units, double flip, Training training, double alpha) {
    List<Cohort> outcomes =
        new TeacherStudent(new Network(wiring, units, flip), training, 50, 1)
            .run(new double[] {0.1, alpha}, Runs.of(2, 1));
    assertThat(outcomes).allMatch(outcome -> outcome.unconverged() == 0);
    assertThat(outcomes.get(1).error().mean()).isLessThan(outcomes.get(0).error().mean() - 0.1);
  }

  @ParameterizedTest
  @EnumSource(Training.class)
  void anOutcomeDependsOnNeitherTheThreadsNorTheOtherAlphas(Training training) {
    TeacherStudent simulation =
        new TeacherStudent(new Network(Wiring.TREE, 3, 0.1), training, 32, 4);
    List<Cohort> outcomes =
        simulation.run(new double[] {2, 0, 1, 2}, new Runs(3, 9, 3, Progress.NONE));
    assertThat(simulation.size()).isEqualTo(33);
    assertThat(outcomes).extracting(Cohort::alpha).containsExactly(2.0, 0.0, 1.0, 2.0);
    assertThat(outcomes.get(1).error()).isEqualTo(new Estimate(0.5, 0));
    assertThat(simulation.run(new double[] {2}, new Runs(3, 9, 1, Progress.NONE)))
        .containsExactly(outcomes.get(3));
  }

  @ParameterizedTest
  @CsvSource({
    "TREE, 2, 0, TAP, 50, 1, --units",
    "TREE, -1, 0, TAP, 50, 1, --units",
    "FULL, 4, 0, TAP, 50, 1, --units",
    "TREE, 1, 0.5, TAP, 50, 1, --flip",
    "FULL, 2, 0.1, TAP, 50, 1, --flip",
    "FULL, 2, 0, NAIVE, 50, 1, --learner",
    "FULL, 2, 0, QUERY, 50, 1, --algorithm",
    "TREE, 1, 0, POOL, 50, 1, --pool",
    "TREE, 5, 0, TAP, 7, 1, --size",
    "TREE, 1, 0, TAP, 1000000, 50, --size",
    "TREE, 1, 0, ONLINE, 50, 1e12, --alpha",
    "TREE, 1, 0, TAP, 50, NaN, --alpha"
  })
  void refusesByOptionName(
      Wiring wiring,
      int units,
      double flip,
      Training training,
      int size,
      double alpha,
      String option) {
    assertThatThrownBy(
            () ->
                new TeacherStudent(new Network(wiring, units, flip), training, size, 0)
                    .run(new double[] {alpha}, Runs.of(2, 1)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(option);
  }

  private static Cohort simulate(int units, double flip, Training training, double alpha) {
    return new TeacherStudent(new Network(Wiring.TREE, units, flip), training, SIZE, 10)
        .run(new double[] {alpha}, Runs.of(12, 1))
        .get(0);
  }

  private static void assertAgrees(Estimate estimate, double theory) {
    assertThat(estimate.mean())
        .isCloseTo(theory, within(3 * estimate.standardError() + FINITE_SIZE));
  }
}
