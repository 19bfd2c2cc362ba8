package io.cavity.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Samples;
import io.cavity.inference.Method;
import io.cavity.model.number.Errors;
import io.cavity.model.number.Estimates;
import io.cavity.numerics.Vectors;
import io.cavity.option.Keys;
import io.cavity.table.Scaling;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.apache.commons.numbers.gamma.LogGamma;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every method under each link of a number, against closed forms, integrals and known rules. */
class NumberMethodsTest {
  private static final double NOISE = 0.25;
  private static final double NEW = 0.7;
  private static final Trainer DEFAULT = Trainer.defaults().threads(1);

  /** K = 2 exp(−(x − x′)²/2), in the target's units. */
  private static final Trainer HELD =
      DEFAULT.scale(Scaling.NONE).tune(Criterion.NONE).lengthScale(1).variance(2).tolerance(1e-8);

  private static double[] kernel(double[] x, double z) {
    return Vectors.of(x.length, i -> 2 * Math.exp(-Math.pow(x[i] - z, 2) / 2));
  }

  /** (K + vI)⁻¹. */
  private static double[][] inverse(double[] x, double noise) {
    DMatrixRMaj matrix = new DMatrixRMaj(Vectors.rows(x.length, i -> kernel(x, x[i])));
    CommonOps_DDRM.addEquals(matrix, noise, CommonOps_DDRM.identity(x.length));
    CommonOps_DDRM.invert(matrix);
    return matrix.get2DData();
  }

  private static double[] times(double[][] matrix, double[] vector) {
    return Vectors.of(matrix.length, i -> Vectors.dot(matrix[i], vector));
  }

  /** The logarithm of a Gaussian's density at its peak. */
  private static double peak(double[][] inverse) {
    return (Math.log(CommonOps_DDRM.det(new DMatrixRMaj(inverse)))
            - inverse.length * Math.log(2 * Math.PI))
        / 2;
  }

  private static Trainer by(Method method, Trainer trainer, int samples) {
    return method.samples() ? trainer.method(method).samples(samples) : trainer.method(method);
  }

  private static Table table(double[] x, DoubleUnaryOperator label) {
    double[] y = Vectors.of(x.length, i -> label.applyAsDouble(x[i]));
    return Samples.with(Tables.of(Samples.column(x)), "y", i -> y[i]);
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "LAPLACE", "ENSEMBLE", "SPARSE", "ONLINE", "EXACT"})
  void gaussianNoiseGivesTheClosedForm(Method method) {
    double[] x = {-2, -1.2, -0.5, 0, 0.4, 1, 1.7, 2.5};
    double[] y = {-0.9, -0.45, -0.23, 0.81, 1.5, 0.62, 0.04, 1.93};
    double[][] inverse = inverse(x, NOISE);
    double[] a = times(inverse, y);
    double[] k = kernel(x, NEW);

    Regressor model =
        by(method, HELD.link("gaussian").noise(NOISE), 10_000).regressor(Samples.column(x), y);
    Estimates said = model.predict(Samples.column(NEW));
    double error = method.samples() ? 4 * said.samplingError(0).orElseThrow() : 1e-7;
    assertThat(error).isLessThan(0.02);
    assertThat(model.logEvidence()).isCloseTo(peak(inverse) - Vectors.dot(a, y) / 2, within(1e-7));
    assertThat(said.fieldMean(0)).isCloseTo(Vectors.dot(k, a), within(error));
    assertThat(said.fieldVariance(0))
        .isCloseTo(2 - Vectors.dot(k, times(inverse, k)), within(error));
    if (!method.streams()) {
      Estimates left = model.leaveOneOut().predictions();
      for (int i = 0; i < x.length; i++) {
        assertThat(left.predicted(i)).isCloseTo(y[i] - a[i] / inverse[i][i], within(1e-7));
        assertThat(left.deviation(i)).isCloseTo(1 / Math.sqrt(inverse[i][i]), within(1e-7));
      }
    }
  }

  /** From 400 rows, tuning works in single precision for as long as the sites allow it. */
  @ParameterizedTest
  @Tag("slow")
  @EnumSource(names = {"TAP", "SPARSE"})
  void aLongTableWithoutNoiseIsLearntAlmostExactly(Method method) {
    Random random = new Random(0);
    double[][] x = Vectors.rows(1500, i -> random.doubles(2, -1, 1).toArray());
    Trainer trainer = Trainer.defaults().method(method).with(Keys.VALIDATES, false);
    Regressor model = trainer.regressor(x, Vectors.of(x.length, i -> x[i][0] * x[i][1]));
    assertThat(model.predict(new double[][] {{0.5, 0.5}}).predicted(0))
        .isCloseTo(0.25, within(1e-4));
  }

  /** The default tolerance is met by rounds, and a tighter one by sweeps. */
  @Test
  void aSparseFitUnderStudentsNoiseIgnoresATenthOfWildRows() {
    Random random = new Random(4);
    double[] x = random.doubles(3000, -2, 2).toArray();
    Table table =
        table(x, at -> Math.sin(at) + (random.nextInt(10) == 0 ? 3 : 0.01) * random.nextGaussian());
    Trainer trainer = HELD.method(Method.SPARSE).basis(20).link("student").noise(1e-4);
    Regressor rounds = trainer.tolerance(1e-4).regressor(table);
    assertThat(rounds.predict(Samples.column(NEW)).predicted(0))
        .isCloseTo(Math.sin(NEW), within(3e-3));
    assertThat(trainer.tolerance(1e-6).regressor(table).logEvidence())
        .isCloseTo(rounds.logEvidence(), within(1e-3));
  }

  /**
   * The log evidence, and the field's mean and variance at a new row, by a grid over three rows.
   */
  private static double[] integrated(double[] x, double[] y, DoubleBinaryOperator logLikelihood) {
    double[][] p = inverse(x, 0);
    double[] w = times(p, kernel(x, NEW));
    double step = 0.2;
    double[] grid = Vectors.of(71, g -> step * (g - 35));
    double[][] terms =
        Vectors.rows(3, i -> Vectors.of(71, g -> logLikelihood.applyAsDouble(y[i], grid[g])));
    double[] sums = new double[3];
    for (int cell = 0; cell < 71 * 71 * 71; cell++) {
      int[] at = {cell % 71, cell / 71 % 71, cell / (71 * 71)};
      double[] h = {grid[at[0]], grid[at[1]], grid[at[2]]};
      double height = 0;
      for (int i = 0; i < 3; i++) {
        height += terms[i][at[i]] - h[i] * Vectors.dot(p[i], h) / 2;
      }
      double mass = Math.exp(height);
      double mean = Vectors.dot(w, h);
      sums[0] += mass;
      sums[1] += mass * mean;
      sums[2] += mass * mean * mean;
    }
    double mean = sums[1] / sums[0];
    return new double[] {
      peak(p) + Math.log(sums[0] * step * step * step),
      mean,
      2 - Vectors.dot(w, kernel(x, NEW)) + sums[2] / sums[0] - mean * mean
    };
  }

  private static double[] figures(Regressor model) {
    Estimates said = model.predict(Samples.column(NEW));
    return new double[] {model.logEvidence(), said.fieldMean(0), said.fieldVariance(0)};
  }

  @ParameterizedTest
  @ValueSource(strings = {"student", "poisson"})
  void samplingGivesTheIntegralAndTapComesNearest(String link) {
    boolean isCount = link.equals("poisson");
    double[] x = {-0.8, 0.2, 1.3};
    double[] y = isCount ? new double[] {0, 4, 1} : new double[] {-0.4, 0.3, 2.1};
    double[] truth =
        integrated(
            x,
            y,
            isCount
                ? (count, h) -> count * h - Math.exp(h) - LogGamma.value(count + 1)
                : (value, h) -> Math.log(0.75) - 2.5 * Math.log1p((value - h) * (value - h)));
    Trainer trainer = isCount ? HELD.link(link) : HELD.link(link).noise(NOISE); // ν = 4
    Function<Method, double[]> found =
        method -> figures(by(method, trainer, 40_000).regressor(Samples.column(x), y));

    assertThat(found.apply(Method.EXACT)).containsExactly(truth, within(0.01));
    double[] tap = found.apply(Method.TAP);
    assertThat(tap).containsExactly(truth, within(0.02));
    for (Method rougher : List.of(Method.LAPLACE, Method.NAIVE)) {
      assertThat(Vectors.maxAbs(Vectors.minus(found.apply(rougher), truth)))
          .isGreaterThan(3 * Vectors.maxAbs(Vectors.minus(tap, truth)));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"interval", "gaussian", "student", "poisson"})
  void aSavedModelOfAnyMethodAnswersAsBefore(String link, @TempDir Path folder) {
    Random random = new Random(1);
    double[] x = random.doubles(16, -2, 2).toArray();
    Table rows = table(x, at -> poisson(8 * Math.exp(Math.sin(2 * at)), random));
    Path file = folder.resolve("m.cavity");
    for (Method method : Method.values()) {
      Regressor model = by(method, DEFAULT.kernel("rbf").link(link), 2000).regressor(rows);
      model.save(file);
      Regressor again = Regressor.load(file);
      assertThat(figures(again)).as("%s", method).containsExactly(figures(model), within(1e-9));
      assertThat(again.test(rows).crps()).isCloseTo(model.test(rows).crps(), within(1e-9));
      assertThat(again.selfAssessment().logLoss())
          .isCloseTo(model.selfAssessment().logLoss(), within(1e-9));
    }
  }

  @ParameterizedTest
  @CsvSource({"TAP, 1000", "SPARSE, 3", "ONLINE, 50", "LAPLACE, 50"})
  void studentIgnoresGrossOutliersAmongRepeatedRows(Method method, double shift) {
    Random random = new Random(2);
    double[] x = Vectors.of(100, i -> i % 11 - 5);
    Table rows =
        table(
            x,
            at ->
                Math.sin(at) + 0.1 * random.nextGaussian() + (random.nextInt(10) == 0 ? shift : 0));
    Regressor model = DEFAULT.link("student").method(method).regressor(rows);
    assertThat(model.test(table(Arrays.copyOf(x, 11), Math::sin)).rmse()).isLessThan(0.07);
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE", "ONLINE"})
  void poissonFindsRareRates(Method method) {
    Random random = new Random(3);
    DoubleUnaryOperator rate = at -> Math.exp(at - 2.5);
    Table rows =
        table(random.doubles(200, -2, 2).toArray(), at -> poisson(rate.applyAsDouble(at), random));
    Estimates said =
        DEFAULT
            .link("poisson")
            .kernel("rbf")
            .method(method)
            .regressor(rows)
            .predict(Samples.column(-1.5, 1.5));
    assertThat(said.predicted(0)).isBetween(0.002, 0.06); // truly 0.018
    assertThat(said.high(0, 0.8)).isZero();
    assertThat(said.predicted(1)).isCloseTo(rate.applyAsDouble(1.5), within(0.15));
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE", "ONLINE"})
  void poissonResolvesCountsInTheMillions(Method method) {
    Random random = new Random(4);
    DoubleUnaryOperator count = at -> poisson(3e6 * Math.exp(Math.sin(at)), random);
    Regressor model =
        DEFAULT
            .link("poisson")
            .kernel("rbf")
            .method(method)
            .regressor(table(random.doubles(60, -3, 3).toArray(), count));
    Errors errors = model.test(table(random.doubles(300, -2.5, 2.5).toArray(), count));
    assertThat(errors.rmse()).isLessThan(2500); // the counts' own is 2,000
    assertThat(errors.coverage()).isBetween(0.84, 0.96);
    assertThat(model.predict(Samples.column(1e6)).predicted(0)).isBetween(1e5, 2e7);
  }

  /** A draw, which is normal at a high rate. */
  private static double poisson(double rate, Random random) {
    if (rate > 1000) {
      return Math.rint(rate + Math.sqrt(rate) * random.nextGaussian());
    }
    int count = 0;
    for (double time = random.nextExponential(); time < rate; time += random.nextExponential()) {
      count++;
    }
    return count;
  }
}
