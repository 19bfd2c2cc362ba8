package io.cavity.kernel.forest;

import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What a forest has learnt from the training rows before any label: a {@link View} of each column's
 * quantity. A category's numbers and flags need none.
 *
 * @param softSpread √(Σ var w), the typical distance of a row from the centre in the soft view
 * @param rankSpread Σ mean |r − r′|, the typical distance of two rows in the rank view
 */
public record Views(List<Optional<View>> byColumn, double softSpread, double rankSpread) {
  public static final Views NONE = new Views(List.of(), 1, 1);

  /** The rank view r spans this much. */
  static final double RANKS = 3;

  /** Without rows, quantities are taken to be standard normal, as by so many logistic quantiles. */
  private static final int GUESSED_ROWS = 63;

  public static Views of(double[][] rows, Columns columns) {
    List<Optional<View>> byColumn = new ArrayList<>();
    double variance = 0;
    double distance = 0;
    for (int c = 0, at = 0; c < columns.widths().length; at += columns.widths()[c++]) {
      boolean isCategory = columns.categories().contains(columns.names().get(c));
      Optional<View> view = Optional.empty();
      if (!isCategory) {
        double[] sorted = sorted(rows, at);
        View fitted = sorted[0] == sorted[sorted.length - 1] ? around(sorted[0]) : View.of(sorted);
        view = Optional.of(fitted);
        variance +=
            fitted.isTwoValued()
                ? Vectors.variance(Vectors.of(sorted.length, i -> fitted.soft(sorted[i])))
                : 1;
        distance += RANKS * meanDistance(Vectors.of(sorted.length, i -> fitted.rank(sorted[i])));
      }
      for (int number = at + (isCategory ? 0 : 1); number < at + columns.widths()[c]; number++) {
        double share = share(rows, number, 1.0 / columns.widths()[c]);
        variance += share * (1 - share) * Math.pow(softGap(isCategory), 2);
        distance += 2 * share * (1 - share) * rankGap(isCategory);
      }
      byColumn.add(view);
    }
    return new Views(
        List.copyOf(byColumn), variance > 0 ? Math.sqrt(variance) : 1, distance > 0 ? distance : 1);
  }

  /** With a view for each column that has come after the training rows, in which it was 0. */
  Views covering(Columns columns) {
    List<Optional<View>> all = new ArrayList<>(byColumn);
    while (all.size() < columns.names().size()) {
      all.add(Optional.of(around(0)));
    }
    return new Views(all, softSpread, rankSpread);
  }

  /**
   * For a quantity that has had only this value, and may yet vary by about 1. It is seen by its
   * rank alone, so it adds no bins and no whitened number.
   */
  private static View around(double constant) {
    View guess = View.of(sorted(new double[0][], 0));
    double[] knots = Arrays.stream(guess.knots()).map(knot -> knot + constant).toArray();
    return new View(knots, guess.ranks(), 0.5, constant, 0, View.TWO_VALUED_GAIN);
  }

  /** The columns that have more than two values and are no category. */
  int[] quantities() {
    return IntStream.range(0, byColumn.size())
        .filter(c -> byColumn.get(c).filter(view -> !view.isTwoValued()).isPresent())
        .toArray();
  }

  /** The soft view of a column's number k, which has this value. */
  double soft(int column, int k, double value) {
    View view = byColumn.get(column).orElse(null);
    return k == 0 && view != null ? view.soft(value) : softGap(view == null) * value;
  }

  /** Between 0 and 1 of a category's number or a flag. Two categories differ in two numbers. */
  private static double softGap(boolean isCategory) {
    return isCategory ? Math.sqrt(2) : 1.5;
  }

  static double rankGap(boolean isCategory) {
    return isCategory ? 0.75 : 1.5;
  }

  private static double[] sorted(double[][] rows, int number) {
    if (rows.length == 0) {
      return Vectors.of(GUESSED_ROWS, i -> Math.log((i + 1.0) / (GUESSED_ROWS - i)) / 1.7);
    }
    double[] values = Vectors.of(rows.length, i -> rows[i][number] + 0.0);
    Arrays.sort(values);
    return values;
  }

  private static double share(double[][] rows, int number, double guess) {
    return rows.length == 0 ? guess : Vectors.sum(rows.length, i -> rows[i][number]) / rows.length;
  }

  private static double meanDistance(double[] sorted) {
    double n = sorted.length;
    return 2 * Vectors.sum(sorted.length, i -> (2 * i + 1 - n) * sorted[i]) / (n * n);
  }

  public Json.Fields toJson() {
    return Json.object()
        .put("views", Json.of(byColumn, view -> view.map(View::toJson).orElseGet(Json::object)))
        .put("spreads", new double[] {softSpread, rankSpread});
  }

  public static Views fromJson(Json json) {
    double[] spreads = json.list("spreads", 2).numbers();
    return new Views(
        json.get("views").items(view -> view.find("knots").map(knots -> View.fromJson(view))),
        spreads[0],
        spreads[1]);
  }
}
