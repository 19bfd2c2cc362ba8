package io.cavity;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.table.Scaling;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Data and settings that many tests use. */
public final class Samples {
  /** The rbf kernel with length scale, variance and noise 1, no scaling and no tuning. */
  public static final Trainer PLAIN =
      Trainer.defaults().tune(Criterion.NONE).scale(Scaling.NONE).lengthScale(1).tolerance(1e-10);

  private Samples() {}

  public static Table dataset(String name) {
    return Tables.read(Path.of("datasets", name + ".csv"));
  }

  public static Table slice(Table table, int from, int to) {
    return table.rows(IntStream.range(from, to).toArray());
  }

  public static Table shuffled(Table table, long seed) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, table.rowCount()).boxed().toList());
    Collections.shuffle(order, new Random(seed));
    return table.rows(order.stream().mapToInt(Integer::intValue).toArray());
  }

  public static void assertSameProbabilities(
      Classifier actual, Classifier expected, Table rows, double tolerance) {
    Predictions found = actual.predict(rows);
    Predictions wanted = expected.predict(rows);
    assertThat(found.size()).isPositive();
    for (int row = 0; row < found.size(); row++) {
      assertThat(found.probabilities(row))
          .containsExactly(wanted.probabilities(row), within(tolerance));
    }
  }

  /** Rows of one number each. */
  public static double[][] column(double... values) {
    return Arrays.stream(values).mapToObj(x -> new double[] {x}).toArray(double[][]::new);
  }

  public static double[][] gaussianRows(int rows, int columns, long seed) {
    Random random = new Random(seed);
    double[][] x = new double[rows][columns];
    for (double[] row : x) {
      Arrays.setAll(row, c -> random.nextGaussian());
    }
    return x;
  }

  /** Labels ±1 from a smooth rule in the first and last columns, with some of them flipped. */
  public static int[] labels(double[][] rows, double flipped, long seed) {
    Random random = new Random(seed);
    int[] labels = new int[rows.length];
    for (int i = 0; i < rows.length; i++) {
      double field = rows[i][0] + Math.sin(2 * rows[i][rows[i].length - 1]);
      labels[i] = (field > 0) == (random.nextDouble() >= flipped) ? 1 : -1;
    }
    return labels;
  }

  public static double[] signs(int... labels) {
    return Arrays.stream(labels).asDoubleStream().toArray();
  }

  /** The table with one more column. */
  public static Table with(Table table, String column, IntFunction<Object> cell) {
    return table.withColumn(
        column,
        IntStream.range(0, table.rowCount()).mapToObj(row -> cell.apply(row).toString()).toList());
  }

  /** The rows that pass a test of their position. */
  public static Table where(Table table, IntPredicate wanted) {
    return table.rows(IntStream.range(0, table.rowCount()).filter(wanted).toArray());
  }

  /** Columns x1, x2 and so on, and the {@link #labels} as y. */
  public static Table generated(int rows, int columns, long seed) {
    double[][] x = gaussianRows(rows, columns, seed);
    int[] y = labels(x, 0.1, seed + 1);
    return with(Tables.of(x), "y", row -> y[row]);
  }

  /** The model, after a trip through its file. */
  public static Classifier reopened(Classifier model, Path directory) {
    Path file = directory.resolve("reopened.cavity");
    model.save(file);
    return Classifier.load(file);
  }
}
