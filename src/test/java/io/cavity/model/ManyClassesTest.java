package io.cavity.model;

import static io.cavity.Samples.dataset;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Samples;
import io.cavity.inference.Method;
import io.cavity.numerics.Vectors;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ManyClassesTest {
  private static final Table IRIS = dataset("iris");
  private static final Trainer RBF = Trainer.defaults().kernel("rbf");
  private static final Trainer FIXED =
      Trainer.defaults().tune(Criterion.NONE).variance(9).tolerance(1e-9);

  /** Unit Gaussian clouds on the corners of a square, so that Bayes's rule gives the truth. */
  private record Clouds(double[][] x, int[] y) {
    static Clouds draw(int rows, long seed) {
      double[][] x = Samples.gaussianRows(rows, 2, seed);
      int[] y = new Random(seed + 1).ints(rows, 0, 4).toArray();
      for (int i = 0; i < rows; i++) {
        x[i] = Vectors.plus(x[i], 1, centre(y[i]));
      }
      return new Clouds(x, y);
    }

    static double[] centre(int label) {
      return new double[] {label % 2 == 0 ? 1.2 : -1.2, label < 2 ? 1.2 : -1.2};
    }

    double[] truth(int row) {
      return Vectors.shares(Vectors.of(4, k -> Math.exp(Vectors.dot(x[row], centre(k)))));
    }
  }

  @Test
  void probabilitiesSumToOneAndComeCloseToTheTruth() {
    Clouds train = Clouds.draw(300, 1);
    Clouds test = Clouds.draw(2000, 3);
    Predictions predictions = RBF.fit(train.x, train.y).predict(test.x);
    double divergence = 0;
    for (int row = 0; row < 2000; row++) {
      double[] p = predictions.probabilities(row);
      double[] truth = test.truth(row);
      assertThat(Arrays.stream(p).sum()).isCloseTo(1, within(1e-14));
      divergence += Vectors.sum(4, k -> truth[k] * Math.log(truth[k] / p[k])) / 2000;
    }
    assertThat(divergence).isLessThan(0.03);
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "NAIVE", "ENSEMBLE"})
  void itIsOneAgainstTheRestUnderTheBestSoftmax(Method method) {
    Trainer trainer = FIXED.method(method);
    Classifier model = trainer.fit(IRIS);
    List<Classifier> parts =
        model.classes().stream().map(name -> trainer.fit(against(name))).toList();
    assertThat(model.logEvidence())
        .isCloseTo(parts.stream().mapToDouble(Classifier::logEvidence).sum(), within(1e-7));

    List<Predictions> seen = parts.stream().map(part -> part.predict(IRIS)).toList();
    assertThat(model.predict(IRIS).probabilities(70))
        .containsExactly(softmax(seen, 70, model.calibration()), within(1e-8));

    List<Predictions> left = parts.stream().map(part -> part.leaveOneOut().predictions()).toList();
    DoubleUnaryOperator loss =
        c ->
            2 * Math.pow(Math.log(c), 2)
                - Vectors.sum(150, row -> Math.log(softmax(left, row, c)[row / 50]));
    assertThat(loss.applyAsDouble(model.calibration()))
        .isLessThan(loss.applyAsDouble(model.calibration() * 1.001))
        .isLessThan(loss.applyAsDouble(model.calibration() / 1.001));
  }

  private static Table against(String name) {
    return IRIS.withColumn(
        "class",
        IntStream.range(0, 150)
            .mapToObj(row -> IRIS.text(row, "class").equals(name) ? "1" : "0")
            .toList());
  }

  private static double[] softmax(List<Predictions> parts, int row, double c) {
    return Vectors.shares(
        Vectors.of(
            3,
            k ->
                Math.pow(
                    parts.get(k).probability(row, "1") / parts.get(k).probability(row, "0"), c)));
  }

  @Test
  void classesWithOneRowEachStillFit() {
    Classifier model =
        Trainer.defaults().fit(Samples.column(0, 1, 2), new String[] {"c", "a", "b"});
    assertThat(model.classes()).containsExactly("a", "b", "c");
    assertThat(model.exactLeaveOneOut().logLoss()).isFinite();
    assertThat(Arrays.stream(model.predict(Samples.column(1)).probabilities(0)).sum())
        .isCloseTo(1, within(1e-14));
  }

  @Test
  void priorsMoveTheOddsByBayesRule() {
    Table pima = dataset("pima-train"); // 132 No and 68 Yes
    double[] plain = FIXED.fit(pima).predict(pima).probabilities(0);
    Trainer rare = FIXED.classPriors(ClassPriors.of(Map.of("No", 9.0, "yes", 1.0)));
    double[] moved = rare.fit(pima).predict(pima).probabilities(0);
    assertThat(moved[1] / moved[0]).isCloseTo(plain[1] / plain[0] * 132 / 68 / 9, within(1e-12));
    assertThatThrownBy(
            () -> FIXED.classPriors(ClassPriors.of(Map.of("No", 1.0, "Maybe", 1.0))).fit(pima))
        .hasMessageContainingAll("'Maybe'", "No, Yes");
    assertThatThrownBy(() -> ClassPriors.of(Map.of("No", 0.0))).hasMessageContaining("above 0");
  }

  @Test
  void balancedPriorsRecallTheRareClass() {
    double[][] x = Samples.gaussianRows(400, 1, 1);
    int[] y = IntStream.range(0, 400).map(i -> i % 20 == 0 ? 1 : 0).toArray();
    IntStream.range(0, 400).forEach(i -> x[i][0] += 1.7 * y[i]);
    Assessment.Recall plain = RBF.fit(x, y).leaveOneOut().recall().get(1);
    List<Assessment.Recall> balanced =
        RBF.classPriors(ClassPriors.balanced()).fit(x, y).leaveOneOut().recall();
    assertThat(plain.rows()).isEqualTo(20);
    assertThat(plain.rate()).isLessThan(0.5);
    assertThat(balanced)
        .allMatch(recall -> recall.rate() >= 0.7); // the best possible is Φ(0.85) = 0.8
  }

  @Test
  void plantedWrongLabelsHeadTheSuspectsUnderTheirOwnRowsAndIds() {
    List<String> labels =
        IntStream.range(0, 150)
            .mapToObj(
                row ->
                    row == 2
                        ? ""
                        : row == 7 ? "virginica" : row == 120 ? "setosa" : IRIS.text(row, "class"))
            .toList();
    List<String> ids = IntStream.range(0, 150).mapToObj(row -> "plant " + row).toList();
    Classifier model =
        Trainer.defaults()
            .schema(Schema.defaults().id("name"))
            .fit(IRIS.withColumn("class", labels).withColumn("name", ids), "class");
    assertThat(model.leaveOneOut().suspects().subList(0, 2))
        .extracting(s -> s.row() + ", " + s.row().id().orElseThrow() + ", " + s.predicted())
        .containsExactlyInAnyOrder(
            "row 8 (line 9), plant 7, setosa", "row 121 (line 122), plant 120, virginica");
  }

  @Test
  void ardFindsTheColumnsThatMatterAndDoesNotOverfitTheRest() {
    double[][] x = Samples.gaussianRows(1150, 60, 1);
    List<String> labels =
        Arrays.stream(Samples.labels(x, 0.03, 2)).mapToObj(Integer::toString).toList();
    Table all = Tables.of(x).withColumn("label", labels);
    Table train = all.rows(IntStream.range(0, 150).toArray());
    Table test = all.rows(IntStream.range(150, 1150).toArray());
    Classifier common = RBF.fit(train);
    Classifier ard = Trainer.defaults().ard(true).fit(train);
    assertThat(ard.relevance().subList(0, 2))
        .extracting(Relevance::column)
        .containsExactlyInAnyOrder("x1", "x60");
    assertThat(ard.test(test).logLoss()).isLessThan(common.test(test).logLoss() - 0.1);
    assertThat(common.relevance()).isEmpty();

    // In Sonar every column matters a little, and there are 60 of them for 104 rows.
    Table sonar = dataset("sonar-train");
    assertThat(Trainer.defaults().ard(true).fit(sonar).test(dataset("sonar-test")).logLoss())
        .isLessThan(Trainer.defaults().fit(sonar).test(dataset("sonar-test")).logLoss() + 0.03);
  }
}
