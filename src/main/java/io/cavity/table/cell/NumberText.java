package io.cavity.table.cell;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number as people write it: with thousands marks, a Unicode or trailing minus, accountants'
 * brackets, or a percent or currency sign.
 *
 * @param digits the same number in Java's notation, without its unit
 * @param unit "%", a currency sign, one of the {@link Units}, or empty
 */
public record NumberText(String digits, String unit) {
  /** Stands in for the decimal mark of a file that does not show which one it uses. */
  public static final char UNKNOWN_MARK = '?';

  private static final int LONGEST = 400;
  private static final Set<String> INFINITIES = Set.of("inf", "infinity", "∞", "1.#inf");
  private static final Pattern WITH_POINT = pattern("\\.", "[, ']");
  private static final Pattern WITH_COMMA = pattern(",", "[. ']");

  private static Pattern pattern(String mark, String thousands) {
    String grouped = "[1-9]\\d{0,2}(?:" + thousands + "\\d{2,3}){0,20}" + thousands + "\\d{3}";
    String before = "(?<sign>[-+]?) ?(?<before>(?:[A-Z]{0,2}\\p{Sc}|%)?) ?(?<innerSign>[-+]?)";
    String whole = "(?=" + mark + "?\\d)(?<whole>" + grouped + "|\\d*)";
    String fraction = "(?:" + mark + "(?<fraction>\\d*))?";
    String after = "(?<exponent>(?:[eE][-+]?\\d{1,4})?) ?(?<after>[%\\p{Sc}]?)";
    return Pattern.compile(before + whole + fraction + after);
  }

  /** The value, where 12% is 0.12. It is infinite if a double cannot hold it. */
  public double value() {
    return unit.equals("%")
        ? new BigDecimal(digits).scaleByPowerOfTen(-2).doubleValue()
        : Double.parseDouble(digits);
  }

  /** Null if the text is no number, or if its value depends on an unknown mark. */
  public static @Nullable NumberText parse(String text, char mark) {
    if (mark == UNKNOWN_MARK) {
      NumberText withPoint = parse(text, '.');
      return Objects.equals(withPoint, parse(text, ',')) ? withPoint : null;
    }
    if (text.length() > LONGEST || !hasDigit(text)) {
      return null;
    }
    String plain = withAsciiSigns(Words.trim(text));
    if (plain.startsWith("(") && plain.endsWith(")")) {
      plain = "-" + plain.substring(1, plain.length() - 1);
    } else if (plain.endsWith("-")) {
      plain = "-" + plain.substring(0, plain.length() - 1);
    }
    Matcher parts = (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(plain);
    if (!parts.matches()) {
      return null;
    }
    String sign = parts.group("sign") + parts.group("innerSign");
    String before = parts.group("before");
    String after = parts.group("after");
    if (sign.length() > 1 || !(before.isEmpty() || after.isEmpty())) {
      return null;
    }
    String whole =
        parts.group("whole").replace(",", "").replace(".", "").replace(" ", "").replace("'", "");
    String fraction = parts.group("fraction") == null ? "" : "." + parts.group("fraction");
    return new NumberText(sign + whole + fraction + parts.group("exponent"), before + after);
  }

  /** Whether the text is a number under either decimal mark. */
  public static boolean isNumber(String text) {
    return parse(text, '.') != null || parse(text, ',') != null;
  }

  public static boolean isInfinity(String text) {
    String word = withAsciiSigns(Words.fold(text));
    return INFINITIES.contains(
        word.startsWith("-") || word.startsWith("+") ? word.substring(1) : word);
  }

  /**
   * The unrounded value of a bare number, for telling labels apart; null for any other text, such
   * as the grade 1-.
   */
  public static @Nullable BigDecimal exact(String text) {
    NumberText withPoint = parse(text, '.');
    NumberText withComma = parse(text, ',');
    NumberText number = withPoint == null ? withComma : withPoint;
    if (number == null
        || !number.unit.isEmpty()
        || text.contains("(")
        || Words.trim(text).endsWith("-")) {
      return null;
    }
    return new BigDecimal(number.digits).stripTrailingZeros();
  }

  private static boolean hasDigit(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isDigit(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private static String withAsciiSigns(String text) {
    char[] chars = Words.narrow(text).toCharArray();
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      if (c == '−' || c == '–' || c == '‐' || c == '‑') {
        chars[i] = '-';
      } else if (c == '’') {
        chars[i] = '\'';
      } else if (Words.isSpace(c)) {
        chars[i] = ' ';
      }
    }
    return new String(chars);
  }

  /** Equal for two texts that may be one value: "AA" and "aa ", or 1.1, 1.10 and +1.1. */
  public static String key(String text) {
    BigDecimal number = exact(text);
    return number == null ? Words.fold(text) : number.toString();
  }

  /** In numeric order if all are numbers, and otherwise by character, case aside. */
  public static List<String> sorted(Collection<String> texts) {
    Map<String, BigDecimal> numbers = new HashMap<>();
    texts.forEach(text -> numbers.computeIfAbsent(text, NumberText::exact));
    List<String> sorted = new ArrayList<>(texts);
    Collections.sort(sorted);
    sorted.sort(
        numbers.size() == sorted.size()
            ? Comparator.comparing(numbers::get)
            : String.CASE_INSENSITIVE_ORDER);
    return List.copyOf(sorted);
  }
}
