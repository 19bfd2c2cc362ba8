package io.cavity;

import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.stream.Stream;

/**
 * Refuses an impossible value. NaN fails every check. The subject is a piece of a {@link Notice}'s
 * template, such as <code>{noise}</code>.
 */
public final class Require {
  private Require() {}

  /** The range is in words, such as "between 0 and 1". */
  public static void that(boolean valid, String subject, String range, double value) {
    if (!valid) {
      throw refusal(
          subject, range, Double.toString(value).replaceFirst("\\.0(?=E|$)", "").replace('E', 'e'));
    }
  }

  public static void atLeast(String subject, int least, long value) {
    if (value < least) {
      throw refusal(subject, least + " or more", value);
    }
  }

  public static void between(String subject, int least, int most, long value) {
    that(value >= least && value <= most, subject, "from " + least + " to " + most, (double) value);
  }

  public static void positive(String subject, double value) {
    that(value > 0 && Double.isFinite(value), subject, "above 0", value);
  }

  public static void notNegative(String subject, double value) {
    that(value >= 0 && Double.isFinite(value), subject, "0 or more", value);
  }

  /** The choice that is spelt so, in any case and with underscores for hyphens. */
  public static <T> T oneOf(String subject, T[] choices, String text) {
    for (T choice : choices) {
      if (choice.toString().equalsIgnoreCase(text.replace('_', '-'))) {
        return choice;
      }
    }
    String all = Stream.of(choices).map(String::valueOf).collect(joining(", "));
    throw new InputException(
        Code.UNKNOWN_NAME,
        subject + " must be one of %s, not '%s'.",
        all.toLowerCase(Locale.ROOT),
        text);
  }

  private static InputException refusal(String subject, String range, Object value) {
    return new InputException(Code.BAD_VALUE, subject + " must be %s, not %s.", range, value);
  }
}
