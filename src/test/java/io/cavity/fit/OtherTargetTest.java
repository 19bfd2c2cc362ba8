package io.cavity.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Progress;
import io.cavity.evaluation.Comparer;
import io.cavity.evaluation.CrossValidation;
import io.cavity.evaluation.Curves;
import io.cavity.evaluation.Evaluation;
import io.cavity.evaluation.Forecast;
import io.cavity.evaluation.Forecaster;
import io.cavity.evaluation.GridSearch;
import io.cavity.evaluation.LearningCurve;
import io.cavity.evaluation.Scan;
import io.cavity.evaluation.Strategy;
import io.cavity.file.ModelFile;
import io.cavity.inference.Method;
import io.cavity.io.Json;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.model.Drift;
import io.cavity.model.Models;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.option.Keys;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.pages.FitResult;
import io.cavity.pages.HeldOutRows;
import io.cavity.pages.Shown;
import io.cavity.parameter.Parameter;
import io.cavity.query.Labelling;
import io.cavity.query.Query;
import io.cavity.query.Rule;
import io.cavity.report.Page;
import io.cavity.table.Scaling;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.targets.Answers;
import io.cavity.tuning.Criterion;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fits, files, evaluation, queries and pages need no change for a target that is not classes. */
class OtherTargetTest {
  private static final int ROWS = 24;
  private static final double[] X = Vectors.of(ROWS, i -> (7 * i % ROWS) * 0.9 - 10);
  private static final double[] Y = Vectors.of(ROWS, i -> Math.rint(2 * Math.sin(X[i] / 2)));
  private static final double NEW = 0.7;

  private static final Trainer TRAINER =
      Trainer.defaults()
          .with(Models.TARGET, new Measurements())
          .scale(Scaling.NONE)
          .bias(0)
          .tolerance(1e-9);
  private static final Trainer HELD = TRAINER.lengthScale(1).variance(2);
  private static final Table ALL = rows(0, ROWS);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE", "ONLINE"})
  void aSavedAndUpdatedRegressionHasTheTextbookPosterior(Method method) {
    Path file = folder.resolve("numbers.cavity");
    Plan plan = plan(method).with(Options.LENGTH_SCALE, "1").with(Options.VARIANCE, "2");

    Plan roomy = method.isDense() ? plan : plan.with(Options.BASIS, ROWS);
    ModelFile.save(Fitting.fit(roomy, rows(0, 16), List.of()), file);
    Model first = ModelFile.read(file, Algebra.of(Backend.EJML, 1), new Measurements());

    Model model = Updating.update(first, rows(16, ROWS), Updating.Retuning.NEVER, Progress.NONE);

    double[] weights = weights(covariance(1, 2));
    double mean = Vectors.sum(ROWS, i -> kernel(X[i], NEW, 1, 2) * weights[i]);
    Answers answers =
        model.predict(Tables.of(new double[][] {{NEW}}), model.encoding().encoder()).answers();
    assertThat(answers.columns(OptionalDouble.empty()).get(0).cell().apply(0).number())
        .isCloseTo(mean, within(1e-6));
    assertThat(model.posterior().logEvidence()).isCloseTo(logEvidence(1, 2), within(1e-6));
    assertThat(model.selfAssessment().rows()).isEqualTo(ROWS);
  }

  @Test
  void tuningFindsThePeakOfTheTextbookEvidence() {
    Plan plan =
        plan(Method.TAP).with(Options.VARIANCE, "2").with(Options.TUNE, Criterion.PLAIN_EVIDENCE);

    Model model = Fitting.fit(plan, rows(0, ROWS), List.of());

    double scale = model.hyperparameters().of(Parameter.LENGTH_SCALE, 0).get(0).value();
    assertThat(logEvidence(scale, 2))
        .isCloseTo(model.posterior().logEvidence(), within(1e-6))
        .isGreaterThan(Math.max(logEvidence(scale * 1.05, 2), logEvidence(scale / 1.05, 2)));
  }

  @Test
  void aFoldForEachRowGivesTheTextbookLeaveOneOutError() throws IOException {
    Evaluation result = new CrossValidation(ROWS, 1).run(HELD, ALL);
    assertThat(result.value(MeasurementPanels.Rmse.RMSE).orElseThrow())
        .isCloseTo(leaveOneOutRmse(1), within(1e-6));
    Json row = Shown.of(result).page().json().get("rows").items().get(0);
    assertThat(row.get("loo").number()).isCloseTo(leaveOneOutRmse(1), within(1e-6));
    StringWriter csv = new StringWriter();
    HeldOutRows.of(result).write(csv);
    assertThat(csv.toString()).startsWith("row,label,mean,fold\n").hasLineCount(1 + ROWS);
  }

  @Test
  void scansAndComparisonsShowTheTargetsOwnError() {
    Scan scan =
        new GridSearch(TRAINER, List.of(Method.TAP), List.of(1.0, 2.0), List.of(2.0)).run(ALL);
    assertThat(Shown.of(scan).page().json().get("rows").items().get(1).get("loo_rmse").number())
        .isCloseTo(leaveOneOutRmse(2), within(1e-6));
    Page compared = Shown.of(Comparer.of(HELD).kernels("rbf").crossValidate(ALL, ROWS)).page();
    assertThat(compared.json().get("rows").items().get(0).get("test_rmse").number())
        .isCloseTo(leaveOneOutRmse(1), within(1e-6));
    assertThat(compared.html()).contains("Leave-one-out rmse");
    assertThatThrownBy(() -> Comparer.of(HELD).kernels("rbf").baselines(true).test(ALL, ALL))
        .hasMessageContaining("classes alone");
  }

  @Test
  void aFitAndAScoreHaveTheirPages() throws IOException {
    Model model = HELD.model(ALL);
    assertThat(FitResult.of(model).report(ALL).html()).contains("A regression for y");
    assertThat(Shown.of(model, model.test(ALL), Drift.of(model, ALL)).page().text())
        .contains("Drift");
    StringWriter csv = new StringWriter();
    HeldOutRows.of(model).write(csv);
    assertThat(csv.toString()).startsWith("row,label,mean,cavity_mean,");
  }

  @ParameterizedTest
  @EnumSource(Rule.class)
  void aQueryGoesFarFromTheLabels(Rule rule) {
    Table pool = Tables.of(new double[][] {{0}, {0.1}, {9}, {0.3}});
    Labelling state = Labelling.of(HELD.with(Options.LABEL, "y"), pool, List.of()).answer(0, "1");
    assertThat(state.next(Query.defaults().rule(rule)).rows()).containsExactly(2);
  }

  @Test
  void moreRowsAreSeenAndForecastToHelp() {
    Trainer smooth = HELD.lengthScale(2);
    Curves curves =
        new LearningCurve(
                List.of(3, 14),
                3,
                List.of(Strategy.values()),
                Rule.UNCERTAINTY,
                OptionalInt.empty())
            .run(smooth, ALL);
    for (Strategy strategy : Strategy.values()) {
      assertThat(curves.of(strategy).get(1).error().mean())
          .isLessThan(curves.of(strategy).get(0).error().mean());
    }
    assertThat(Shown.of(curves).csv()).startsWith("strategy,labels,rmse,");
    Forecast forecast = Forecaster.defaults().run(smooth, ALL);
    assertThat(forecast.points()).allMatch(point -> point.ratio() < 1);
    assertThat(Shown.of(forecast).page().text()).contains("24 rows");
  }

  /** A row's residual is a_i/P_ii, with P = (K + v I)⁻¹ and a = P y. */
  private static double leaveOneOutRmse(double scale) {
    CholeskyDecomposition c = covariance(scale, 2);
    double[] a = weights(c);
    return Math.sqrt(
        Vectors.sum(ROWS, i -> Math.pow(a[i] / c.getSolver().getInverse().getEntry(i, i), 2))
            / ROWS);
  }

  private static Plan plan(Method method) {
    return new Plan(Settings.NONE, new Measurements(), Progress.NONE)
        .with(Keys.METHOD, method)
        .with(Options.SCALE, Scaling.NONE)
        .with(Options.BIAS, "0")
        .with(Options.TOLERANCE, 1e-9);
  }

  private static Table rows(int from, int to) {
    return Tables.of(Vectors.rows(to - from, i -> new double[] {X[from + i]}))
        .withColumn(
            "y", IntStream.range(from, to).mapToObj(i -> Integer.toString((int) Y[i])).toList());
  }

  private static double kernel(double x, double other, double scale, double variance) {
    return variance * Math.exp(-Math.pow((x - other) / scale, 2) / 2);
  }

  /** K + v I. */
  private static CholeskyDecomposition covariance(double scale, double variance) {
    double[][] k =
        Vectors.rows(
            ROWS,
            i ->
                Vectors.of(
                    ROWS,
                    j -> kernel(X[i], X[j], scale, variance) + (i == j ? Measurements.NOISE : 0)));
    return new CholeskyDecomposition(MatrixUtils.createRealMatrix(k));
  }

  private static double[] weights(CholeskyDecomposition covariance) {
    return covariance.getSolver().solve(MatrixUtils.createRealVector(Y)).toArray();
  }

  private static double logEvidence(double scale, double variance) {
    CholeskyDecomposition c = covariance(scale, variance);
    return -(Vectors.dot(Y, weights(c))
            + Math.log(c.getDeterminant())
            + ROWS * Math.log(2 * Math.PI))
        / 2;
  }
}
