package io.cavity.table.inspection;

import io.cavity.Place;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Column;
import io.cavity.table.encoding.FittedFeature;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * One input column on the labelled rows.
 *
 * @param rows the position of each of them in the column
 * @param values its quantities with NaN for a missing one, or a number for each category
 */
record Input(Column cells, int[] rows, double[] values, boolean isQuantity) {
  /** What is sorted is a sample of this size, so that the look is linear in the table. */
  static final int SAMPLE = 4000;

  static Input of(FittedFeature feature, Column cells, int[] rows) {
    Column labelled =
        rows.length == cells.size() ? cells : cells.select(rows, cells.places().select(rows));
    Optional<double[]> quantities = feature.quantities(labelled);
    return new Input(
        cells,
        rows,
        quantities.orElseGet(() -> numbered(feature, labelled)),
        quantities.isPresent());
  }

  private static double[] numbered(FittedFeature feature, Column cells) {
    UnaryOperator<String> key = feature.keyAmong(cells);
    Map<String, Integer> byKey = new HashMap<>();
    Map<String, Integer> byText = new HashMap<>();
    return cells
        .texts()
        .mapToDouble(
            text ->
                byText.computeIfAbsent(
                    text,
                    fresh ->
                        byKey.computeIfAbsent(
                            cells.isMissingWord(fresh) ? "" : key.apply(fresh),
                            first -> byKey.size())))
        .toArray();
  }

  /** The positions of the sample: all, or one drawn from each of so many equal stretches. */
  int[] sample() {
    int n = values.length;
    SplittableRandom random = new SplittableRandom(0);
    return n <= SAMPLE
        ? IntStream.range(0, n).toArray()
        : IntStream.range(0, SAMPLE)
            .map(i -> (int) ((i + random.nextDouble()) * n / SAMPLE))
            .toArray();
  }

  /** The sample's positions by rising value, with missing ones last. */
  int[] order() {
    int[] sample = sample();
    int[] order = Vectors.order(Vectors.of(sample.length, k -> values[sample[k]]));
    Arrays.setAll(order, k -> sample[order[k]]);
    return order;
  }

  Place place(int position) {
    return cells.place(rows[position]);
  }

  String quoted(int position) {
    return Place.quote(cells.text(rows[position]));
  }
}
