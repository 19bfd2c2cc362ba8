package io.cavity.table.encoding;

import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads the cells of one column back from encoded rows. */
final class CellRecovery {
  private static final int MOST_DECIMALS = 12;

  /** The error that encoding and decoding may leave, relative to a column's greatest value. */
  private static final double ROUNDING = 1e-13;

  private CellRecovery() {}

  /** NaN where a cell was filled in. */
  static double[] quantities(Scale scale, double[][] rows, int offset) {
    double[] values = new double[rows.length];
    double filler = scale.apply(scale.centre());
    for (int row = 0; row < rows.length; row++) {
      boolean filled =
          scale.marksMissing() ? rows[row][offset + 1] == 1 : rows[row][offset] == filler;
      values[row] = filled ? Double.NaN : scale.restore(rows[row][offset]);
    }
    boolean isValue =
        scale.deviation() == 0
            || scale.rule() == ScaleRule.MEDIAN
            || scale.centre() != scale.mean()
            || couldBeAmong(scale.centre(), values);
    if (!scale.marksMissing() && isValue) {
      Arrays.setAll(values, row -> Double.isNaN(values[row]) ? scale.centre() : values[row]);
    }
    return values;
  }

  /** Whether the mean needs no more decimals than the values do. */
  private static boolean couldBeAmong(double mean, double[] values) {
    double greatest = Math.abs(mean);
    for (double value : values) {
      greatest = Double.isNaN(value) ? greatest : Math.max(greatest, Math.abs(value));
    }
    double error = ROUNDING * greatest;
    int decimals = 0;
    for (double value : values) {
      while (!Double.isNaN(value) && !fits(value, decimals, error)) {
        if (++decimals > MOST_DECIMALS || error * Math.pow(10, decimals) > 0.01) {
          return false;
        }
      }
    }
    return fits(mean, decimals, error);
  }

  private static boolean fits(double value, int decimals, double error) {
    double power = Math.pow(10, decimals);
    return Math.abs(value * power - Math.rint(value * power)) <= error * power;
  }

  /** Blank where a cell was filled in. */
  static List<String> texts(BinaryFeature feature, double[][] rows, int offset) {
    Scale scale = feature.scale();
    List<String> texts = new ArrayList<>();
    for (double[] row : rows) {
      int added = Categorical.marked(row, offset + scale.width(), feature.added().size());
      if (added >= 0) {
        texts.add(feature.added().get(added));
      } else if (row[offset] == scale.apply(scale.mean())
          || (scale.marksMissing() && row[offset + 1] == 1)) {
        texts.add("");
      } else {
        String value = scale.restore(row[offset]) < 0.5 ? feature.zero() : feature.one();
        texts.add(value.equals(Words.MISSING) ? "" : value);
      }
    }
    return texts;
  }

  /** Blank where a cell was filled in, and {@code pooled} where it was pooled. */
  static List<String> texts(CategoryFeature feature, double[][] rows, int offset, String pooled) {
    List<String> texts = new ArrayList<>();
    for (double[] row : rows) {
      int level = Categorical.marked(row, offset, feature.width());
      texts.add(
          level < 0 || level == feature.levels().indexOf(CategoryFeature.UNSEEN)
              ? ""
              : level < feature.levels().size() ? feature.levels().get(level) : pooled);
    }
    return texts;
  }
}
