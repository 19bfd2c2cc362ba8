package io.cavity.targets;

import java.util.Locale;

/** The few numbers by which fits are set side by side. Lower is better in each figure. */
public interface Summary {
  /** What a figure counts. */
  enum Unit {
    ROWS,
    SHARE,
    LABEL;

    /** As a sentence gives it, such as "12.3 %". */
    public String text(double value) {
      return switch (this) {
        case ROWS -> Long.toString(Math.round(value));
        case SHARE -> String.format(Locale.ROOT, "%.1f %%", 100 * value);
        case LABEL -> String.format(Locale.ROOT, "%.4g", value);
      };
    }
  }

  /** With its name in a heading, such as "error rate". */
  record Figure(String name, double value, Unit unit) {
    /** Its name in a key of the JSON. */
    public String key() {
      return name.toLowerCase(Locale.ROOT).replace(' ', '_');
    }

    public String text() {
      return unit.text(value);
    }
  }

  int rows();

  /** A baseline for a number gives no density. */
  default boolean hasLogLoss() {
    return true;
  }

  double logLoss();

  /** How far off the answers are on average. */
  Figure error();

  /** What a table shows for that, such as a count of errors. */
  default Figure shownError() {
    return error();
  }
}
