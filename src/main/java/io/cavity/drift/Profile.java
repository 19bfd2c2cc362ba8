package io.cavity.drift;

import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * What the encoded rows of a table were like, in memory that does not grow with them: the range of
 * each number, and an even sample. It does not depend on how the rows were cut into blocks.
 * Immutable.
 *
 * @param rows how many there were
 * @param units how many of them were independent, which is fewer if they came in groups
 * @param groups of each sampled row; empty if there were none
 */
public record Profile(
    double rows, double units, double[] lows, double[] highs, double[][] sample, int[] groups) {
  public static final Profile NONE =
      new Profile(0, 0, new double[0], new double[0], new double[0][], new int[0]);

  /** Of a wide table fewer rows are sampled, down to the least. */
  private static final int MOST_ROWS = 500;

  private static final int LEAST_ROWS = 100;
  private static final int MOST_NUMBERS = 250_000;

  /** Of rows, with the number of each one's group if they have groups. */
  public static Profile of(double[][] inputs, int width, int[] numbers) {
    Profile plain = NONE.plus(inputs, width);
    if (numbers.length == 0) {
      return plain;
    }
    int[] groups = new int[plain.sample.length];
    for (int row = 0; row < numbers.length; row++) {
      int slot = slot(row, groups.length);
      if (slot >= 0) {
        groups[slot] = numbers[row];
      }
    }
    return new Profile(
        plain.rows,
        Arrays.stream(numbers).max().orElseThrow() + 1.0,
        plain.lows,
        plain.highs,
        plain.sample,
        groups);
  }

  /** After more rows, each of which stands alone. */
  public Profile plus(double[][] more, int width) {
    if (more.length == 0) {
      return this;
    }
    double[] least = Arrays.copyOf(rows == 0 ? more[0] : lows, width);
    double[] most = Arrays.copyOf(rows == 0 ? more[0] : highs, width);
    int room = Math.max(LEAST_ROWS, Math.min(MOST_ROWS, MOST_NUMBERS / least.length));
    // A sample that has once been full keeps its size, even if the rows grow wider.
    int size =
        rows > sample.length
            ? sample.length
            : (int) Math.min(rows + more.length, Math.max(room, sample.length));
    double[][] kept = Arrays.copyOf(sample, size);
    int[] keptGroups = Arrays.copyOf(groups, groups.length == 0 ? 0 : size);
    for (int i = 0; i < more.length; i++) {
      for (int k = 0; k < least.length; k++) {
        least[k] = Math.min(least[k], more[i][k]);
        most[k] = Math.max(most[k], more[i][k]);
      }
      int slot = slot((long) rows + i, size);
      if (slot >= 0) {
        kept[slot] = more[i];
        if (keptGroups.length > 0) {
          keptGroups[slot] = -1 - slot;
        }
      }
    }
    return new Profile(rows + more.length, units + more.length, least, most, kept, keptGroups);
  }

  /** Reservoir sampling: the place that a row takes in a sample of this size, or −1. */
  private static int slot(long row, int size) {
    long lot = row < size ? row : new SplittableRandom(row).nextLong(row + 1);
    return lot < size ? (int) lot : -1;
  }

  /** With more numbers in each row, which have been zero so far. */
  public Profile widened(UnaryOperator<double[]> layout) {
    return rows == 0
        ? this
        : new Profile(
            rows,
            units,
            layout.apply(lows),
            layout.apply(highs),
            Vectors.rows(sample.length, i -> layout.apply(sample[i])),
            groups);
  }

  /** One number of each sampled row. */
  public double[] values(int number) {
    return Vectors.of(sample.length, i -> sample[i][number]);
  }

  /** Whether two sampled rows are one, or of one group. */
  public boolean areKin(int one, int other) {
    return one == other || (groups.length > 0 && groups[one] == groups[other]);
  }

  public Json toJson() {
    return Json.object()
        .put("rows", rows)
        .put("units", units)
        .put("lows", lows)
        .put("highs", highs)
        .put("sample", Json.of(Arrays.asList(sample), Json::of))
        .put("groups", Arrays.stream(groups).asDoubleStream().toArray());
  }

  public static Profile fromJson(Json json, Columns columns) {
    if (json.get("rows").number() == 0) {
      return NONE;
    }
    double[][] sample = json.get("sample").items(Json::numbers).toArray(double[][]::new);
    int[] groups = json.get("groups").items().stream().mapToInt(Json::integer).toArray();
    Json.Malformed.unless(
        Arrays.stream(sample).allMatch(columns::fit)
            && (groups.length == 0 || groups.length == sample.length),
        "the profile has the wrong shape");
    return new Profile(
        json.get("rows").number(),
        json.get("units").number(),
        json.list("lows", columns.width()).numbers(),
        json.list("highs", columns.width()).numbers(),
        sample,
        groups);
  }
}
