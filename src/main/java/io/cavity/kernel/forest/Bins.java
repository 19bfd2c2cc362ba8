package io.cavity.kernel.forest;

import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Hyperprior;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The parts of each column that have a rate of cuts of their own. A quantity's ranks are cut into
 * equal bins, and each category is a bin. Eight bins make a band, with a further rate that they
 * share, so that a few rows can say what a whole stretch is like.
 *
 * @param each how many bins a quantity has
 * @param counts of each column
 */
record Bins(Views views, int each, int[] counts) {
  static final String CUT_RATE = "cut_rate";
  static final String BAND_RATE = "band_rate";
  static final String CATEGORY_RATE = "category_rate";

  private static final int MOST = 64;
  private static final int BANDS = 8;

  /** Of all quantities together. A wide table has fewer in each, and a very wide one none. */
  private static final int BUDGET = 16_384;

  static Bins of(Views views, Columns columns) {
    int[] quantities = views.quantities();
    int share = Math.min(MOST, Integer.highestOneBit(BUDGET / Math.max(1, quantities.length)));
    int each = share < 2 * BANDS ? 0 : share;
    int[] counts = new int[columns.widths().length];
    Arrays.setAll(counts, c -> views.byColumn().get(c).isEmpty() ? columns.widths()[c] : 0);
    Arrays.stream(quantities).forEach(c -> counts[c] = each);
    return new Bins(views, each, counts);
  }

  List<Parameter> parameters(List<String> names) {
    List<String> bins = new ArrayList<>();
    List<String> bands = new ArrayList<>();
    List<String> categories = new ArrayList<>();
    for (int c = 0; c < counts.length; c++) {
      if (isCategory(c)) {
        addKeys(names.get(c), counts[c], "", categories);
      } else if (counts[c] > 0) {
        addKeys(names.get(c), each, "/" + each, bins);
        addKeys(names.get(c), BANDS, "/" + BANDS, bands);
      }
    }
    return Stream.of(
            Parameter.details(CUT_RATE, bins, Hyperprior.normal(1.1)).fine(),
            Parameter.details(BAND_RATE, bands, Hyperprior.normal(0.4)),
            Parameter.details(CATEGORY_RATE, categories, Hyperprior.normal(0.4)).fine())
        .filter(parameter -> !parameter.keys().isEmpty())
        .toList();
  }

  private static void addKeys(String column, int count, String outOf, List<String> keys) {
    for (int b = 1; b <= count; b++) {
      keys.add(column + "[" + b + outOf + "]");
    }
  }

  private boolean isCategory(int column) {
    return views.byColumn().get(column).isEmpty();
  }

  /** The rate in each bin of each column. */
  double[][] rates(Values values) {
    double[][] rates = new double[counts.length][];
    for (int c = 0, bin = 0, category = 0; c < counts.length; c++) {
      rates[c] = new double[counts[c]];
      if (isCategory(c)) {
        System.arraycopy(values.all(CATEGORY_RATE), category, rates[c], 0, counts[c]);
        category += counts[c];
      } else if (counts[c] > 0) {
        double[] own = values.all(CUT_RATE);
        double[] shared = values.all(BAND_RATE);
        for (int b = 0; b < each; b++, bin++) {
          rates[c][b] = own[bin] * shared[bin / (each / BANDS)];
        }
      }
    }
    return rates;
  }

  /** From the slopes in the logarithms of the {@link #rates}, those in the parameters. */
  double[] slopes(double[][] byBin) {
    double[] own = joined(byBin, false);
    double[] shared = new double[each == 0 ? 0 : own.length / (each / BANDS)];
    for (int bin = 0; bin < own.length; bin++) {
      shared[bin / (each / BANDS)] += own[bin];
    }
    return Vectors.join(own, shared, joined(byBin, true));
  }

  private double[] joined(double[][] byBin, boolean ofCategories) {
    return Vectors.join(
        IntStream.range(0, counts.length)
            .filter(c -> isCategory(c) == ofCategories)
            .mapToObj(c -> byBin[c])
            .toArray(double[][]::new));
  }
}
