package io.cavity;

/** Internal: refuses an impossible parameter by the name of its option. NaN fails every check. */
public final class Require {
  private Require() {}

  /** The range is in words, such as "between 0 and 1". */
  public static void that(boolean valid, String option, String range, double value) {
    if (!valid) {
      String shown = Double.toString(value).replaceFirst("\\.0(?=E|$)", "").replace('E', 'e');
      throw new InputException(option + " must be " + range + ", not " + shown + ".");
    }
  }

  public static void positive(String option, double value) {
    that(value > 0 && Double.isFinite(value), option, "above 0", value);
  }

  public static void notNegative(String option, double value) {
    that(value >= 0 && Double.isFinite(value), option, "0 or more", value);
  }
}
