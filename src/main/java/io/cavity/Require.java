package io.cavity;

/**
 * Internal: refuses an impossible value. NaN fails every check. The subject is a piece of a {@link
 * Notice}'s template, such as <code>{noise}</code>.
 */
public final class Require {
  private Require() {}

  /** The range is in words, such as "between 0 and 1". */
  public static void that(boolean valid, String subject, String range, double value) {
    if (!valid) {
      String shown = Double.toString(value).replaceFirst("\\.0(?=E|$)", "").replace('E', 'e');
      throw new InputException(Code.BAD_VALUE, subject + " must be %s, not %s.", range, shown);
    }
  }

  public static void atLeast(String subject, int least, long value) {
    that(value >= least, subject, least + " or more", (double) value);
  }

  public static void positive(String subject, double value) {
    that(value > 0 && Double.isFinite(value), subject, "above 0", value);
  }

  public static void notNegative(String subject, double value) {
    that(value >= 0 && Double.isFinite(value), subject, "0 or more", value);
  }
}
