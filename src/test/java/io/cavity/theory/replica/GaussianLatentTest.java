package io.cavity.theory.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import io.cavity.theory.erm.TwoLayerSimulation;
import io.cavity.theory.setting.Scenario;
import io.cavity.theory.setting.ScenarioFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GaussianLatentTest {
  @TempDir Path folder;

  /**
   * With one spike, the best estimate of c has the variance η/(ρ + η), and least squares adds 1/(α
   * − 1) of that.
   */
  @Test
  void leastSquaresHasItsClosedForm() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("s.json"),
            "{\"gaussian\": {\"teacher\": [0.6, 0.8], \"y\": \"linear\"}, \"rho\": 2, \"lambda\": 1e-7}");

    assertThat(
            TwoLayerTheory.of(ScenarioFile.read(file))
                .at(3)
                .get(0)
                .solution()
                .orElseThrow()
                .testLoss())
        .isCloseTo(0.5 * 0.5 / 2.5 * 1.5, within(1e-5));
  }

  @Test
  void aSignTeacherAgreesWithSimulation() {
    Scenario scenario = ScenarioFile.read(Path.of("examples/scenarios/gaussian-sign.json"));
    TwoLayerPoint.Solution theory =
        TwoLayerTheory.of(scenario).at(3).get(0).solution().orElseThrow();
    List<TwoLayerSimulation.Run> runs =
        new TwoLayerSimulation(scenario, 200, Runs.of(10, 1), TwoLayerSimulation.USUAL_STEPS)
            .run(3, theory.m(), theory.a(), theory.b());
    Estimate found = Estimate.of(runs, TwoLayerSimulation.Run::testLoss);

    assertThat(found.mean())
        .isCloseTo(
            theory.testLoss(), within(3 * found.standardError() + 5 * theory.testLoss() / 200));
  }
}
