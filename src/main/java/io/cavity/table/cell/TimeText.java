package io.cavity.table.cell;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Times that are no dates, in days: times of day as spreadsheets hold them, durations, and the
 * starts of months and quarters since 1970.
 */
public final class TimeText {
  private static final double HOUR = 1.0 / 24;
  private static final String AMOUNT = "\\d{1,9}(?:[.,]\\d+)?";

  /** 14:02, 2:02:30 pm, 1 days 00:15:00, -1 days +23:00:00 and 1.02:03:04. */
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:(?<days>-?\\d{1,6})(?: days?,? ?\\+?|\\.(?=\\d\\d:\\d\\d:)))?(?<minus>-)?(?<h>\\d{1,4})[:h](?<m>[0-5]\\d(?:\\.\\d+)?)(?::(?<s>[0-5]\\d(?:[.,]\\d+)?))? ?(?:(?<half>[ap])\\.?m\\.?)?(?:z|[-+]\\d\\d:?\\d\\d)?");

  /** 1h 30min, 2 days, and P1DT2H30M. */
  private static final Pattern SPAN =
      Pattern.compile(
          "(?:p(?=\\d+d|t))?(?:(?<days>#) ?d(?:ays?)?,? ?)?t?(?:(?<h>#) ?h(?:rs?|ours?)?,? ?)?(?:(?<m>#) ?m(?:ins?|inutes?)?,? ?)?(?:(?<s>#) ?s(?:ecs?|econds?)?)?"
              .replace("#", AMOUNT));

  /** 2024-01, 2024m1, 2024 Q1 and Jan 2024. */
  private static final Pattern PERIOD =
      Pattern.compile(
          "(?<year>[12]\\d{3})(?:[-/m](?<month>\\d\\d?)|[- ]?q(?<quarter>[1-4]))|[a-z]{3,9}[- ][12]\\d{3}");

  private TimeText() {}

  /** NaN if the text is none of these. */
  public static double days(String written) {
    if (written.length() > 48 || written.chars().noneMatch(c -> Words.isDigit((char) c))) {
      return Double.NaN;
    }
    String text = Words.fold(written);
    Matcher clock = CLOCK.matcher(text);
    if (clock.matches()) {
      double hours = amount(clock, "h");
      double shift =
          clock.group("half") == null
              ? 0
              : hours % 12 + (clock.group("half").equals("p") ? 12 : 0) - hours;
      return amount(clock, "days")
          + (clock.group("minus") == null ? 1 : -1) * (hours(clock) + shift) * HOUR;
    }
    Matcher span = SPAN.matcher(text);
    return span.matches() ? amount(span, "days") + hours(span) * HOUR : period(text);
  }

  private static double period(String text) {
    Matcher period = PERIOD.matcher(text);
    if (!period.matches()) {
      return Double.NaN;
    }
    int month =
        (int)
            (period.group("month") != null
                ? amount(period, "month")
                : 3 * amount(period, "quarter") - 2);
    return DateText.days(
        period.group("year") == null ? "1 " + text : period.group("year") + "-" + month + "-1",
        null);
  }

  private static double hours(Matcher parts) {
    return amount(parts, "h") + amount(parts, "m") / 60 + amount(parts, "s") / 3600;
  }

  private static double amount(Matcher parts, String group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Double.parseDouble(digits.replace(',', '.'));
  }
}
