package io.cavity.model;

import static io.cavity.Samples.PLAIN;
import static io.cavity.Samples.dataset;
import static io.cavity.Samples.gaussianRows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.likelihood.Signs;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.tuning.Criterion;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntervalTest {
  private static final Trainer TRUE_PRIOR = PLAIN.variance(2).bias(0).tolerance(1e-4);

  /** A draw from the rbf prior, by random Fourier features. */
  private static double[] field(double[][] rows, Random random) {
    double[] field = new double[rows.length];
    for (int wave = 0; wave < 200; wave++) {
      double[] direction = Vectors.of(rows[0].length, c -> random.nextGaussian());
      double phase = random.nextDouble(2 * Math.PI);
      double height = random.nextGaussian() * Math.sqrt(2 * 2.0 / 200);
      Arrays.setAll(
          field, i -> field[i] + height * Math.cos(Vectors.dot(direction, rows[i]) + phase));
    }
    return field;
  }

  /**
   * Of more than two classes, the truth is the chance that each one's field is the highest after
   * noise.
   */
  @ParameterizedTest
  @CsvSource({"2, 0.9, 0.02", "2, 0.5, 0.03", "3, 0.9, 0.04", "5, 0.9, 0.05"})
  void onDataFromTheModelTheyCoverAsOftenAsTheyClaim(int classes, double level, double slack) {
    Random random = new Random(classes);
    DoubleSummaryStatistics covered = new DoubleSummaryStatistics();
    for (int draw = 0; draw < 120 / classes; draw++) {
      double[][] rows = gaussianRows(200, 2, random.nextLong());
      double[][] fields = Vectors.rows(Signs.fieldsFor(classes), k -> field(rows, random));
      double[][] truth =
          Vectors.rows(
              rows.length,
              i ->
                  classes == 2
                      ? new double[] {Normal.cdf(-fields[0][i]), Normal.cdf(fields[0][i])}
                      : highest(Vectors.of(classes, k -> fields[k][i])));
      int[] labels = IntStream.range(0, 140).map(i -> draw(truth[i], random)).toArray();
      Classifier model = TRUE_PRIOR.fit(Arrays.copyOf(rows, 140), labels);
      Predictions found = model.predict(rows);
      for (int i = 140; i < rows.length; i++) {
        for (String name : model.classes()) {
          Interval interval = found.interval(i, name, level);
          double p = truth[i][Integer.parseInt(name)];
          assertThat(found.probability(i, name)).isBetween(interval.low(), interval.high());
          covered.accept(interval.low() <= p && p <= interval.high() ? 1 : 0);
        }
      }
    }
    assertThat(covered.getAverage()).isCloseTo(level, within(slack));
  }

  private static double[] highest(double[] fields) {
    return Vectors.shares(
        Vectors.of(
            fields.length,
            k ->
                Vectors.sum(
                    41,
                    step -> {
                      double noise = (step - 20) / 3.0;
                      return Normal.density(noise)
                          * Math.exp(
                              Vectors.sum(
                                  fields.length,
                                  j -> j == k ? 0 : Normal.logCdf(fields[k] + noise - fields[j])));
                    })));
  }

  private static int draw(double[] shares, Random random) {
    int k = 0;
    for (double lot = random.nextDouble(); k < shares.length - 1 && lot > shares[k]; k++) {
      lot -= shares[k];
    }
    return k;
  }

  @Test
  void ofTwoClassesTheyAreTheFieldsQuantiles() {
    Table test = dataset("pima-test");
    Predictions found =
        Trainer.defaults()
            .lengthScale(3)
            .variance(2)
            .tune(Criterion.NONE)
            .fit(dataset("pima-train"))
            .predict(test);

    for (int row = 0; row < found.size(); row++) {
      double reach = 1.6448536269514722 * Math.sqrt(found.fieldVariance(row));
      assertThat(found.interval(row, "Yes", 0.9).low())
          .isCloseTo(Normal.cdf(found.fieldMean(row) - reach), within(1e-12));
      assertThat(found.interval(row, "No", 0.9).low())
          .isCloseTo(Normal.cdf(-found.fieldMean(row) - reach), within(1e-12));
    }
  }
}
