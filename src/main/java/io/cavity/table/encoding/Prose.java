package io.cavity.table.encoding;

import io.cavity.table.cell.Column;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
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

  /** So many of the values are looked at. */
  private static final int SAMPLE = 2000;

  private static final Pattern ID_NAME =
      Pattern.compile(
          "(?:.* )?(?:key|code|serial|uuid|guid|hash|sha|md|checksum|token|ref|reference|number|num|no|nr|sku|isbn|doi|iban|ssn|vin"
              + "|plate|barcode|ticket|account|user|username|user name|login|handle|password|e ?mail|phone|mobile|tel|fax|url|uri|link|ip|path|file|file ?name|postcode|zip)");

  /** Addresses of mail and pages, paths, and names of files. */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?i)\\S++(?: \\S++){0,3}? <[^@>]++@[^>]++>|[^@\\s]*+@[\\w.-]{3,}+|(?:\\w++://|www\\.|/|[a-z]:\\\\).*|\\S+\\.[a-z]{2}[a-z\\d]{0,2}");

  /** Elements with their counts, such as Fe2O3 and Ca(OH)2. */
  private static final Pattern FORMULA =
      Pattern.compile("(?:(?:[A-Z][a-z]?|[()])(?:[1-9]\\d?|\\d\\.\\d++)?)++");

  private static final Pattern SEQUENCE = Pattern.compile("(?i)[ACGTUN]{8,}+");
  private static final Pattern DIGITS = Pattern.compile("\\p{Nd}++");

  /** As a hash or a random key has, and a word has not. */
  private static final Pattern KEY =
      Pattern.compile(
          "(?:\\p{Alpha}*+\\d{3}|\\p{Alpha}++[-_]\\d{2}|(?:\\p{Alpha}*+\\d++\\p{Alpha}){2})[\\w-]*+|\\p{Alpha}{2,}+[._]?\\p{Lower}*+\\d{2,}+");

  private final DistinctValues levels;
  private final List<String> values;

  private Prose(DistinctValues levels) {
    this.levels = levels;
    values = levels.some(SAMPLE);
  }

  static boolean isIn(Column column, DistinctValues levels) {
    boolean isNamedId =
        Identifiers.isIdName(column.name())
            || column.naming() == Column.Naming.BLANK
            || ID_NAME.matcher(Identifiers.words(column.name()).strip()).matches();
    if (levels.size() < MOST_CHOICES / 3) {
      return false;
    }
    Prose prose = new Prose(levels);
    // A column named ticket or reference may well hold sentences.
    return prose.isVaried() && (!isNamedId || prose.areSentences()) && !prose.areIds();
  }

  private boolean isVaried() {
    if (levels.size() <= MOST_CHOICES) {
      return areSentences() && 2 * levels.size() > levels.total();
    }
    boolean arePhrases = share(value -> value.contains(" ")) >= 0.5;
    return arePhrases
        ? (long) ROWS_OF_A_CHOICE * levels.size() > levels.total()
            || (levels.size() > Categorical.MOST_LEVELS && areSentences())
        : 2L * levels.size() > levels.total();
  }

  private boolean areSentences() {
    return share(
            value -> value.chars().filter(c -> c == ' ' || Character.isIdeographic(c)).count() >= 4)
        >= 0.5;
  }

  private boolean areIds() {
    if (share(SEQUENCE.asMatchPredicate()) >= 0.9) {
      return false;
    }
    boolean isOneShape = isOneShape();
    if (!isOneShape
        && share(FORMULA.asMatchPredicate()) >= 0.9
        && share(value -> value.matches("\\D*+[2-9]\\D.*+|.*[a-z].*+")) >= 0.5) {
      return false;
    }
    long withoutDigits =
        values.stream().map(value -> DIGITS.matcher(value).replaceAll("0")).distinct().count();
    return isOneShape
        || (areSentences() ? withoutDigits < MOST_CHOICES / 3 : 3 * withoutDigits <= values.size())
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
