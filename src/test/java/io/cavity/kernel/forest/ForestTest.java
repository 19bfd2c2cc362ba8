package io.cavity.kernel.forest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Samples;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Gram;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.kernel.StatefulKernel;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The forest's kernels by themselves, on a quantity, a category, two values, and a sparse column
 * with gaps.
 */
class ForestTest {
  private static final Columns COLUMNS =
      new Columns(List.of("x", "kind", "yes", "sparse"), new int[] {1, 3, 1, 2}, Set.of("kind"));
  private static final Algebra ALGEBRA = Algebra.of(Backend.OPENBLAS, 2);
  private static final double[][] ROWS = rows(90);

  private static double[][] rows(int count) {
    Random random = new Random(5);
    double[][] rows = new double[count][7];
    for (double[] row : rows) {
      row[0] = Math.exp(random.nextGaussian());
      row[1 + random.nextInt(3)] = 1;
      row[4] = random.nextBoolean() ? -0.5 : 2;
      row[6] = random.nextInt(8) == 0 ? 1 : 0;
      row[5] = row[6] == 0 && random.nextInt(3) == 0 ? random.nextInt(9) - 2 : 0;
    }
    return rows;
  }

  private static List<Parameter> parameters(Kernel kernel) {
    return Covariance.parametersOf(kernel, Scales.of(COLUMNS, false));
  }

  /** At the typical values, with each logarithm moved. */
  private static Covariance at(Kernel kernel, IntToDoubleFunction move) {
    Map<String, double[]> byName = new HashMap<>();
    int first = 0;
    for (Parameter parameter : parameters(kernel)) {
      int offset = first;
      byName.put(
          parameter.name(),
          Vectors.of(
              parameter.size(),
              i -> Math.exp(parameter.axis().centre() + move.applyAsDouble(offset + i))));
      first += parameter.size();
    }
    return Covariance.of(KernelFormula.of(kernel), List.of(new Values(byName, COLUMNS)), 0);
  }

  private static Kernel fitted(String name) {
    return ((StatefulKernel) Kernels.named(name)).fittedTo(ROWS, COLUMNS);
  }

  private static double midRank(int number, double value) {
    return Vectors.sum(ROWS.length, i -> (1 + Math.signum(value - ROWS[i][number])) / 2)
        / ROWS.length;
  }

  @Test
  void untunedItDecaysWithTheDistanceInRanks() {
    Covariance forest = at(fitted("forest"), i -> 0);
    Values values = forest.terms().get(0).values();
    double total = 0;
    for (double[] x : ROWS) {
      for (double[] y : ROWS) {
        double distance = 1.5 * Math.abs(x[6] - y[6]) + (x[4] == y[4] ? 0 : 1.5);
        distance += Arrays.equals(x, 1, 4, y, 1, 4) ? 0 : 1.5;
        for (int number : new int[] {0, 5}) {
          distance += 3 * Math.abs(midRank(number, x[number]) - midRank(number, y[number]));
        }
        total += distance;
        assertThat(forest.between(forest.point(x), forest.point(y)))
            .isCloseTo(
                values.get("variance") * Math.exp(-distance / values.get("length_scale")),
                within(1e-12));
      }
    }
    assertThat(values.get("length_scale"))
        .isCloseTo(2 * total / (ROWS.length * ROWS.length), within(1e-10));
  }

  @ParameterizedTest
  @ValueSource(strings = {"forest", "auto"})
  void theMatrixAndItsSlopesAgreeWithSinglePairs(String name) {
    Kernel kernel = fitted(name);
    int count = parameters(kernel).stream().mapToInt(Parameter::size).sum();
    double[] moves = Vectors.times(0.7, Samples.gaussianRows(1, count, 6)[0]);
    double[] a = Samples.gaussianRows(1, ROWS.length, 7)[0];
    Covariance covariance = at(kernel, i -> moves[i]);
    try (Gram gram = new Gram(ALGEBRA, covariance, ROWS);
        Matrix k = gram.against(ROWS)) {
      assertThat(Vectors.dot(a, ALGEBRA.times(k, a)))
          .isCloseTo(2 * halfForm(covariance, a), within(1e-9));
      double[] slopes = gram.slopes((j, into) -> Arrays.setAll(into, i -> a[i] * a[j])).byValue();
      double[] differences =
          Vectors.of(
              count,
              p ->
                  (halfForm(at(kernel, i -> moves[i] + (i == p ? 1e-5 : 0)), a)
                          - halfForm(at(kernel, i -> moves[i] - (i == p ? 1e-5 : 0)), a))
                      / 2e-5);
      assertThat(Arrays.copyOf(slopes, count)).containsExactly(differences, within(1e-6));
    }
  }

  /** ½ aᵀK a. */
  private static double halfForm(Covariance covariance, double[] a) {
    List<Covariance.Point> points = Stream.of(ROWS).map(covariance::point).toList();
    return Vectors.sum(
            a.length,
            i ->
                a[i]
                    * Vectors.sum(
                        a.length, j -> a[j] * covariance.between(points.get(i), points.get(j))))
        / 2;
  }

  @Test
  void ranksAreLinearBetweenValuesAndConstantBeyond() {
    View view = View.of(new double[] {1, 2, 2, 6});
    assertThat(DoubleStream.of(-9, 1, 1.5, 2, 5, 6, 1e9).map(view::rank).toArray())
        .containsExactly(
            new double[] {0.125, 0.125, 0.3125, 0.5, 0.78125, 0.875, 0.875}, within(1e-15));
    assertThat(view.valueAt(0.78125)).isCloseTo(5, within(1e-14));
  }

  @Test
  void aLongColumnKeepsFewKnotsAndNearlyItsRanks() {
    double[] sorted = Vectors.of(50_000, i -> Math.exp(i / 2500.0));
    View view = View.of(sorted);
    assertThat(view.knots().length).isLessThan(1100);
    assertThat(
            Vectors.maxAbs(
                Vectors.of(sorted.length, i -> view.rank(sorted[i]) - (i + 0.5) / sorted.length)))
        .isLessThan(1e-4);
  }

  @Test
  void whiteningPartsTwoCloseColumns() {
    double[][] rows = Samples.gaussianRows(2000, 2, 8);
    Stream.of(rows).forEach(row -> row[1] = row[0] + row[1]);
    Columns columns = new Columns(List.of("a", "b"), new int[] {1, 1});
    Views views = Views.of(rows, columns);
    Whitening whitening = Whitening.of(rows, columns, views);
    List<double[]> white =
        Stream.of(rows)
            .map(
                row -> whitening.of(Vectors.of(2, c -> views.soft(c, 0, row[c])), new int[] {0, 1}))
            .toList();
    // From a correlation of 0.71, the ridge leaves (1.71/1.73 − 0.29/0.31)/(1.71/1.73 + 0.29/0.31).
    assertThat(Vectors.sum(2000, i -> white.get(i)[0] * white.get(i)[1]) / 2000)
        .isCloseTo(0.027, within(0.005));
    assertThat(Vectors.variance(Vectors.of(2000, i -> white.get(i)[0]))).isCloseTo(1, within(1e-9));
  }
}
