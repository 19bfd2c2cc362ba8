package io.cavity.table.inspection;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Column;
import io.cavity.table.encoding.Categorical;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.QuantityFeature;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * One input column on the labelled rows.
 *
 * @param values its quantities with NaN for a missing one, or a number for each category
 */
record Input(Column cells, double[] values, boolean isQuantity) {
  /** What is sorted is a sample of this size, so that the look is linear in the table. */
  static final int SAMPLE = 4000;

  static Input of(Feature feature, Column cells, int[] rows) {
    Column labelled =
        rows.length == cells.size() ? cells : cells.select(rows, cells.places().select(rows));
    return feature instanceof QuantityFeature quantity
        ? new Input(labelled, quantity.values(labelled, new CellTallies()), true)
        : new Input(labelled, numbered(feature, labelled), false);
  }

  private static double[] numbered(Feature feature, Column cells) {
    List<String> texts = cells.texts().distinct().toList();
    UnaryOperator<String> key =
        feature instanceof Categorical values
            ? values
                .spelling()
                .keyAmong(texts.stream().filter(text -> !cells.isMissingWord(text)).toList())
            : UnaryOperator.identity();
    Map<String, Integer> byKey = new HashMap<>();
    Map<String, Integer> byText = new HashMap<>();
    for (String text : texts) {
      String value = cells.isMissingWord(text) ? "" : key.apply(text);
      byText.put(text, byKey.computeIfAbsent(value, first -> byKey.size()));
    }
    return cells.texts().mapToDouble(text -> byText.getOrDefault(text, 0)).toArray();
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

  /** As {@link Column#notice}, for a finding. */
  Optional<Notice> finding(Code code, String template, Object... arguments) {
    return Optional.of(cells.notice(code, template, arguments));
  }
}
