package io.cavity.model.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.quantity.Gauge;
import io.cavity.likelihood.quantity.KaplanMeier;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimeScoresTest {
  private static Outcome row(double time, boolean isEvent, double weight) {
    return new Outcome(time, isEvent ? time : Double.POSITIVE_INFINITY, weight);
  }

  /** Log-normal times about these fields, censored at random, and rounded up to the step. */
  private static List<Outcome> rows(double[] fields, double step, Random random) {
    List<Outcome> rows = new ArrayList<>();
    for (double field : fields) {
      double time = Math.ceil(Math.exp(field + 0.7 * random.nextGaussian()) / step) * step;
      double end = Math.ceil(4 * random.nextDouble() / step) * step;
      rows.add(row(Math.min(time, end), time <= end, 1 + random.nextInt(3)));
    }
    return rows;
  }

  /** The 6-MP arm of Freireich and others (1963), as every textbook works it. */
  @Test
  void kaplanMeierIsTheTextbooks() {
    List<Outcome> rows =
        IntStream.of(
                6, 6, 6, -6, 7, -9, 10, -10, -11, 13, 16, -17, -19, -20, 22, 23, -25, -32, -32, -34,
                -35)
            .mapToObj(weeks -> row(Math.abs(weeks), weeks > 0, 1))
            .toList();
    KaplanMeier curve = KaplanMeier.of(rows);
    assertThat(curve.times()).containsExactly(6, 7, 10, 13, 16, 22, 23);
    assertThat(curve.levels())
        .containsExactly(
            new double[] {0.857, 0.807, 0.753, 0.690, 0.627, 0.538, 0.448}, within(5e-4));
    assertThat(curve.before(6)).isEqualTo(1);
    assertThat(curve.quantile(0.5)).isEqualTo(23);
    assertThat(curve.quantile(0.6)).isInfinite();
    assertThat(KaplanMeier.ofCensoring(rows).after(6)).isCloseTo(17.0 / 18, within(1e-12));
  }

  @Test
  void concordanceCountsEveryPairWithTiesAndWeights() {
    Random random = new Random(1);
    double[] fields = Vectors.of(200, i -> Math.rint(3 * random.nextGaussian()) / 4 + 0.0);
    List<Outcome> rows = rows(fields, 0.25, random);
    double right = 0;
    double all = 0;
    for (int i = 0; i < fields.length; i++) {
      for (int j = 0; j < fields.length; j++) {
        Outcome first = rows.get(i);
        Outcome other = rows.get(j);
        if (first.high() <= other.low() && first.high() < other.high()) {
          double weight = first.weight() * other.weight();
          all += weight;
          right += weight * (1 + Math.signum(fields[j] - fields[i])) / 2;
        }
      }
    }
    assertThat(Pairs.among(rows, fields)).isEqualTo(new Pairs(right, all));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 0.1, 1})
  void theTableOfTotalsGivesNearlyTheSameConcordance(double step) {
    Random random = new Random(2);
    double[] fields = Vectors.of(3000, i -> 0.7 * random.nextGaussian());
    List<Outcome> rows = rows(fields, step, random);
    double[] edges = Followed.of(Gauge.NONE, rows).edges();
    double[] table = new double[Pairs.cells(edges)];
    for (int i = 0; i < fields.length; i++) {
      table[Pairs.cell(edges, rows.get(i), fields[i])] += rows.get(i).weight();
    }
    assertThat(Pairs.in(table).share().orElseThrow())
        .isCloseTo(Pairs.among(rows, fields).share().orElseThrow(), within(0.005));
  }

  /**
   * With the right weights, the Brier score of Kaplan–Meier's own S is S (1 − S), even with ties.
   */
  @ParameterizedTest
  @ValueSource(doubles = {1e-6, 0.5})
  void theWeightsMakeUpForCensoringExactly(double step) {
    List<Outcome> rows = rows(new double[200], step, new Random(3));
    Followed cohort = Followed.of(Gauge.NONE, rows);
    double[] s = cohort.survival();
    double total =
        Vectors.sum(rows.size(), i -> rows.get(i).weight() * cohort.brier(rows.get(i), s));
    assertThat(total / Vectors.sum(rows.size(), i -> rows.get(i).weight()))
        .isCloseTo(Vectors.sum(3, k -> s[k] * (1 - s[k])) / 3, within(1e-12));
  }

  @Test
  void theGuessIsADistribution() {
    Followed cohort = Followed.of(Gauge.NONE, rows(new double[200], 1e-6, new Random(4)));
    double ended =
        Vectors.sum(3000, i -> 1e-3 * Math.exp(-cohort.loss(Outcome.at((i + 0.5) * 1e-3))));
    assertThat(ended + Math.exp(-cohort.loss(row(3, false, 1)))).isCloseTo(1, within(1e-3));
  }
}
