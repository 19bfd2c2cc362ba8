package io.cavity.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Values;
import io.cavity.text.Tokens;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTermTest {
  private static final int ROWS = 70;
  private static final Columns COLUMNS =
      new Columns(List.of("a", "b"), new int[] {1, 1}, Set.of(), List.of("a", "b"));
  private static final List<String> NAMES = List.of("words", "words_cubed", "runs", "runs_cubed");

  /** The logarithms go by name, and then by column. */
  private static Covariance at(KernelFormula formula, double[] logs) {
    Map<String, double[]> text = new HashMap<>();
    NAMES.forEach(
        name -> text.put(name, Vectors.of(2, c -> Math.exp(logs[2 * NAMES.indexOf(name) + c]))));
    Values rbf =
        new Values(Map.of("length_scale", new double[] {1}, "variance", new double[] {1}), COLUMNS);
    return Covariance.of(formula, List.of(rbf, new Values(text, COLUMNS)), 0);
  }

  private static double weight(int i, int j) {
    return Math.cos(i + j) + Math.sin(i * j);
  }

  private static double halfTrace(Covariance covariance, double[][] rows) {
    List<Covariance.Point> points = Stream.of(rows).map(covariance::point).toList();
    return Vectors.sum(
            ROWS * ROWS,
            k ->
                weight(k / ROWS, k % ROWS)
                    * covariance.between(points.get(k / ROWS), points.get(k % ROWS)))
        / 2;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void panelsAgreeWithPairsAndWithFiniteDifferences(boolean remembers) {
    Random random = new Random(1);
    IntFunction<double[]> tokens =
        text ->
            Tokens.of(
                random
                    .ints(random.nextInt(4), 0, 50)
                    .mapToObj(k -> Integer.toString(k, 36))
                    .collect(Collectors.joining(" ")),
                text);
    double[][] rows =
        Vectors.rows(
            ROWS, i -> Vectors.join(random.doubles(2).toArray(), tokens.apply(0), tokens.apply(1)));
    KernelFormula plain = KernelFormula.parse("rbf").withText(true).fittedTo(rows, COLUMNS);
    double[] logs = random.doubles(8, -1, 1).toArray();
    Algebra algebra = Algebra.of(Backend.EJML, 1);

    try (Gram gram =
            new Gram(
                algebra, at(remembers ? plain.remembering(rows, COLUMNS) : plain, logs), rows);
        Matrix k = gram.against(rows)) {
      double[][] all = k.toColumns();
      assertThat(
              Vectors.sum(ROWS * ROWS, e -> weight(e / ROWS, e % ROWS) * all[e / ROWS][e % ROWS])
                  / 2)
          .isCloseTo(halfTrace(at(plain, logs), rows), within(1e-9));

      double[] slopes = gram.slopes((j, into) -> Arrays.setAll(into, i -> weight(i, j))).byValue();
      for (int p = 0; p < logs.length; p++) {
        int moved = p;
        DoubleUnaryOperator value =
            step ->
                halfTrace(at(plain, Vectors.of(8, q -> logs[q] + (q == moved ? step : 0))), rows);
        assertThat(slopes[2 + p])
            .isCloseTo(
                (value.applyAsDouble(1e-5) - value.applyAsDouble(-1e-5)) / 2e-5, within(1e-6));
      }
    }
  }
}
