package io.cavity.table.inspection;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** Columns of numbers that are not the measurements which they seem to be. */
final class OddValues {
  /** A value is wild beyond a gap of so many times the range of those inside it. */
  private static final double WILD_GAP = 20;

  /** The same among few different values, which may be the steps of a dose. */
  private static final double WILD_GAP_AMONG_FEW = 1000;

  private static final int LEAST_VALUES = 10;

  private static final int LEAST_ROWS_OF_A_COUNT = 20;

  /** About ten units in the last place of a float. */
  private static final double ROUNDING = 1e-6;

  private OddValues() {}

  static Optional<Notice> wildCells(Input input) {
    return input.isQuantity() ? wildCells(input, distinct(input)) : Optional.empty();
  }

  /** Those, or else that it is nearly constant. */
  static Optional<Notice> in(Input input) {
    double[] distinct = input.isQuantity() ? distinct(input) : new double[0];
    return wildCells(input, distinct).or(() -> nearlyConstant(input, distinct));
  }

  private static Optional<Notice> wildCells(Input input, double[] distinct) {
    if (distinct.length < 3) {
      return Optional.empty();
    }
    // The ordinary values grow outwards from the middle ones, for as long as no gap stops them.
    int low = Math.max(1, distinct.length / 4);
    int high = distinct.length - 1 - low;
    while (true) {
      double range = distinct[high] - distinct[low];
      if (low > 0 && joins(distinct[low - 1], distinct[low], range, distinct.length)) {
        low--;
      } else if (high + 1 < distinct.length
          && joins(distinct[high + 1], distinct[high], range, distinct.length)) {
        high++;
      } else {
        return low == 0 && high == distinct.length - 1
            ? Optional.empty()
            : outside(input, distinct[low], distinct[high]);
      }
    }
  }

  private static boolean joins(double value, double neighbour, double range, int values) {
    double gap = Math.abs(value - neighbour);
    return range == 0 || gap <= (values < LEAST_VALUES ? WILD_GAP_AMONG_FEW : WILD_GAP) * range;
  }

  /** In order: those of the sample, and all that lie beyond them. */
  private static double[] distinct(Input input) {
    double[] values = input.values();
    double[] sampled = distinct(Vectors.pick(values, input.sample()));
    if (sampled.length == 0 || values.length <= Input.SAMPLE) {
      return sampled;
    }
    double[] beyond =
        Arrays.stream(values)
            .filter(x -> x < sampled[0] || x > sampled[sampled.length - 1])
            .toArray();
    return distinct(Vectors.join(sampled, beyond));
  }

  /** It sorts them in place, and leaves NaN out. */
  private static double[] distinct(double[] values) {
    Arrays.sort(values);
    int count = 0;
    for (int i = 0; i < values.length && !Double.isNaN(values[i]); i++) {
      if (count == 0 || values[i] != values[count - 1]) {
        values[count++] = values[i];
      }
    }
    return Arrays.copyOf(values, count);
  }

  private static Optional<Notice> outside(Input input, double least, double most) {
    double[] values = input.values();
    int[] wild =
        IntStream.range(0, values.length)
            .filter(i -> values[i] < least || values[i] > most)
            .toArray();

    List<Double> all = Arrays.stream(values).boxed().toList();
    DoubleFunction<String> spelt = x -> input.cells().text(all.indexOf(x));
    return Optional.of(
        Notice.of(
                Code.WILD_CELL,
                "%s: %s lies far from the column's other values, %s to %s ({# such cell}). Correct it, or if it stands for no value, name it with {missing}.",
                input.cells().place(wild[0]),
                Place.quote(input.cells().text(wild[0])),
                spelt.apply(least),
                spelt.apply(most))
            .counting(wild.length));
  }

  /** A few values that differ by no more than single precision rounds. */
  private static Optional<Notice> nearlyConstant(Input input, double[] distinct) {
    int last = distinct.length - 1;
    boolean isRounding =
        last > 0
            && distinct[last] - distinct[0] < Math.min(0.5, ROUNDING * Math.abs(distinct[last]))
            && distinct.length < LEAST_VALUES;
    return isRounding
        ? input.finding(
            Code.NEARLY_CONSTANT,
            "column %s varies only past its sixth digit. If that is rounding, leave it out with {ignore}.")
        : Optional.empty();
  }

  /**
   * Different whole numbers that fill at least half of their range, as row numbers do even after a
   * split.
   */
  static Optional<Notice> rowCount(Input input) {
    double[] values = input.values();
    if (!input.isQuantity()
        || values.length < LEAST_ROWS_OF_A_COUNT
        || Double.isNaN(input.cells().plainNumber(0))) {
      return Optional.empty();
    }
    double least = Arrays.stream(values).min().orElseThrow();
    BitSet seen = new BitSet();
    for (double value : values) {
      if (!(value == Math.rint(value) && value - least < 2.0 * values.length)
          || seen.get((int) (value - least))) {
        return Optional.empty();
      }
      seen.set((int) (value - least));
    }
    return input.finding(
        Code.ROW_COUNT,
        "column %s looks like a count of the rows, which gives away any order of the labels. If it is one, name it with {id} or {ignore}.");
  }
}
