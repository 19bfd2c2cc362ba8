package io.cavity.pages.time;

import io.cavity.likelihood.quantity.KaplanMeier;
import io.cavity.model.time.TimeScores;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Held-out rows with like predictions: what was said of them, and what became of them. */
record RiskGroup(TimeScores scores, int[] rows, KaplanMeier observed) {
  /** Kaplan–Meier's curve of fewer events is mostly chance. */
  private static final int LEAST_EVENTS = 10;

  /** A mean prediction is over no more rows than this, evenly spaced. */
  private static final int MOST_AVERAGED = 500;

  /** Of equal size, from the soonest predicted event; at most so many. */
  static List<RiskGroup> of(TimeScores scores, int most) {
    int[] order = Vectors.order(Vectors.of(scores.rows(), scores.predictions()::median));
    int count = Math.max(1, Math.min(most, scores.events() / LEAST_EVENTS));
    List<RiskGroup> groups = new ArrayList<>();
    for (long k = 0; k < count; k++) {
      int[] rows =
          Arrays.copyOfRange(
              order, (int) (k * order.length / count), (int) ((k + 1) * order.length / count));
      groups.add(
          new RiskGroup(
              scores,
              rows,
              KaplanMeier.of(Arrays.stream(rows).mapToObj(scores::outcome).toList())));
    }
    return groups;
  }

  /** The mean chance of outlasting this time. */
  double predicted(double time) {
    int step = 1 + (rows.length - 1) / MOST_AVERAGED;
    int[] some =
        IntStream.iterate(0, i -> i < rows.length, i -> i + step).map(i -> rows[i]).toArray();
    return Vectors.sum(
            some.length, i -> scores.weight(some[i]) * scores.predictions().survival(some[i], time))
        / Vectors.sum(some.length, i -> scores.weight(some[i]));
  }

  /** The last time at which any of the rows was seen. */
  double last() {
    return Arrays.stream(rows).mapToDouble(row -> scores.outcome(row).low()).max().orElse(0);
  }

  /** Kaplan–Meier's chance of outlasting this time; NaN if no row was followed so far. */
  double seen(double time) {
    return time > last() && observed.after(time) > 0 ? Double.NaN : observed.after(time);
  }
}
