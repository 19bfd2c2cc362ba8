package io.cavity.evaluation;

import io.cavity.Notice;
import io.cavity.fit.Model;
import java.util.List;

/**
 * What more rows from the same source would do for a model's log loss, as a {@link Forecaster}
 * estimates it.
 *
 * @param model fitted on the rows that there are. Its leave-one-out loss is today's.
 */
public record Forecast(Model model, List<Point> points, List<Notice> notices) {
  /** The chance that a range holds the truth. */
  public static final double LEVEL = 0.9;

  /**
   * At one multiple of the rows.
   *
   * @param ratio of the log loss to today's; for a number or a time, of the size of the errors
   * @param low with {@code high}, the range of the log loss on new rows
   */
  public record Point(
      double times, long rows, double logLoss, double ratio, double low, double high) {}
}
