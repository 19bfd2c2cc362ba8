package io.cavity.model;

import static io.cavity.Samples.PLAIN;
import static io.cavity.Samples.column;
import static io.cavity.Samples.dataset;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.Samples;
import io.cavity.inference.Method;
import io.cavity.kernel.Kernels;
import io.cavity.linalg.Backend;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.tuning.Criterion;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Small inputs on which Gaussian-process tools are known to fail. */
class HardCasesTest {
  private static final double[][] FOUR = column(-2, -1, 1, 2);
  private static final int[] BY_SIGN = {-1, -1, 1, 1};
  private static final Trainer UNTUNED = Trainer.defaults().tune(Criterion.NONE);

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "EXACT")
  void farFromTheDataThePriorReturns(Method method) {
    Predictions far =
        PLAIN.samples(2000).switchedTo(method).fit(FOUR, BY_SIGN).predict(column(100, -1e200));
    for (int row = 0; row < 2; row++) {
      assertThat(far.fieldMean(row)).isZero();
      assertThat(far.fieldVariance(row)).isEqualTo(1);
      assertThat(far.probability(row, "1")).isCloseTo(0.5, within(1e-15));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "NAIVE"})
  void aFieldWithNoVarianceGivesOneHalf(Method method) {
    for (String kernel : List.of("perceptron", "sign-committee")) {
      for (double noise : new double[] {0, 1}) {
        Classifier model =
            PLAIN
                .samples(2000)
                .switchedTo(method)
                .kernel(kernel)
                .noise(noise)
                .fit(column(-2, -1, 0, 1, 2), new int[] {0, 0, 1, 1, 1});
        assertThat(model.predict(column(0)).probability(0, "1")).isCloseTo(0.5, within(1e-15));
        assertThat(model.leaveOneOut().predictions().probability(2, "1"))
            .isCloseTo(0.5, within(1e-15));
      }
    }
  }

  @Test
  void aContradictionIsEvenOddsOrARefusal() {
    String[] labels = {"+", "-"};
    Classifier model = PLAIN.fit(column(0, 0), labels);
    assertThat(model.predict(column(0)).probability(0, "+")).isCloseTo(0.5, within(1e-9));
    assertThat(model.logEvidence()).isCloseTo(-1.791072, within(1e-6));
    assertThatThrownBy(() -> PLAIN.noise(0).fit(column(0, 0), labels))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("row 1", "row 2", "--noise", "--flip");
    assertThat(
            PLAIN
                .noise(0)
                .flip(0.1)
                .fit(column(0, 0), labels)
                .predict(column(0))
                .probability(0, "+"))
        .isCloseTo(0.5, within(1e-6));
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void classesThatNoFieldSeparatesAreRefusedAtNoiseZero(Method method) {
    for (Trainer trainer : List.of(UNTUNED, Trainer.defaults())) {
      for (String kernel : List.of("perceptron", "polynomial")) {
        assertThatThrownBy(
                () ->
                    trainer
                        .samples(2000)
                        .switchedTo(method)
                        .kernel(kernel)
                        .noise(0)
                        .fit(dataset("pima-train")))
            .isInstanceOf(InputException.class)
            .hasMessageContaining("--noise");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENBLAS", "EJML"})
  void theEnsembleRefusesASingularKernelAtNoiseZero(Backend backend) {
    for (String kernel : List.of("rbf", "perceptron")) {
      Trainer trainer = PLAIN.method(Method.ENSEMBLE).kernel(kernel).noise(0).backend(backend);
      assertThatThrownBy(() -> trainer.fit(column(-1, 1, 1), new int[] {0, 1, 1}))
          .isInstanceOf(InputException.class)
          .hasMessageContainingAll("singular", "--noise");
    }
  }

  @ParameterizedTest
  @EnumSource(names = "ONLINE", mode = EnumSource.Mode.EXCLUDE)
  @Tag("slow")
  void repeatedRowsConvergeEvenAtALargeVariance(Method method) {
    for (double variance : new double[] {1, 1e4}) {
      Trainer trainer = UNTUNED.samples(2000).switchedTo(method).variance(variance);
      Assessment loose = trainer.fit(dataset("wisconsin")).leaveOneOut();
      Assessment tight = trainer.tolerance(1e-9).fit(dataset("wisconsin")).leaveOneOut();
      assertThat(tight.errorRate()).isLessThan(0.07);
      for (int i = 0; i < tight.rows(); i++) {
        assertThat(loose.predictions().probabilities(i))
            .containsExactly(tight.predictions().probabilities(i), within(1e-4));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void anInvalidPlugInIsNamed(Method method) {
    double[][] square = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    for (String kernel : List.of("periodic", "rbf+periodic")) {
      assertThatThrownBy(
              () -> PLAIN.samples(2000).switchedTo(method).kernel(kernel).fit(square, BY_SIGN))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("'periodic'");
    }
  }

  @Test
  void aWrongLabelHeadsTheSuspects() {
    Classifier model =
        PLAIN
            .lengthScale(3)
            .variance(4)
            .flip(0.05)
            .fit(
                column(-5, -4, -3, -2, -1, 1, 2, 3, 4, 5),
                new int[] {-1, -1, -1, -1, -1, 1, 1, 1, -1, 1});
    Assessment.Suspect first = model.leaveOneOut().suspects().get(0);
    assertThat(first.row().number()).isEqualTo(9);
    assertThat(first.probability()).isCloseTo(0.1225, within(5e-5));
  }

  @Test
  void theEstimateIsNotARefit() {
    Classifier model = PLAIN.fit(FOUR, BY_SIGN);
    assertThat(ownLabel(model.leaveOneOut()))
        .containsExactly(new double[] {0.599372, 0.577665, 0.577665, 0.599372}, within(1e-6));
    assertThat(ownLabel(model.exactLeaveOneOut()))
        .containsExactly(new double[] {0.600856, 0.579228, 0.579228, 0.600856}, within(1e-6));
  }

  private static double[] ownLabel(Assessment assessment) {
    return Vectors.of(
        4, i -> assessment.predictions().probability(i, Integer.toString(BY_SIGN[i])));
  }

  @Test
  void aTrainerRemembersNothingAndAModelIgnoresLaterChangesToItsArrays() {
    double[][] rows = column(-2, -1, 1, 2);
    Classifier first = PLAIN.fit(rows, BY_SIGN);
    Classifier other = PLAIN.fit(rows, new int[] {1, -1, 1, -1});
    rows[0][0] = 50;
    Classifier again = PLAIN.fit(FOUR, BY_SIGN);
    assertThat(other.logEvidence()).isNotEqualTo(first.logEvidence());
    assertThat(again.predict(FOUR).probabilities(0))
        .isEqualTo(first.predict(FOUR).probabilities(0));
  }

  @Test
  void theUnitsOfAColumnChangeNothing() {
    Table pima = dataset("pima-train");
    List<String> larger =
        IntStream.range(0, 200)
            .mapToObj(row -> Double.toString(1000 * Double.parseDouble(pima.text(row, "bmi"))))
            .toList();
    Table rescaled = pima.withColumn("bmi", larger);
    Predictions expected = Trainer.defaults().fit(pima).predict(pima);
    Predictions actual = Trainer.defaults().fit(rescaled).predict(rescaled);
    for (int i = 0; i < 200; i++) {
      assertThat(actual.probabilities(i)).containsExactly(expected.probabilities(i), within(1e-9));
    }
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void tinyShapesFitUnderEveryKernel(Method method) {
    for (int[] shape : new int[][] {{5, 1}, {5, 2}, {2, 5}}) {
      double[][] rows = Samples.gaussianRows(shape[0], shape[1], 1);
      int[] labels = IntStream.range(0, shape[0]).map(i -> i % 2).toArray();
      Kernels.all().stream()
          .filter(kernel -> !kernel.name().equals("periodic"))
          .map(
              kernel ->
                  Trainer.defaults()
                      .samples(2000)
                      .switchedTo(method)
                      .kernel(kernel)
                      .fit(rows, labels))
          .forEach(
              model -> {
                assertThat(model.predict(rows).probability(0, "1")).isStrictlyBetween(0.0, 1.0);
                assertThat(
                        (model.origin().method().isDense() && method != Method.EXACT
                                ? model.exactLeaveOneOut()
                                : model.selfAssessment())
                            .logLoss())
                    .isFinite();
              });
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENBLAS", "EJML"})
  @Tag("slow")
  void aTableTooLargeIsRefusedButThePerceptronFitsIt(Backend backend) {
    double[][] rows = Samples.gaussianRows(300_000, 1, 1);
    int[] labels = Samples.labels(rows, 0.1, 2);
    assertThatThrownBy(
            () -> Trainer.defaults().method(Method.TAP).backend(backend).fit(rows, labels))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("1440.0 GB", "sparse");
    assertThat(
            UNTUNED
                .method(Method.TAP)
                .backend(backend)
                .kernel("perceptron")
                .fit(rows, labels)
                .leaveOneOut()
                .errorRate())
        .isCloseTo(0.1, within(0.005));
  }

  @ParameterizedTest
  @EnumSource(names = "ONLINE", mode = EnumSource.Mode.EXCLUDE)
  void aFitThatDoesNotConvergeGivesNoModel(Method method) {
    for (Trainer trainer : List.of(UNTUNED, Trainer.defaults())) {
      assertThatThrownBy(
              () ->
                  trainer
                      .samples(2000)
                      .switchedTo(method)
                      .maxIterations(1)
                      .fit(dataset("pima-train")))
          .isInstanceOf(ConvergenceException.class)
          .hasMessageContainingAll("did not converge", "--max-iterations");
    }
  }

  @Test
  void aRowThatOverflowsTheKernelIsNamed() {
    Classifier model = PLAIN.kernel("polynomial").fit(FOUR, BY_SIGN);
    assertThatThrownBy(() -> model.predict(column(1, 1e200)))
        .hasMessageContainingAll("row 2", "polynomial");
    assertThatThrownBy(() -> PLAIN.kernel("polynomial").fit(column(1, 1e200), new int[] {0, 1}))
        .hasMessageContainingAll("overflows", "--scale");
  }
}
