package io.cavity.table.cell;

import java.time.LocalDate;
import java.time.Month;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates, with or without a time of day, as days since 1970-01-01. */
public final class DateText {
  private static final int MINUTES_IN_A_DAY = 24 * 60;

  /**
   * Where nothing says otherwise, two-digit years are among the hundred from this one, as in POSIX.
   */
  public static final int USUAL_FIRST_YEAR = 1969;

  private DateText() {}

  /** Of day, month and year in a date such as 01/02/2024. */
  public enum Order {
    DMY,
    MDY,
    YMD
  }

  /** Apart, so that a table without dates never compiles it. */
  private static final class Grammar {
    static final Pattern DATE =
        Pattern.compile(
            "(?<first>\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?<separator>[-/. ]|\\. )"
                + "(?<second>\\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?(?:[-/. ]|[.,] )(?<third>\\d{1,4})"
                + "(?:(?:t|,? )(?<hour>\\d{1,2}):(?<minute>[0-5]\\d)(?::(?<seconds>[0-5]\\d(?:\\.\\d+)?))?"
                + " ?(?<half>[ap]m)? ?(?:(?<utc>z|utc|gmt)|(?<zone>[-+]\\d\\d):?(?<zoneMinute>\\d\\d)?)?"
                + "(?: ?(?<=\\s)(?<name>[a-z]{1,4}t|msk|utc|[a-z_]+/[-+\\w/]+|[a-z ]+ time))?)?");
  }

  /** Whether the text is a date in some order of day, month and year. */
  public static boolean isDate(String text) {
    return !Double.isNaN(days(text, Order.DMY)) || !Double.isNaN(days(text, Order.MDY));
  }

  /** The order that this text proves, as 13/01/2024 does; otherwise null. */
  public static @Nullable Order provenOrder(String text) {
    boolean dayFirst = !Double.isNaN(days(text, Order.DMY));
    boolean monthFirst = !Double.isNaN(days(text, Order.MDY));
    if (dayFirst == monthFirst) {
      return null;
    }
    return dayFirst ? Order.DMY : Order.MDY;
  }

  /**
   * NaN if the text is no date, or if its value depends on an order that is not given. The name of
   * a zone is passed over.
   */
  public static double days(String text, @Nullable Order order) {
    return days(text, order, USUAL_FIRST_YEAR, false);
  }

  /**
   * The same, with two-digit years among the hundred from the first year. If the names of zones
   * count, it is NaN too for a name that does not give an offset.
   */
  public static double days(String text, @Nullable Order order, int firstYear, boolean namesCount) {
    if (!mayBeDate(text)) {
      return Double.NaN;
    }
    String folded = Words.fold(text);
    Matcher parts = Grammar.DATE.matcher(folded);
    if (!parts.matches() && !parts.reset(DateForms.plain(folded)).matches()) {
      return Double.NaN;
    }
    double day = day(parts, order == null ? Order.DMY : order, firstYear);
    if (order == null && day != day(parts, Order.MDY, firstYear)) {
      return Double.NaN;
    }
    double days = day + timeOfDay(parts);
    String name = parts.group("name");
    boolean hasOffset = parts.group("utc") != null || parts.group("zone") != null;
    return name == null || hasOffset || !namesCount ? days : days - Zones.offset(name, days);
  }

  private static boolean mayBeDate(String text) {
    if (text.length() < 6 || text.length() > 80) {
      return false;
    }
    int digits = 0;
    int separators = 0;
    for (int i = 0; i < text.length(); i++) {
      digits += Words.isDigit(text.charAt(i)) ? 1 : 0;
      separators +=
          "-/. ".indexOf(text.charAt(i)) >= 0 ? 1 : Character.isLetter(text.charAt(i)) ? 2 : 0;
    }
    return digits >= 3 && separators >= 2;
  }

  private static double day(Matcher parts, Order order, int firstYear) {
    String first = parts.group("first");
    String second = parts.group("second");
    String third = parts.group("third");
    String separator = parts.group("separator");
    if (isWord(first)) {
      return day(third, first, second, firstYear);
    }
    if (separator.equals(" ") && !isWord(second)) {
      return Double.NaN;
    }
    if (first.length() == 4 || (order == Order.YMD && third.length() <= 2)) {
      return day(first, second, third, firstYear);
    }
    if (separator.equals(".") && third.length() < 4 && first.length() + second.length() < 4) {
      return Double.NaN; // a version such as 1.2.10
    }
    if (isWord(second) || order == Order.DMY) {
      return day(third, second, first, firstYear);
    }
    return order == Order.MDY ? day(third, first, second, firstYear) : Double.NaN;
  }

  private static double day(String yearText, String monthText, String dayText, int firstYear) {
    if (isWord(dayText) || (yearText.length() != 2 && yearText.length() != 4)) {
      return Double.NaN;
    }
    int year = Integer.parseInt(yearText);
    if (yearText.length() == 2) {
      year = firstYear + Math.floorMod(year - firstYear, 100);
    }
    int month = isWord(monthText) ? monthNamed(monthText) : Integer.parseInt(monthText);
    int day = Integer.parseInt(dayText);
    if (month < 1 || month > 12 || day < 1 || day > LocalDate.of(year, month, 1).lengthOfMonth()) {
      return Double.NaN;
    }
    return (double) LocalDate.of(year, month, day).toEpochDay();
  }

  private static int monthNamed(String name) {
    for (Month month : Month.values()) {
      if (month.name().regionMatches(true, 0, name, 0, name.length())) {
        return month.getValue();
      }
    }
    return 0;
  }

  private static double timeOfDay(Matcher parts) {
    double hour = number(parts, "hour");
    String half = parts.group("half");
    if (hour > (half == null ? 24 : 12)) {
      return Double.NaN;
    }
    if (half != null) {
      hour = hour % 12 + (half.equals("pm") ? 12 : 0);
    }
    double zone = number(parts, "zone");
    double offset = 60 * zone + Math.copySign(number(parts, "zoneMinute"), zone);
    return (60 * hour + number(parts, "minute") + number(parts, "seconds") / 60 - offset)
        / MINUTES_IN_A_DAY;
  }

  private static double number(Matcher parts, String group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Double.parseDouble(digits);
  }

  private static boolean isWord(String part) {
    return !Words.isDigit(part.charAt(0));
  }
}
