package io.cavity.model;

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
import io.cavity.explain.Effect;
import io.cavity.explain.Explainer;
import io.cavity.explain.Explanation;
import io.cavity.inference.Method;
import io.cavity.io.Json;
import io.cavity.model.number.NumberMetric;
import io.cavity.numerics.Vectors;
import io.cavity.pages.Shown;
import io.cavity.parameter.Parameter;
import io.cavity.query.Labelling;
import io.cavity.query.Query;
import io.cavity.query.Rule;
import io.cavity.table.Scaling;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.table.encoding.LabelKind;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What can be done with a regressor, beside the closed forms of textbook regression. */
class RegressorTest {
  private static final int ROWS = 24;
  private static final double[] X = Vectors.of(ROWS, i -> (7 * i % ROWS) * 0.9 - 10);
  private static final double[] Y =
      Vectors.of(ROWS, i -> 2 * Math.sin(X[i] / 2) + Math.cos(9 * i) / 3);
  private static final double NOISE = 0.1;
  private static final double NEW = 0.7;

  private static final Trainer TRAINER =
      Trainer.defaults()
          .schema(Schema.defaults().label("y").target(LabelKind.NUMBER))
          .link("gaussian")
          .noise(NOISE)
          .scale(Scaling.NONE)
          .bias(0)
          .tolerance(1e-9);
  private static final Trainer HELD = TRAINER.lengthScale(1).variance(2);
  private static final Table ALL = rows(0, ROWS);

  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE", "ONLINE"})
  void aSavedAndUpdatedModelHasTheTextbookPosterior(Method method, @TempDir Path folder) {
    Path file = folder.resolve("numbers.cavity");
    (method.isDense() ? HELD : HELD.basis(ROWS)).method(method).regressor(rows(0, 16)).save(file);

    Regressor model = Regressor.load(file).updateWithoutRetuning(rows(16, ROWS), Progress.NONE);

    double[] weights = weights(covariance(1, 2));
    double mean = Vectors.sum(ROWS, i -> kernel(X[i], NEW, 1, 2) * weights[i]);
    assertThat(model.predict(new double[][] {{NEW}}).predicted(0)).isCloseTo(mean, within(1e-6));
    assertThat(model.logEvidence()).isCloseTo(logEvidence(1, 2), within(1e-6));
    assertThat(model.selfAssessment().rows()).isEqualTo(ROWS);
    assertThatThrownBy(() -> Classifier.load(file)).hasMessageContaining("not a Classifier");
  }

  @Test
  void tuningFindsThePeakOfTheTextbookEvidence() {
    Regressor model = TRAINER.variance(2).tune(Criterion.PLAIN_EVIDENCE).regressor(ALL);

    double scale = model.hyperparameters().of(Parameter.LENGTH_SCALE, 0).get(0).value();
    assertThat(logEvidence(scale, 2))
        .isCloseTo(model.logEvidence(), within(1e-6))
        .isGreaterThan(Math.max(logEvidence(scale * 1.05, 2), logEvidence(scale / 1.05, 2)));
  }

  @Test
  void aFoldForEachRowGivesTheTextbookLeaveOneOutError() {
    Evaluation result = new CrossValidation(ROWS, 1).run(HELD, ALL);
    assertThat(result.value(NumberMetric.RMSE).orElseThrow())
        .isCloseTo(leaveOneOutRmse(1), within(1e-6));
    assertThat(firstRow(Shown.of(result)).get("loo").number())
        .isCloseTo(leaveOneOutRmse(1), within(1e-6));
  }

  @Test
  void scansAndComparisonsShowTheTextbookError() {
    Scan scan = new GridSearch(TRAINER, List.of(Method.TAP), List.of(2.0), List.of(2.0)).run(ALL);
    assertThat(firstRow(Shown.of(scan)).get("loo_rmse").number())
        .isCloseTo(leaveOneOutRmse(2), within(1e-6));
    Shown compared = Shown.of(Comparer.of(HELD).kernels("rbf").crossValidate(ALL, ROWS));
    assertThat(firstRow(compared).get("test_rmse").number())
        .isCloseTo(leaveOneOutRmse(1), within(1e-6));
  }

  @ParameterizedTest
  @EnumSource(Rule.class)
  void aQueryGoesFarFromTheLabels(Rule rule) {
    Table pool = Tables.of(new double[][] {{0}, {0.1}, {9}, {0.3}});
    Labelling state = Labelling.of(HELD, pool, List.of()).answer(0, "1");
    assertThat(state.next(Query.defaults().rule(rule)).rows()).containsExactly(2);
  }

  @Test
  void moreRowsAreSeenAndForecastToHelp() {
    Trainer smooth = HELD.lengthScale(2);
    List<Strategy> all = List.of(Strategy.values());
    Curves curves =
        new LearningCurve(List.of(3, 14), 3, all, Rule.UNCERTAINTY, OptionalInt.empty())
            .run(smooth, ALL);
    for (Strategy strategy : all) {
      assertThat(curves.of(strategy).get(1).error().mean())
          .isLessThan(curves.of(strategy).get(0).error().mean());
    }
    assertThat(Shown.of(curves).csv()).startsWith("strategy,labels,rmse,");
    List<Forecast.Point> points = Forecaster.defaults().run(smooth, ALL).points();
    assertThat(points.get(0).ratio()).isLessThan(1).isGreaterThan(points.get(1).ratio());
  }

  /** Of a sum, each part has its own effect, and its value less its mean for a Shapley value. */
  @Test
  void reasonsAndEffectsAreThoseOfAKnownSum() {
    Random random = new Random(1);
    double[][] x = Vectors.rows(150, i -> Vectors.of(3, c -> 4 * random.nextDouble() - 2));
    List<DoubleUnaryOperator> parts = List.of(a -> 30 * a, b -> 10 * b * b, c -> 0);
    double[] means =
        Vectors.of(3, c -> Vectors.mean(Vectors.of(150, i -> parts.get(c).applyAsDouble(x[i][c]))));
    double[] y =
        Vectors.of(
            150,
            i ->
                500
                    + Vectors.sum(3, c -> parts.get(c).applyAsDouble(x[i][c]))
                    + random.nextGaussian());
    Regressor model = Trainer.defaults().kernel("rbf").regressor(x, y);
    Explainer explainer = Explainer.of(model);
    double[][] rows = {{1, -1.5, 0.5}, {-1.2, 0.3, -1}};

    for (Explanation each : explainer.explain(Tables.of(rows))) {
      double[] found =
          each.contributions().stream().mapToDouble(Explanation.Contribution::amount).toArray();
      assertThat(found)
          .containsExactly(
              Vectors.of(3, c -> parts.get(c).applyAsDouble(rows[each.row()][c]) - means[c]),
              within(1.0));
      assertThat(each.base() + Vectors.sum(3, c -> found[c]))
          .isCloseTo(model.predict(rows).predicted(each.row()), within(1e-8));
    }
    List<Effect> effects = explainer.effects();
    for (int c = 0; c < 3; c++) {
      DoubleUnaryOperator part = parts.get(c);
      ToDoubleFunction<Effect.Point> rest =
          point -> point.mean() - part.applyAsDouble(point.quantity().orElseThrow());
      List<Effect.Point> points = effects.get(c).points();
      double level = points.stream().mapToDouble(rest).average().orElseThrow();
      for (Effect.Point point : points) {
        assertThat(rest.applyAsDouble(point)).isCloseTo(level, within(1.0));
        assertThat(point.high() - point.low()).isBetween(0.2, 3.0);
      }
    }
  }

  private static Json firstRow(Shown shown) {
    return shown.page().json().get("rows").items().get(0);
  }

  /** A row's residual is a_i/P_ii, with P = (K + v I)⁻¹ and a = P y. */
  private static double leaveOneOutRmse(double scale) {
    CholeskyDecomposition c = covariance(scale, 2);
    double[] a = weights(c);
    return Math.sqrt(
        Vectors.sum(ROWS, i -> Math.pow(a[i] / c.getSolver().getInverse().getEntry(i, i), 2))
            / ROWS);
  }

  private static Table rows(int from, int to) {
    return Tables.of(Vectors.rows(to - from, i -> new double[] {X[from + i]}))
        .withColumn("y", IntStream.range(from, to).mapToObj(i -> Double.toString(Y[i])).toList());
  }

  private static double kernel(double x, double other, double scale, double variance) {
    return variance * Math.exp(-Math.pow((x - other) / scale, 2) / 2);
  }

  /** K + v I. */
  private static CholeskyDecomposition covariance(double scale, double variance) {
    double[][] k =
        Vectors.rows(
            ROWS,
            i -> Vectors.of(ROWS, j -> kernel(X[i], X[j], scale, variance) + (i == j ? NOISE : 0)));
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
