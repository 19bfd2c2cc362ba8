package io.cavity.theory.bayes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import io.cavity.theory.networks.Network;
import io.cavity.theory.networks.TeacherStudent;
import io.cavity.theory.networks.Training;
import io.cavity.theory.networks.Wiring;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OnlineCommitteeTest {
  @ParameterizedTest
  @CsvSource({"2, 0, 5", "2, 0.2, 10", "3, 0, 5", "3, 0.4, 20"})
  void agreesWithSimulation(int units, double hint, double alpha) {
    double theory = OnlineCommittee.of(units, 0, hint).at(alpha).get(0).point().bayesError();
    Estimate found =
        new TeacherStudent(new Network(Wiring.FULL, units, 0), Training.ONLINE, 500, 1, hint, 1)
            .run(new double[] {alpha}, Runs.of(8, 1))
            .get(0)
            .error();

    assertThat(found.mean())
        .isCloseTo(theory, within(3 * found.standardError() + (double) units / 500));
  }

  @ParameterizedTest
  @CsvSource({"2, 0.1, 6", "2, 0.3, 12", "3, 0, 2", "3, 0.3, 8"})
  void aPoolAgreesWithSimulation(int units, double hint, double alpha) {
    double theory =
        OnlineCommittee.of(units, 0, hint).fromPool(10).at(alpha).get(0).point().bayesError();
    Estimate found =
        new TeacherStudent(new Network(Wiring.FULL, units, 0), Training.POOL, 300, 10, hint, 1)
            .run(new double[] {alpha}, Runs.of(8, 1))
            .get(0)
            .error();

    double allowed = 3 * found.standardError() + (double) units / 300;
    assertThat(found.mean()).isCloseTo(theory, within(allowed));
  }

  @Test
  void aPoolGainsOnlyOnceTheUnitsHaveSpecialised() {
    OnlineCommittee plain = OnlineCommittee.of(2, 0, 0.1);
    List<Committee.Solution> random = plain.at(6, 60);
    List<Committee.Solution> picked = plain.fromPool(10).at(6, 60);

    assertThat(picked.get(0).point().bayesError())
        .isGreaterThan(random.get(0).point().bayesError());
    assertThat(picked.get(1).point().bayesError())
        .isLessThan(random.get(1).point().bayesError() / 5);
  }

  @Test
  void startsAsBatchDoesAndEndsOnItsPlateau() {
    Committee batch = Committee.of(3, 0.1);
    List<Committee.Solution> online = OnlineCommittee.of(3, 0.1, 0).at(0.001, 5, 1e6);

    assertThat(online.get(0).point().overlap())
        .isCloseTo(batch.optimal(0.001).point().overlap(), withinPercentage(0.1));
    assertThat(online.get(1).point().bayesError())
        .isGreaterThan(batch.optimal(5).point().bayesError());
    assertThat(online.get(2).point().overlap()).isCloseTo(1.0 / 3, within(1e-4));
  }
}
