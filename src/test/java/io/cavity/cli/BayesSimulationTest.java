package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.table.Scaling;
import io.cavity.theory.Estimate;
import io.cavity.theory.bayes.TreeMachine;
import io.cavity.tuning.Criterion;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Simulations lie within three standard errors of the theory, plus 1/M for M inputs to a unit. */
@Tag("slow")
class BayesSimulationTest {
  private static List<Json> simulate(String options) {
    return cavity("theory curve --json --simulate " + options).json().get("rows").items();
  }

  private static void assertOnCurve(Json row, String theory, int inputsToAUnit) {
    double allowed = 3 * row.get("standard_error").number() + 1.0 / inputsToAUnit;
    assertThat(row.get("simulated").number())
        .as("alpha " + row.get("alpha").number())
        .isCloseTo(row.get(theory).number(), within(allowed));
  }

  @ParameterizedTest
  @CsvSource({
    "batch, 0",
    "batch, 0.1",
    "online, 0",
    "online, 0.1",
    "query, 0",
    "query, 0.1",
    "pool, 0",
    "pool, 0.1"
  })
  void perceptron(String algorithm, double flip) {
    List<Json> rows =
        simulate("--alpha 1,5 --size 200 --algorithm " + algorithm + " --flip " + flip);
    assertThat(rows).hasSize(2).allSatisfy(row -> assertOnCurve(row, "bayes_error", 200));
    assertThat(rows.get(0).find("loo").isPresent()).isEqualTo(algorithm.equals("batch"));
  }

  @ParameterizedTest
  @CsvSource({"3, batch", "3, online", "3, query", "5, batch", "5, online", "5, query"})
  void tree(int units, String algorithm) {
    String options = "--machine tree --alpha 1,5 --runs 5 --units %s --size %s --algorithm %s";
    assertThat(simulate(options.formatted(units, 80 * units, algorithm)))
        .hasSize(2)
        .allSatisfy(row -> assertOnCurve(row, "bayes_error", 80));
  }

  /** One α on each branch. */
  @ParameterizedTest
  @CsvSource({"2, '1,6', 100", "3, '4,30', 60"})
  void committee(int units, String alphas, int size) {
    String options = "--machine committee --runs 4 --units %s --alpha %s --size %s";
    assertThat(simulate(options.formatted(units, alphas, size)))
        .allSatisfy(row -> assertOnCurve(row, "reached_error", size))
        .extracting(row -> row.get("reached_phase").text())
        .containsExactly("symmetric", "specialised");
  }

  @Test
  void theNaiveLearnerOfATreeIsWorseThanTheBayesError() {
    Json row = simulate("--machine tree --alpha 5 --size 150 --runs 4 --learner naive").get(0);
    assertThat(row.get("simulated").number())
        .isGreaterThan(row.get("bayes_error").number() + 3 * row.get("standard_error").number());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void theGaussianProcessClassifierLandsOnThePerceptronCurve(int alpha) {
    SplittableRandom random = new SplittableRandom(1);
    Estimate error = Estimate.of(Vectors.of(8, run -> classifierError(100, alpha, random)));
    double theory = TreeMachine.perceptron(0).batch(alpha).get(0).bayesError();
    assertThat(error.mean()).isCloseTo(theory, within(3 * error.standardError() + 1.0 / 100));
  }

  private static double classifierError(int size, int alpha, SplittableRandom random) {
    double[] teacher = gaussian(1, size, random)[0];
    double[][] inputs = gaussian(alpha * size, size, random);
    String[] labels = Arrays.stream(inputs).map(x -> label(teacher, x)).toArray(String[]::new);
    Classifier model =
        Trainer.defaults()
            .kernel("perceptron")
            .scale(Scaling.NONE)
            .tune(Criterion.NONE)
            .noise(0)
            .fit(inputs, labels);
    double[][] test = gaussian(2000, size, random);
    Predictions answers = model.predict(test);
    return Vectors.mean(
        Vectors.of(test.length, i -> answers.label(i).equals(label(teacher, test[i])) ? 0 : 1));
  }

  private static String label(double[] teacher, double[] input) {
    return Vectors.dot(teacher, input) > 0 ? "yes" : "no";
  }

  private static double[][] gaussian(int rows, int size, SplittableRandom random) {
    return Stream.generate(() -> Vectors.of(size, j -> random.nextGaussian()))
        .limit(rows)
        .toArray(double[][]::new);
  }
}
