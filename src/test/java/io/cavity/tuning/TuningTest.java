package io.cavity.tuning;

import static io.cavity.Samples.dataset;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Samples;
import io.cavity.inference.Method;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Parameter;
import io.cavity.table.Table;
import io.cavity.tuning.Hyperparameter.Status;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TuningTest {
  private static final Table PIMA = dataset("pima-train");

  @Test
  void rbfPredictsPimaWellInFewFits() {
    Classifier model = Trainer.defaults().kernel("rbf").fit(PIMA);
    assertThat(model.test(dataset("pima-test")).logLoss()).isLessThanOrEqualTo(0.445);
    assertThat(model.origin().tuningFits()).isBetween(2, 15);
    assertThat(model.warnings()).isEmpty();
  }

  @Test
  void holdingTheTunedValuesGivesTheSameFit() {
    Classifier tuned = Trainer.defaults().fit(PIMA);
    assertThat(Trainer.defaults().hold(tuned.hyperparameters()).fit(PIMA).logEvidence())
        .isEqualTo(tuned.logEvidence());
  }

  @Test
  void evidenceWithPriorsIsAtItsMaximum() {
    assertNoNeighbourBeats(
        Criterion.EVIDENCE,
        model -> {
          Hyperparameters h = model.hyperparameters();
          double length = Math.log(h.lengthScale() / Math.sqrt(7)) / 1.5;
          double variance = Math.log(h.variance() / 4) / 3;
          double bias = Math.log(h.bias()) / 2;
          return model.logEvidence() - (length * length + variance * variance + bias * bias) / 2;
        });
  }

  @Test
  void plainEvidenceIsAtItsMaximum() {
    assertNoNeighbourBeats(Criterion.PLAIN_EVIDENCE, Classifier::logEvidence);
  }

  @Test
  void leaveOneOutLossIsAtItsMinimum() {
    assertNoNeighbourBeats(Criterion.LOO, model -> -200 * model.leaveOneOut().logLoss());
  }

  private static void assertNoNeighbourBeats(
      Criterion criterion, ToDoubleFunction<Classifier> score) {
    Classifier best = Trainer.defaults().tune(criterion).fit(PIMA);
    Hyperparameters h = best.hyperparameters();
    for (int move = 0; move < 6; move++) {
      double[] values = {h.lengthScale(), h.variance(), h.bias()};
      values[move / 2] *= move % 2 == 0 ? 1.2 : 1 / 1.2;
      Classifier neighbour =
          Trainer.defaults().lengthScale(values[0]).variance(values[1]).bias(values[2]).fit(PIMA);
      assertThat(score.applyAsDouble(neighbour)).isLessThan(score.applyAsDouble(best) + 2e-3);
    }
  }

  /** Csató et al., NIPS 12, table 1, as recomputed independently. */
  @ParameterizedTest
  @CsvSource({"NAIVE, 110.82", "ENSEMBLE, 100.56"})
  void findsThePublishedFreeEnergyMinima(Method method, double freeEnergy) {
    Classifier model =
        Trainer.defaults()
            .method(method)
            .ard(true)
            .bias(0)
            .tuneNoise()
            .tune(Criterion.PLAIN_EVIDENCE)
            .fit(PIMA);
    assertThat(-model.logEvidence()).isCloseTo(freeEnergy, within(0.02));
    assertThat(model.hyperparameters().of(Parameter.VARIANCE, 0))
        .allMatch(h -> h.value() == 1 && h.status() == Status.FIXED);
  }

  @Test
  void aValueThatRunsOffEndsAtItsBoundAndIsReported() {
    double[][] x = Samples.column(Vectors.of(40, i -> i - 19.5));
    int[] y = Arrays.stream(x).mapToInt(row -> row[0] > 0 ? 1 : 0).toArray();
    Trainer trainer = Trainer.defaults().kernel("perceptron").lengthScale(1).bias(0);
    Classifier plain = trainer.tune(Criterion.PLAIN_EVIDENCE).fit(x, y);
    assertThat(plain.hyperparameters().of(Parameter.VARIANCE, 0).get(0).status())
        .isEqualTo(Status.AT_UPPER_BOUND);
    assertThat(plain.warnings()).singleElement().asString().contains("bound", "variance");
    assertThat(trainer.fit(x, y).warnings()).isEmpty();
  }

  @Test
  void escapesThePlateauWhenTheRuleIsFinerThanTheStart() {
    double[][] x = Samples.column(Vectors.of(200, i -> i + 0.5 * Math.sin(i)));
    int[] y = Arrays.stream(x).mapToInt(row -> Math.sin(row[0] / 3) > 0 ? 1 : 0).toArray();
    for (Criterion criterion : new Criterion[] {Criterion.EVIDENCE, Criterion.PLAIN_EVIDENCE}) {
      assertThat(Trainer.defaults().tune(criterion).fit(x, y).leaveOneOut().errorRate())
          .isLessThan(0.15);
    }
  }

  @Test
  void findsThePlantedShareOfWrongLabels() {
    double[][] x = Samples.gaussianRows(400, 2, 1);
    Classifier model = Trainer.defaults().tuneFlip().fit(x, Samples.labels(x, 0.1, 2));
    assertThat(model.hyperparameters().flip()).isCloseTo(0.1, within(0.04));
  }

  @Test
  void whatIsNotGivenHasItsDefaultWithoutTuning() {
    Hyperparameters h = Trainer.defaults().tune(Criterion.NONE).fit(PIMA).hyperparameters();
    assertThat(h.all())
        .extracting(Hyperparameter::value)
        .containsExactly(Math.sqrt(7), 1.0, 0.0, 1.0, 0.0);
    assertThat(h.all()).allMatch(one -> one.status() == Status.FIXED);
    assertThatThrownBy(() -> Trainer.defaults().tune(Criterion.NONE).tuneFlip().fit(PIMA))
        .hasMessageContainingAll("--flip auto", "--tune none");
  }
}
