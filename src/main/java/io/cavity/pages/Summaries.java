package io.cavity.pages;

import io.cavity.report.Grid;
import io.cavity.targets.Summary;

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
        .hidden("test_" + test.error().name().replace(' ', '_'), test.error().value())
        .number("test log loss", test.logLoss(), 4);
  }

  private static Grid.Row error(Grid.Row row, String rows, Summary.Figure error) {
    int decimals = error.unit() == Summary.Unit.ROWS ? 0 : 4;
    return row.number(rows + " " + error.name(), error.value(), decimals);
  }
}
