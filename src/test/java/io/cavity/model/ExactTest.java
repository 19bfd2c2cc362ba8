package io.cavity.model;

import static io.cavity.Samples.assertSameProbabilities;
import static io.cavity.Samples.dataset;
import static io.cavity.Samples.gaussianRows;
import static io.cavity.Samples.generated;
import static io.cavity.Samples.reopened;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cavity.ConvergenceException;
import io.cavity.inference.Method;
import io.cavity.likelihood.Likelihood;
import io.cavity.numerics.Vectors;
import io.cavity.table.Scaling;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExactTest {
  private static final Trainer EXACT =
      Trainer.defaults().method(Method.EXACT).tune(Criterion.NONE).samples(20_000);

  @TempDir Path folder;

  /** The references are from two other samplers, and their ln Z is good to 0.04. */
  @ParameterizedTest
  @CsvSource({
    "sonar, 7, 25, 1, 0, -58.50, 0.875, 0.3221",
    "sonar, 3.0382181, 1, 0, 0, -64.87, 0.546, 0.4619",
    "pima, 3, 2, 1, 0, -103.83, 0.890, 0.4491",
    "pima, 3, 2, 1, 0.05, -104.06, 0.852, 0.4495"
  })
  void matchesTheReferences(
      String name,
      double length,
      double variance,
      double noise,
      double flip,
      double logZ,
      double first,
      double loss) {
    Classifier model =
        EXACT
            .lengthScale(length)
            .variance(variance)
            .noise(noise)
            .flip(flip)
            .fit(dataset(name + "-train"));
    Assessment test = model.test(dataset(name + "-test"));

    assertThat(model.logEvidence()).isCloseTo(logZ, within(0.04));
    assertThat(model.logEvidenceError().orElseThrow()).isBetween(1e-5, 0.02);
    assertThat(test.predictions().probabilities(0)[1]).isCloseTo(first, within(0.004));
    assertThat(test.logLoss()).isCloseTo(loss, within(0.001));
  }

  /**
   * The perceptron kernel on two inputs has two weights, which a grid can sum over. Its K is
   * singular.
   */
  @ParameterizedTest
  @CsvSource({
    "probit, 1, 0, 1",
    "probit, 0, 0, 1",
    "probit, 0, 0.1, 1",
    "probit, 0.2, 0.05, 1",
    "logit, 1, 0, 1",
    "probit, 1, 0, 2.5"
  })
  void matchesBruteForceWithinItsErrors(String link, double noise, double flip, double weight) {
    double[][] x = gaussianRows(9, 2, 3);
    int[] y =
        IntStream.range(0, 9)
            .map(i -> x[i][0] + x[i][1] > 0 != (i == 0 && flip + noise > 0) ? 1 : -1)
            .toArray();
    double[] fresh = {1, -0.7};
    Table table = with(with(Tables.of(x), "w", i -> i == 1 ? weight : 1), "y", i -> y[i]);
    Classifier model =
        EXACT
            .samples(100_000)
            .schema(Schema.defaults().counts("w").scaling(Scaling.NONE))
            .kernel("perceptron")
            .lengthScale(1)
            .variance(4)
            .link(link)
            .noise(noise)
            .flip(flip)
            .fit(table);
    Predictions found = model.predict(Tables.of(new double[][] {fresh}));

    Likelihood likelihood = model.hyperparameters().likelihood();
    double scale =
        Math.sqrt(model.posterior().process().covariance().variances(new double[][] {{1, 0}})[0]);
    double[] sums = new double[4];
    for (int a = 0; a < 6000; a++) {
      for (double r = 0.05; r < 6; r += 0.1) {
        double[] w = {
          scale * r * Math.cos(a * Math.PI / 3000), scale * r * Math.sin(a * Math.PI / 3000)
        };
        double mass =
            r
                * Math.exp(
                    -r * r / 2
                        + Vectors.sum(
                            9,
                            i ->
                                (i == 1 ? weight : 1)
                                    * likelihood.logProbability(y[i], Vectors.dot(w, x[i]), 0)))
                * 0.1
                / 6000;
        double field = Vectors.dot(w, fresh);
        Vectors.add(
            sums,
            mass,
            new double[] {
              1, Math.exp(likelihood.logProbability(1, field, 0)), field, field * field
            },
            0,
            4);
      }
    }
    double mean = sums[2] / sums[0];

    assertThat(model.logEvidence())
        .isCloseTo(Math.log(sums[0]), within(4 * model.logEvidenceError().orElseThrow() + 0.002));
    assertThat(model.logEvidenceError().orElseThrow()).isLessThan(0.02);
    assertThat(found.probability(0, "1"))
        .isCloseTo(sums[1] / sums[0], within(4 * found.samplingError(0).orElseThrow() + 0.001));
    assertThat(found.samplingError(0).orElseThrow()).isLessThan(0.005);
    assertThat(found.fieldMean(0)).isCloseTo(mean, within(0.03));
    assertThat(found.fieldVariance(0))
        .isCloseTo(sums[3] / sums[0] - mean * mean, withinPercentage(4));
    assertThat(model.latent(Tables.of(new double[][] {fresh})).get(0).covariance()[0][0])
        .isCloseTo(found.fieldVariance(0), within(1e-6));
  }

  @Test
  void theErrorsAreTheSpreadOverSeeds() {
    Table table = generated(40, 2, 1);
    List<Classifier> models =
        IntStream.range(0, 40)
            .mapToObj(seed -> EXACT.variance(9).samples(2000).seed(seed).fit(table))
            .toList();
    List<Predictions> found =
        models.stream().map(model -> model.predict(new double[][] {{0.1, 0}})).toList();

    assertThat(Math.sqrt(Vectors.variance(Vectors.of(40, i -> models.get(i).logEvidence()))))
        .isCloseTo(
            Vectors.mean(Vectors.of(40, i -> models.get(i).logEvidenceError().orElseThrow())),
            withinPercentage(35));
    assertThat(Math.sqrt(Vectors.variance(Vectors.of(40, i -> found.get(i).probability(0, "1")))))
        .isCloseTo(
            Vectors.mean(Vectors.of(40, i -> found.get(i).samplingError(0).orElseThrow())),
            withinPercentage(35));
  }

  @Test
  void neitherThreadsNorAFileChangeAModelOfManyClasses() {
    Table iris = dataset("iris");
    Trainer trainer = EXACT.kernel("rbf").tune(Criterion.EVIDENCE).samples(2000).seed(7);
    Classifier model = trainer.threads(1).fit(iris);

    assertSameProbabilities(reopened(model, folder), model, iris, 1e-12);
    assertSameProbabilities(trainer.threads(3).fit(iris), model, iris, 0);
    assertThat(reopened(model, folder).logEvidenceError()).isEqualTo(model.logEvidenceError());
    assertThat(model.hyperparameters().all())
        .isEqualTo(Trainer.defaults().kernel("rbf").fit(iris).hyperparameters().all());
  }

  @Test
  void saysWhenTheRunsDisagree() {
    Trainer hard = EXACT.lengthScale(3).noise(0).flip(0.1);

    assertThat(hard.fit(dataset("pima-train")).warnings())
        .anyMatch(text -> text.contains("runs disagree"));
    assertThatThrownBy(() -> hard.lengthScale(30).samples(200).fit(dataset("pima-test")))
        .isInstanceOf(ConvergenceException.class);
  }

  /** Without noise or bias the variance cancels. TAP converges at only one of these. */
  @Test
  void theGuideDoesNotChangeTheAnswer() {
    Trainer hard = EXACT.lengthScale(30).noise(0).flip(0.1);

    assertThat(hard.variance(1).fit(dataset("pima-train")).logEvidence())
        .isCloseTo(hard.variance(2).fit(dataset("pima-train")).logEvidence(), within(1.0));
  }

  @Test
  void aProbabilitysErrorMovesWithItsPriors() {
    Table table = generated(40, 2, 1);
    double[][] row = {{0.4, 0}};
    Predictions plain = EXACT.samples(2000).fit(table).predict(row);
    Predictions moved =
        EXACT
            .samples(2000)
            .classPriors(ClassPriors.parse("-1=0.99,1=0.01"))
            .fit(table)
            .predict(row);
    ToDoubleFunction<Predictions> inLogOdds =
        p -> p.samplingError(0).orElseThrow() / (p.probabilities(0)[0] * p.probabilities(0)[1]);

    assertThat(inLogOdds.applyAsDouble(moved))
        .isCloseTo(inLogOdds.applyAsDouble(plain), withinPercentage(1e-6));
    assertThat(moved.samplingError(0).orElseThrow())
        .isLessThan(plain.samplingError(0).orElseThrow() / 2);
  }

  @Test
  void refusesPastItsLimit() {
    assertThatThrownBy(() -> EXACT.fit(generated(1001, 2, 1)))
        .hasMessageContaining("at most 1000 rows");
  }

  /** scikit-learn 1.9.1's GaussianProcessClassifier. */
  @ParameterizedTest
  @CsvSource({
    "sonar, 7, 25, -62.62925, 2.79624, 11.46886",
    "pima, 3, 2, -104.44055, 1.38218, 0.25556"
  })
  void laplaceWithTheLogitMatchesScikitLearn(
      String name, double length, double variance, double logZ, double mean, double spread) {
    Classifier model =
        Trainer.defaults()
            .method(Method.LAPLACE)
            .link("logit")
            .tune(Criterion.NONE)
            .tolerance(1e-8)
            .lengthScale(length)
            .variance(variance)
            .fit(dataset(name + "-train"));
    Predictions found = reopened(model, folder).predict(dataset(name + "-test"));

    assertThat(new double[] {model.logEvidence(), found.fieldMean(0), found.fieldVariance(0)})
        .containsExactly(new double[] {logZ, mean, spread}, within(1e-5));
  }
}
