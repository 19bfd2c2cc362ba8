package io.cavity.table.cell;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Units of measurement, as they stand after a number or in a row under the header. */
public final class Units {
  private static final String SYMBOL =
      "(?:[pnµμumcdhkKMGT]?(?:m|g|s|[lL]|A|V|Wh?|Ah|Hz|Pa|N|Nm|J|mol|M|bar|Ω|ohm|cal|eV|Sv|Gy|Eq|i?B|bit|bps|I?U|S))"
          + "|[°º] ?[CF]?|[%‰℃℉\\p{Sc}]|[CFKhdtky]";

  private static final String CURRENCY = "USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD";
  private static final Pattern CURRENCY_FIRST = Pattern.compile("^(" + CURRENCY + ") ?(.*\\d)$");

  private static final String WORD =
      "(?i:(?:kg|km|cm|mm|ml|mg|mcg|kw|kwh|mhz|ghz|[kmgt]b|lb|oz|ft|yd|mi|gal|ha|cc|hp|psi|atm|mmhg|rpm|bpm|mph|kph|mpg"
          + "|ppm|ppb|db|lux|px|dpi|deg|degc|degf|rad|pct|pt|pc|sec|min|hr|wk|mo|yr|bn|mn|sqft|sqm|"
          + CURRENCY
          + "|(?:kilo|centi|milli)?(?:gram|metre|meter|litre|liter)|tonne|ton|pound|ounce|mile|acre|knot|inch|inche|in|foot|feet"
          + "|second|minute|hour|day|week|month|year|degree|celsius|kelvin|percent|dollar|euro|volt|watt|unit|count|point)s?)";

  private static final String FACTOR =
      "(?:(?:" + SYMBOL + "|" + WORD + ")(?:\\^?-?[123]|⁻?[¹²³])?)";
  private static final Pattern KNOWN =
      Pattern.compile("(?:1?/)?" + FACTOR + "(?:(?:[/*·. ]| per )" + FACTOR + "){0,3}");

  private static final Pattern MEASURE =
      Pattern.compile(
          "(?<number>[-+−]?[\\d.,' ]*\\d(?:[eE][-+]?\\d++)?+) ?(?<unit>[\\p{L}°º‰℃℉][\\p{L} /*·.^⁻¹²³°-]*+[123]?)");

  /** These may mean thousands or millions, so a number without them is not in their unit. */
  private static final Set<String> FACTORS = Set.of("%", "k", "K", "m", "M", "B", "mn", "bn");

  private static final int LONGEST = 40;

  private Units() {}

  /** Whether the text is a common unit, such as kg, °C or mg/dL. */
  public static boolean isKnown(String text) {
    return text.length() <= LONGEST && KNOWN.matcher(text).matches();
  }

  /** Whether it may scale a number, as a percent sign does. */
  public static boolean isFactor(String unit) {
    return FACTORS.contains(unit);
  }

  /** Equal for kg, Kg and kgs, but not for mW and MW, or for kb and kB. */
  public static String key(String unit) {
    String single = unit.replaceFirst("(?<=\\p{L}{2})s?\\.?$", "");
    return single.matches("[mM].?.?|.i?[bB]") ? single : single.toLowerCase(Locale.ROOT);
  }

  /** A number with a word, such as 70.1 kg or USD 5; null for any other text. */
  public static @Nullable NumberText parse(String text, char mark) {
    if (text.length() > LONGEST || text.chars().noneMatch(Character::isDigit)) {
      return null;
    }
    Matcher parts =
        MEASURE.matcher(CURRENCY_FIRST.matcher(Words.spaced(text)).replaceFirst("$2 $1"));
    NumberText number = parts.matches() ? NumberText.parse(parts.group("number"), mark) : null;
    return number == null ? null : new NumberText(number.digits(), parts.group("unit"));
  }

  /**
   * The word after the number, under either decimal mark; empty if the text is not of that form.
   */
  public static String of(String text) {
    NumberText withPoint = parse(text, '.');
    NumberText measure = withPoint == null ? parse(text, ',') : withPoint;
    return measure == null ? "" : measure.unit();
  }
}
