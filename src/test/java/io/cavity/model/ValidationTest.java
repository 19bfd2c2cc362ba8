package io.cavity.model;

import static io.cavity.Samples.dataset;
import static io.cavity.Samples.gaussianRows;
import static io.cavity.Samples.reopened;
import static io.cavity.Samples.shuffled;
import static io.cavity.Samples.slice;
import static io.cavity.Samples.where;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.fit.TrainingSet;
import io.cavity.inference.Fields;
import io.cavity.numerics.Vectors;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.Thirds;
import io.cavity.tuning.Validation;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.stat.descriptive.moment.StandardDeviation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Held-out figures at values that the rows had no say in. */
class ValidationTest {
  private static final Table PIMA = slice(dataset("pima-train"), 0, 90);
  private static final Trainer TRAINER = Trainer.defaults().tolerance(1e-8);
  private static final Classifier MODEL = TRAINER.fit(PIMA);

  @TempDir Path directory;

  private static double[] means(Assessment scores) {
    return scores.predictions().fields().get(0).means();
  }

  private static List<Validation.Part> parts(Classifier model) {
    return model.hyperparameters().validation().map(Validation::parts).orElse(List.of());
  }

  /** Labels are coin tosses, so nothing can beat ln 2 on new rows. */
  @Test
  void noiseIsNotSoldAsSignal() {
    List<Classifier> models =
        IntStream.range(0, 8)
            .mapToObj(
                seed ->
                    Trainer.defaults()
                        .fit(with(Tables.of(gaussianRows(60, 20, seed)), "y", row -> row % 2)))
            .toList();

    double honest = Vectors.sum(8, k -> models.get(k).leaveOneOut().logLoss()) / 8;
    double flattered = Vectors.sum(8, k -> models.get(k).leaveOneOutAtTunedValues().logLoss()) / 8;
    assertThat(honest).isGreaterThan(Math.log(2)).isGreaterThan(flattered);
  }

  @Test
  void eachRowHasItsCavityAtTheValuesOfOnePart() {
    int[] found = new int[PIMA.rowCount()];
    for (Validation.Part part : parts(MODEL)) {
      Hyperparameters values = MODEL.hyperparameters().without(part, MODEL.model().columns());
      double[] cavities = means(TRAINER.hold(values).fit(PIMA).leaveOneOut());
      int[] rows =
          IntStream.range(0, found.length)
              .filter(i -> Math.abs(cavities[i] - means(MODEL.leaveOneOut())[i]) < 1e-6)
              .toArray();

      assertThat(rows).hasSize(30);
      Arrays.stream(rows).forEach(i -> found[i]++);
    }
    assertThat(found).containsOnly(1);
  }

  /** Under ARD a fit to two parts, in the same encoding, is the very search for the third. */
  @Test
  void aPartsValuesComeFromTheOtherRowsAlone() {
    Trainer plain = TRAINER.kernel("rbf").ard(true);
    TrainingSet data = plain.encode(PIMA);
    int[] dealt = Thirds.of(data.observations(), MODEL.model().columns());
    Table others = where(PIMA, row -> dealt[row] != 0);
    Classifier whole = plain.fit(PIMA);

    Classifier alone = plain.fit(others, whole.encoding());

    double[] expected =
        alone.hyperparameters().all().stream().mapToDouble(Hyperparameter::value).toArray();
    assertThat(parts(whole))
        .anySatisfy(
            part ->
                assertThat(part.values().stream().mapToDouble(Hyperparameter::value).toArray())
                    .containsExactly(expected, within(1e-9)));
  }

  @Test
  void refitsAreAtTheValuesOfEachRowsPartToo() {
    double honest = MODEL.leaveOneOut().logLoss();
    double flattery = honest - MODEL.leaveOneOutAtTunedValues().logLoss();

    assertThat(flattery).isPositive();
    assertThat(MODEL.exactLeaveOneOut().logLoss()).isCloseTo(honest, within(flattery / 4));
  }

  @Test
  void twoClassesHaveTheCalibrationWithTheLeastPenalisedLoss() {
    Fields fields = MODEL.leaveOneOut().predictions().fields().get(0);
    NormalDistribution normal = new NormalDistribution();
    DoubleUnaryOperator cost =
        c ->
            10 * Math.pow(Math.log(c), 2)
                + Vectors.sum(
                    fields.count(),
                    i -> {
                      double p =
                          normal.cumulativeProbability(
                              (2 * MODEL.leaveOneOut().truth(i) - 1)
                                  * fields.means()[i]
                                  / Math.sqrt(1 + fields.variances()[i]));
                      return Math.log1p(Math.pow((1 - p) / p, c));
                    });
    double c = MODEL.calibration();

    assertThat(cost.applyAsDouble(c))
        .isCloseTo(90 * MODEL.leaveOneOut().logLoss() + 10 * Math.pow(Math.log(c), 2), within(1e-8))
        .isLessThan(Math.min(cost.applyAsDouble(c * 1.001), cost.applyAsDouble(c / 1.001)));
  }

  @Test
  void plainKernelsKeepThePapersEstimate() {
    Classifier plain = TRAINER.kernel("rbf").fit(PIMA);

    assertThat(plain.hyperparameters().validation()).isEmpty();
    assertThat(plain.calibration()).isEqualTo(1);
    assertThat(plain.leaveOneOutAtTunedValues().logLoss()).isEqualTo(plain.leaveOneOut().logLoss());
  }

  @Test
  void aSavedModelKeepsBothFiguresAndItsParts() {
    Classifier opened = reopened(MODEL, directory);

    assertThat(means(opened.leaveOneOut())).containsExactly(means(MODEL.leaveOneOut()));
    assertThat(opened.leaveOneOutAtTunedValues().logLoss())
        .isEqualTo(MODEL.leaveOneOutAtTunedValues().logLoss());
    assertThat(parts(opened)).isEqualTo(parts(MODEL)).hasSize(3);
  }

  /** Tuning never saw the new rows, so the model's own values are honest for them. */
  @Test
  void anUpdateKeepsOldRowsAtTheirParts() {
    Classifier updated = reopened(MODEL, directory).update(slice(dataset("pima-train"), 90, 100));
    double[] honest = means(updated.leaveOneOut());
    double[] own = means(updated.leaveOneOutAtTunedValues());

    assertThat(IntStream.range(0, 100).filter(i -> honest[i] == own[i]))
        .containsExactlyElementsOf(IntStream.range(90, 100).boxed().toList());
  }

  @Test
  void neitherOrderNorThreadsMatter() {
    assertThat(TRAINER.fit(shuffled(PIMA, 1)).leaveOneOut().logLoss())
        .isCloseTo(MODEL.leaveOneOut().logLoss(), within(1e-6));
    assertThat(means(TRAINER.threads(1).fit(PIMA).leaveOneOut()))
        .containsExactly(means(TRAINER.threads(3).fit(PIMA).leaveOneOut()));
  }

  @Test
  void theStandardErrorIsThatOfTheRowsLossesAndOfTheTuning() {
    Assessment scores = MODEL.leaveOneOut();
    double gap = scores.logLoss() - MODEL.leaveOneOutAtTunedValues().logLoss();
    double deviation = new StandardDeviation().evaluate(Vectors.of(90, scores::logLoss));
    Classifier sparse = TRAINER.kernel("rbf").basis(10).fit(PIMA);

    assertThat(scores.logLossError().orElseThrow())
        .isCloseTo(Math.hypot(deviation / Math.sqrt(90), gap / 2), within(1e-12));
    assertThat(reopened(sparse, directory).leaveOneOut().logLossError())
        .isEqualTo(sparse.leaveOneOut().logLossError())
        .isPresent();
  }

  @Test
  void withGroupsItIsThatOfTheGroupsLosses() {
    Assessment scores =
        TRAINER
            .kernel("rbf")
            .schema(Schema.defaults().label("type").group("g"))
            .fit(with(PIMA, "g", row -> row / 3))
            .leaveOneOut();
    double[] losses = Vectors.of(30, g -> Vectors.sum(3, i -> scores.logLoss(3 * g + i)) / 3);

    assertThat(scores.logLossError().orElseThrow())
        .isCloseTo(new StandardDeviation().evaluate(losses) / Math.sqrt(30), within(1e-12));
  }
}
