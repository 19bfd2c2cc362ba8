package io.cavity.pages;

import io.cavity.report.Grid;
import io.cavity.targets.Scores;
import io.cavity.targets.Summary;
import java.util.Locale;

/** The columns in which tables set fits side by side. */
final class Summaries {
  private Summaries() {}

  /** The error and the log loss, under headings that start with a word for the rows. */
  static void add(Grid.Row row, String rows, Summary summary) {
    error(row, rows, summary.shownError()).number(rows + " log loss", summary.logLoss(), 4);
  }

  /** The same of a test, with more for programs. */
  static void addTest(Grid.Row row, Summary test) {
    error(row, "test", test.shownError())
        .hidden("test_rows", test.rows())
        .hidden("test_" + test.error().key(), test.error().value());
    if (test.hasLogLoss()) {
      row.number("test log loss", test.logLoss(), 4);
    }
  }

  /** For programs, the standard error of that loss, and the figures of guessing. */
  static void addYardsticks(Grid.Row row, String rows, Scores scores) {
    String key = rows.toLowerCase(Locale.ROOT);
    Summary guessing = scores.baseline().summary();
    scores.logLossError().ifPresent(error -> row.hidden(key + "_log_loss_error", error));
    row.hidden(key + "_baseline_log_loss", guessing.logLoss())
        .hidden(key + "_baseline_" + guessing.error().key(), guessing.error().value());
  }

  private static Grid.Row error(Grid.Row row, String rows, Summary.Figure error) {
    int decimals = error.unit() == Summary.Unit.ROWS ? 0 : 4;
    String heading = rows + " " + error.name();
    return error.unit() == Summary.Unit.LABEL
        ? row.brief(heading, error.value())
        : row.number(heading, error.value(), decimals);
  }
}
