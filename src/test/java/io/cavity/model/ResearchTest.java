package io.cavity.model;

import static io.cavity.Samples.PLAIN;
import static io.cavity.Samples.dataset;
import static io.cavity.Samples.gaussianRows;
import static io.cavity.Samples.generated;
import static io.cavity.Samples.labels;
import static io.cavity.Samples.reopened;
import static io.cavity.Samples.shuffled;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cavity.Progress;
import io.cavity.evaluation.GridSearch;
import io.cavity.evaluation.Scan;
import io.cavity.inference.Method;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sites, joint fields, and values by column and by term. */
class ResearchTest {
  private static final Trainer FIXED =
      Trainer.defaults().lengthScale(2).variance(3).tune(Criterion.NONE).tolerance(1e-9);
  private static final Table TABLE = generated(60, 3, 1);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"TAP", "NAIVE", "ENSEMBLE", "LAPLACE", "SPARSE"})
  void aCavityTimesItsSiteIsThePosterior(Method method) {
    Classifier model = reopened(FIXED.method(method).fit(TABLE), folder);
    RowSites sites = model.sites(TABLE).get(0);
    Predictions posterior = model.predict(TABLE);

    assertThat(sites.className()).isEqualTo("1");
    for (int i = 0; i < TABLE.rowCount(); i++) {
      double cavity = sites.cavityVariances()[i];
      assertThat(sites.cavityMeans()[i] + cavity * sites.forces()[i])
          .isCloseTo(posterior.fieldMean(i), within(1e-6));
      assertThat(1 / (1 / cavity + sites.precisions()[i]))
          .isCloseTo(posterior.fieldVariance(i), within(1e-6));
    }
  }

  @Test
  void aSavedSparseModelFindsTheCavitiesOfItsFit() {
    Classifier model = FIXED.basis(12).fit(TABLE);

    assertThat(reopened(model, folder).sites(TABLE).get(0).cavityMeans())
        .containsExactly(model.sites().get(0).cavityMeans(), within(1e-7));
    assertThatThrownBy(() -> reopened(model, folder).sites()).hasMessageContaining("sites(table)");
  }

  @Test
  void theJointCovarianceIsTheTextbooks() {
    double[][] x = gaussianRows(20, 2, 1);
    double[][] fresh = gaussianRows(4, 2, 2);
    Classifier model = PLAIN.fit(x, labels(x, 0.1, 3));
    BiFunction<double[][], double[][], RealMatrix> k =
        (a, b) ->
            MatrixUtils.createRealMatrix(
                Vectors.rows(
                    a.length,
                    i ->
                        Vectors.of(
                            b.length, j -> Math.exp(-Vectors.squaredDistance(a[i], b[j]) / 2))));
    RealMatrix r =
        MatrixUtils.inverse(
            k.apply(x, x)
                .add(
                    MatrixUtils.createRealDiagonalMatrix(
                        Arrays.stream(model.sites().get(0).precisions())
                            .map(tau -> 1 / tau)
                            .toArray())));
    RealMatrix expected =
        k.apply(fresh, fresh).subtract(k.apply(fresh, x).multiply(r).multiply(k.apply(x, fresh)));

    assertThat(Vectors.join(model.latent(Tables.of(fresh)).get(0).covariance()))
        .containsExactly(Vectors.join(expected.getData()), within(1e-10));
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE", "ONLINE"})
  void drawsHaveTheMomentsOfEachClassesField(Method method) {
    Table iris = dataset("iris");
    Table rows = iris.rows(new int[] {70, 70, 133});
    Classifier model = FIXED.method(method).fit(shuffled(iris, 1));
    Latent field = model.latent(rows).get(2);
    double[][] draws = field.draws(20_000, 1);
    Predictions marginal = model.predict(rows);

    assertThat(Vectors.mean(Vectors.of(draws.length, d -> draws[d][2])))
        .isCloseTo(marginal.fieldMean(2, field.className()), within(0.02));
    assertThat(Vectors.variance(Vectors.of(draws.length, d -> draws[d][2])))
        .isCloseTo(marginal.fieldVariance(2, "virginica"), withinPercentage(4));
    assertThat(
            Vectors.mean(
                Vectors.of(
                    draws.length,
                    d -> (draws[d][0] - field.means()[0]) * (draws[d][2] - field.means()[2]))))
        .isCloseTo(field.covariance()[0][2], within(0.01));
  }

  @Test
  void aLengthScaleByColumnIsThatColumnDivided() {
    double[][] x = gaussianRows(30, 2, 1);
    int[] y = labels(x, 0.1, 2);

    assertThat(PLAIN.lengthScale("x2", 4).fit(x, y).logEvidence())
        .isCloseTo(
            PLAIN.fit(Vectors.rows(30, i -> new double[] {x[i][0], x[i][1] / 4}), y).logEvidence(),
            within(1e-9));
  }

  @Test
  void aValueForOneColumnOrTermLeavesTheOthersToTuningAndOutlastsRetuning() {
    Classifier model =
        Trainer.defaults()
            .kernel("rbf+perceptron")
            .lengthScale("x2", 7)
            .varianceOfTerm(1, 0.1)
            .fit(TABLE);

    for (Classifier each :
        List.of(model, model.updateAndRetune(generated(10, 3, 5), Progress.NONE))) {
      assertThat(each.hyperparameters().all())
          .filteredOn(h -> h.owner().isTerm() && h.status() == Hyperparameter.Status.FIXED)
          .extracting(Hyperparameter::value)
          .containsExactly(7.0, 7.0, 0.1);
    }
  }

  @Test
  void aTermsLengthScaleIsHeldAlone() {
    assertThat(
            Trainer.defaults()
                .kernel("rbf+matern32")
                .lengthScaleOfTerm(1, 5)
                .fit(TABLE)
                .hyperparameters()
                .all())
        .filteredOn(h -> h.owner().isTerm() && h.status() == Hyperparameter.Status.FIXED)
        .extracting(Hyperparameter::value)
        .containsExactly(5.0);
  }

  @Test
  void tuningByErrorsFindsTheFewestOfAScan() {
    Trainer paper = Trainer.defaults().kernel("rbf").noise(0).bias(0);
    Classifier model = paper.tune(Criterion.LOO_ERRORS).fit(dataset("sonar-train"));

    Scan scan =
        new GridSearch(
                paper,
                List.of(Method.TAP),
                IntStream.range(0, 13).mapToObj(k -> 1.5 * Math.pow(1.2, k)).toList(),
                List.of(1.0))
            .run(dataset("sonar-train"));
    IntSummaryStatistics errors =
        scan.cells().stream()
            .mapToInt(cell -> (int) cell.result().orElseThrow().own().shownError().value())
            .summaryStatistics();

    assertThat(errors.getMax()).as("the length scale matters").isGreaterThan(errors.getMin() + 2);
    assertThat(model.leaveOneOut().errors()).isLessThanOrEqualTo(Math.min(22, errors.getMin()));
    assertThat(model.hyperparameters().lengthScale()).isBetween(2.5, 7.0);
    assertThat(model.exactLeaveOneOut().errors())
        .isCloseTo(model.leaveOneOut().errors(), within(1));
  }
}
