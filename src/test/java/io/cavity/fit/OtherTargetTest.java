package io.cavity.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Progress;
import io.cavity.file.ModelFile;
import io.cavity.inference.Method;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.numerics.Vectors;
import io.cavity.option.Keys;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.parameter.Parameter;
import io.cavity.table.Scaling;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.targets.Answers;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fits, updates and files need no change for a target that is not classes. */
class OtherTargetTest {
  private static final int ROWS = 24;
  private static final double[] X = Vectors.of(ROWS, i -> (7 * i % ROWS) * 0.9 - 10);
  private static final double[] Y = Vectors.of(ROWS, i -> Math.rint(2 * Math.sin(X[i] / 2)));
  private static final double NEW = 0.7;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE", "ONLINE"})
  void aSavedAndUpdatedRegressionHasTheTextbookPosterior(Method method) {
    Path file = folder.resolve("numbers.cavity");
    Plan plan = plan(method).with(Options.LENGTH_SCALE, "1").with(Options.VARIANCE, "2");

    Plan roomy = method.isDense() ? plan : plan.with(Options.BASIS, ROWS);
    ModelFile.save(Fitting.fit(roomy, rows(0, 16), List.of()), file);
    Model first = ModelFile.read(file, Algebra.of(Backend.EJML, 1), new Measurements());

    Model model = Updating.update(first, rows(16, ROWS), Progress.NONE);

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
