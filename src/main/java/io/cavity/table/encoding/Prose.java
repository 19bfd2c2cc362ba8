package io.cavity.table.encoding;

import io.cavity.table.cell.Column;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Tells texts that say something, such as notes, names and formulas, from categories and from ids.
 * The characters of an id would tell the order of the rows, and who is in them.
 */
final class Prose {
  /** A list of choices has no more values than this, or has them in five rows each. */
  private static final int MOST_CHOICES = 30;

  private static final int ROWS_OF_A_CHOICE = 5;

  /** So many of the values are looked at, and so many characters of each. */
  private static final int SAMPLE = 2000;

  private static final Pattern ID_NAME =
      Pattern.compile(
          "(?:.* )?(?:key|code|serial|uuid|guid|hash|sha|md|checksum|token|ref|reference|number|num|no|nr|sku|isbn|doi|iban|ssn|vin"
              + "|plate|barcode|ticket|account|user|username|user name|login|handle|password|e ?mail|phone|mobile|tel|fax|url|uri|link|ip|path|file|file ?name|postcode|zip)");

  /** E-mail and web addresses, paths, names of files and of users, UUIDs and Roman numbers. */
  private static final Pattern ADDRESS =
      Pattern.compile(
          String.join(
              "|",
              "(?:\\S++ ){0,4}\\S*?@[\\w-]++\\.\\S++(?: \\S++){0,2}",
              "(?:\\w++://|www\\.|/|\\p{Alpha}:\\\\|[\\w-]++(?:\\.[\\w-]++)++/).*",
              "[\\w.-]*+(?:[/\\\\]++[\\w.-]++){2,}+/?",
              ".*\\.(?i:pdf|docx?|xlsx?|pptx?|csv|txt|json|xml|html?|jpe?g|png|gif|tiff?|wav|mp[34]|zip)",
              "\\S+\\.[a-z]{2}[a-z\\d]{0,2}|\\p{L}++[._]\\p{L}++",
              "\\S*\\p{XDigit}{8}-\\p{XDigit}{4}-\\S*+",
              "[IVXLM][IVXLCDM]*+"));

  /** Elements with their counts, such as Fe2O3 and Ca(OH)2. */
  private static final Pattern FORMULA =
      Pattern.compile("(?:(?:[A-Z][a-z]|[BCFHIKNOPSUVWY()])(?:\\d\\.\\d++|[1-9]\\d?)?){2,}+");

  /** Of DNA, or of amino acids. */
  private static final Pattern SEQUENCE =
      Pattern.compile("[acgtun]{8,}+|[ACGTUN]{8,}+|[AC-IK-NP-TVWY]{8,}+");

  /** A space, or about as much of a script that has none as makes a word. */
  private static final Pattern WORD_END =
      Pattern.compile(
          " |\\p{IsHan}|[\\p{IsThai}\\p{IsLao}\\p{IsKhmer}\\p{IsMyanmar}\\p{IsHiragana}\\p{IsKatakana}]{3}");

  private static final Pattern DIGITS = Pattern.compile("\\p{Nd}++");

  /** As a hash or a random key has, and a word has not. */
  private static final Pattern KEY =
      Pattern.compile(
          "(?:\\p{Alpha}*+\\d{3}|\\p{Alpha}++[-_]\\d{2}|(?:\\p{Alpha}*+\\d++\\p{Alpha}){2})[\\w-]*+|\\p{Alpha}{2,}+[._]?\\p{Lower}*+\\d{2,}+");

  private final DistinctValues levels;
  private final List<String> values;

  Prose(DistinctValues levels) {
    this.levels = levels;
    values =
        levels.some(SAMPLE).stream()
            .map(value -> value.substring(0, Math.min(value.length(), SAMPLE)))
            .toList();
  }

  boolean isIn(Column column) {
    boolean isNamedId =
        Identifiers.isIdName(column.name())
            || column.naming() == Column.Naming.BLANK
            || ID_NAME.matcher(Identifiers.words(column.name()).strip()).matches();

    // A column named ticket or reference may well hold sentences.
    return isVaried() && (!isNamedId || areSentences()) && !areIds();
  }

  /**
   * Whether the first or the last number in a value mostly belongs to it alone, as in "Ticket 81:
   * no sound".
   */
  boolean hasSerials() {
    List<List<String>> numbers =
        values.stream()
            .map(value -> DIGITS.matcher(value).results().map(MatchResult::group).toList())
            .filter(found -> !found.isEmpty())
            .toList();
    long different =
        Math.max(
            numbers.stream().map(found -> found.get(0)).distinct().count(),
            numbers.stream().map(found -> found.get(found.size() - 1)).distinct().count());
    return different >= Math.max(MOST_CHOICES / 3, 0.4 * values.size()) && !areFormulas();
  }

  private boolean areFormulas() {
    return share(FORMULA.asMatchPredicate()) >= 0.9
        && (shapes() > 2 || share(value -> value.matches("C\\d*+H.*")) >= 0.9);
  }

  /** How many values there would be, if all numbers were the same. */
  private long shapes() {
    return values.stream().map(Prose::withoutNumbers).distinct().count();
  }

  static String withoutNumbers(String value) {
    return DIGITS.matcher(value).replaceAll("0");
  }

  private boolean isVaried() {
    if (levels.size() <= MOST_CHOICES) {
      return areSentences()
          && (levels.size() >= MOST_CHOICES / 3
              ? 2 * levels.size() > levels.total()
              : levels.size() > 2 && levels.size() == levels.total());
    }
    boolean arePhrases = share(value -> value.contains(" ")) >= 0.5;
    return arePhrases
        ? (long) ROWS_OF_A_CHOICE * levels.size() > levels.total()
            || (levels.size() > Categorical.MOST_LEVELS && areSentences())
        : 2L * levels.size() > levels.total();
  }

  private boolean areSentences() {
    return share(value -> WORD_END.matcher(value).results().limit(4).count() == 4) >= 0.5;
  }

  private boolean areIds() {
    if (share(SEQUENCE.asMatchPredicate()) >= 0.9 || areFormulas()) {
      return false;
    }
    return isOneShape()
        || (areSentences()
            ? shapes() < Math.min(MOST_CHOICES / 3, values.size())
            : 3 * shapes() <= values.size())
        || (hasSerials() && share(value -> value.contains(" ")) < 0.5)
        || share(ADDRESS.asMatchPredicate().or(KEY.asMatchPredicate())) >= 0.5
        || share(
                value ->
                    2 * value.codePoints().filter(Character::isLetter).count()
                        < value.codePoints().filter(Character::isDigit).count())
            >= 0.5;
  }

  /** Whether nearly all are in ASCII and of one or two lengths, as keys are and words are not. */
  private boolean isOneShape() {
    Map<Integer, Long> lengths =
        values.stream().collect(Collectors.groupingBy(String::length, Collectors.counting()));
    long usual =
        lengths.values().stream()
            .sorted(Comparator.reverseOrder())
            .limit(2)
            .mapToLong(count -> count)
            .sum();
    return usual >= 0.9 * values.size()
        && !areSentences()
        && share(
                value ->
                    value.matches("\\p{ASCII}*+")
                        && !value.matches("\\p{Alpha}\\p{Lower}++(?:,? \\p{Alpha}\\p{Lower}++)++"))
            >= 0.9;
  }

  private double share(Predicate<String> test) {
    return (double) values.stream().filter(test).count() / values.size();
  }
}
