package io.cavity.model;

import static io.cavity.Samples.assertSameProbabilities;
import static io.cavity.Samples.dataset;
import static io.cavity.Samples.gaussianRows;
import static io.cavity.Samples.slice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Samples;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.inference.sparse.Pass;
import io.cavity.inference.sparse.Shards;
import io.cavity.likelihood.Probit;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SparseTest {
  private static final Trainer SPARSE = Trainer.defaults().method(Method.SPARSE);

  private static double field(double[] x) {
    return 2 * Math.sin(1.5 * x[0]) + 1.5 * x[1] * x[2];
  }

  private static int[] drawn(double[][] rows) {
    Random random = new Random(rows.length);
    return Arrays.stream(rows)
        .mapToInt(x -> field(x) + random.nextGaussian() > 0 ? 1 : 0)
        .toArray();
  }

  @Test
  @Tag("slow")
  void autoTurnsSparseSaysSoAndNearsTheTrueRule() {
    double[][] x = gaussianRows(9000, 3, 1);
    Trainer trainer = Trainer.defaults().lengthScale(2).variance(20).bias(1);
    Classifier chosen = trainer.lengthScale(30).fit(x, drawn(x));
    assertThat(chosen.origin().method()).isEqualTo(Method.SPARSE);
    assertThat(chosen.warnings()).anyMatch(warning -> warning.contains("chosen sparse"));

    Classifier model = Trainer.defaults().basis(96).fit(x, drawn(x));
    double[][] fresh = gaussianRows(5000, 3, 2);
    int[] labels = drawn(fresh);
    Predictions predictions = model.predict(fresh);
    double regret =
        Vectors.sum(
            fresh.length,
            i ->
                Normal.logCdf((2 * labels[i] - 1) * field(fresh[i]))
                    - predictions.logProbability(i, labels[i]));
    assertThat(regret / fresh.length).isBetween(0.0, 0.02);
  }

  @ParameterizedTest
  @ValueSource(strings = {"evidence", "loo"})
  void withEveryRowItTunesAndCalibratesAsTapDoes(String name) {
    Criterion criterion = name.equals("loo") ? Criterion.LOO : Criterion.EVIDENCE;
    Table table = dataset("iris").rows(IntStream.range(0, 50).map(i -> 3 * i).toArray());
    Trainer trainer = Trainer.defaults().tune(criterion).variance(10).bias(1).tolerance(1e-8);
    assertSameProbabilities(
        trainer.method(Method.SPARSE).fit(table), trainer.fit(table), dataset("iris"), 1e-3);
  }

  @Test
  @Tag("slow")
  void aLargeBasisOfALargeTableIsSolvedOnceAndNotForEachPart() {
    double[][] x = gaussianRows(3000, 3, 1);
    Classifier model = SPARSE.basis(1100).fit(x, drawn(x));

    assertThat(model.leaveOneOut().logLoss()).isEqualTo(model.leaveOneOutAtTunedValues().logLoss());
  }

  @Test
  void itsLeaveOneOutEstimateIsCloseToRealRefits() {
    Table table = slice(dataset("pima-train"), 0, 80);
    Classifier model = SPARSE.basis(10).fit(table);
    for (int i = 0; i < 80; i += 4) {
      int left = i;
      Classifier without =
          SPARSE
              .basisOf(model)
              .fit(
                  table.rows(IntStream.range(0, 80).filter(row -> row != left).toArray()),
                  model.encoding());
      assertThat(uncalibrated(model.leaveOneOutAtTunedValues().predictions(), i))
          .isCloseTo(uncalibrated(without.predict(table), i), within(0.005));
    }
  }

  private static double uncalibrated(Predictions answers, int row) {
    return Math.exp(answers.fields().get(0).logZ(row, Signs.term(Probit.USUAL, 1)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pima-train", "iris"})
  void theRowsMayBeCutUpInAnyWay(String name) {
    Table table = dataset(name);
    Classifier template = SPARSE.basis(25).fit(table);
    double[][] rows = template.encoding().encoder().inputs(table);
    int[] labels = template.encoding().encoder().labels(table);
    Shards uneven =
        pass ->
            IntStream.of(0, 1, 2)
                .mapToObj(
                    part -> {
                      int[] cuts = {0, 0, 7, rows.length};
                      try (Pass.Sum sum = pass.open(Algebra.of(Backend.EJML, 1))) {
                        sum.add(
                            new Observations(rows, labels, Signs.table(template.classes().size()))
                                .slice(cuts[part], cuts[part + 1]));
                        return sum.total();
                      }
                    })
                .reduce((a, b) -> Vectors.plus(a, 1, b))
                .orElseThrow();
    Classifier remote =
        SPARSE.basisOf(template).fit(uneven, template.encoding(), slice(table, 0, 5), List::of);
    Classifier local = SPARSE.basisOf(template).fit(table, template.encoding());
    assertSameProbabilities(remote, local, table, 1e-7);
    assertThat(remote.leaveOneOut().recall()).isEqualTo(local.leaveOneOut().recall());
    assertThat(remote.leaveOneOut().logLoss())
        .isCloseTo(local.leaveOneOut().logLoss(), within(1e-7));
  }

  @Test
  void aTestOnItsOwnRowsIsOfThemAllThoughSomeAreTwins() {
    Table iris = dataset("iris");

    assertThat(SPARSE.kernel("rbf").basis(20).fit(iris).test(iris).rows()).isEqualTo(150);
  }

  @Test
  void aNoiseLostInRoundingIsReported() {
    Trainer trainer = Samples.PLAIN.method(Method.SPARSE).tolerance(1e-4);
    double[][] x = Samples.column(-2, 2);
    assertThat(trainer.noise(1e-14).fit(x, new int[] {0, 1}).warnings())
        .anyMatch(warning -> warning.contains("above the noise"));
    assertThat(trainer.noise(1e-6).fit(x, new int[] {0, 1}).warnings()).isEmpty();
  }

  @Test
  @Tag("slow")
  void theThreadsChangeNothing() {
    double[][] x = gaussianRows(5000, 3, 3);
    Trainer trainer = SPARSE.basis(20).flip(0.05);
    assertSameProbabilities(
        trainer.threads(1).fit(x, drawn(x)),
        trainer.threads(3).fit(x, drawn(x)),
        Tables.of(gaussianRows(5, 3, 4)),
        0);
  }

  @Test
  @Tag("slow")
  void aRareClassGetsItsShareOfTheBasis() {
    double[][] x = gaussianRows(3000, 2, 5);
    int[] labels = IntStream.range(0, x.length).map(i -> i < 6 ? 2 : x[i][0] > 0 ? 1 : 0).toArray();
    IntStream.range(0, 6).forEach(i -> x[i] = Vectors.plus(new double[] {0, 6}, 0.1, x[i]));
    assertThat(SPARSE.basis(12).fit(x, labels).predict(new double[][] {{0, 6}}).label(0))
        .isEqualTo("2");
  }

  @Test
  void itGoesOnOnlineAndEndsNearAFitOfAllRows() {
    Table table = Samples.shuffled(dataset("pima-768"), 1);
    Classifier half = SPARSE.basis(768).fit(slice(table, 0, 400));
    Classifier updated = half.update(slice(table, 400, 768));
    assertThat(updated.origin().method()).isEqualTo(Method.ONLINE);
    assertThat(updated.selfAssessment().rows()).isEqualTo(768);
    assertSameProbabilities(
        updated,
        Trainer.defaults().hold(half.hyperparameters()).fit(table, half.encoding()),
        slice(table, 0, 50),
        0.03);
  }

  /** At a held basis it sweeps, and otherwise it solves so many rows from stored features. */
  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void storedFeaturesReachTheFixedPointOfTheSweeps(int classes) {
    double[][] x = gaussianRows(3000, 3, 6);
    int[] labels = drawn(x);
    Arrays.setAll(labels, i -> classes > 2 && x[i][2] > 1 ? 2 : labels[i]);
    Table table =
        Tables.of(x).withColumn("y", Arrays.stream(labels).mapToObj(k -> "c" + k).toList());
    Classifier stored = SPARSE.lengthScale(0.8).variance(9).bias(1).basis(330).fit(table);
    Classifier swept = SPARSE.basisOf(stored).tolerance(1e-7).fit(table, stored.encoding());
    assertThat(stored.posterior().rows()).hasNumberOfRows(330);
    assertSameProbabilities(stored, swept, Tables.of(gaussianRows(200, 3, 7)), 1e-4);
    assertThat(stored.logEvidence()).isCloseTo(swept.logEvidence(), within(0.02));
    assertThat(stored.leaveOneOut().logLoss())
        .isCloseTo(swept.leaveOneOut().logLoss(), within(1e-5));
  }

  @Test
  void storedFeaturesOfEveryRowEqualTheDenseFit() {
    Table table = dataset("pima-768");
    Trainer trainer = Trainer.defaults().lengthScale(2).variance(4).bias(1);
    assertSameProbabilities(
        trainer.basis(768).fit(table), trainer.tolerance(1e-8).fit(table), table, 1e-4);
  }

  @Test
  @Tag("slow")
  void aForestsBasisGathersWhereTheClassesMeet() {
    double[][] x = gaussianRows(4000, 2, 8);
    int[] labels = Arrays.stream(x).mapToInt(row -> row[0] > 0 ? 1 : 0).toArray();
    double[][] basis = Trainer.defaults().basis(60).fit(x, labels).posterior().rows();
    // A fifth of the rows lie so near, which would be 12 ± 3 of a basis drawn at random.
    assertThat(Arrays.stream(basis).filter(row -> Math.abs(row[0]) < 0.25).count())
        .isGreaterThan(24);
  }
}
