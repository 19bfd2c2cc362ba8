package io.cavity.table.encoding;

import io.cavity.table.cell.Column;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.cell.Words;
import java.util.Arrays;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;

/** Recognises columns that name the rows rather than describe them. */
final class Identifiers {
  /** With fewer rows, a real category may well differ in each. */
  private static final int ROWS_TO_JUDGE_TEXT = 10;

  private static final int ROWS_TO_JUDGE_NUMBERS = 20;

  /** What pandas, R and spreadsheets call the numbers that they give to rows. */
  private static final Pattern ROW_NAME =
      Pattern.compile(
          "row[ ._]?(?:id|names?|num(?:ber)?|no)|unnamed: \\d+(?:\\.\\d+)?|\\.\\.\\.1|level_0|#");

  /** These may name the rows or measure something. */
  private static final Set<String> COUNTER_NAMES =
      Set.of("index", "idx", "row", "no", "no.", "nr", "nr.", "obs", "serial", "key");

  /** A column with one of these in its name may well rise by one from row to row. */
  private static final Pattern MEASURE_NAME =
      Pattern.compile(
          "(?:.* )?(?:year|yr|quarter|month|week|day|hour|minute|second|time|timestamp|date|period|age|dose|dosage"
              + "|temp|temperature|depth|cycle|step|epoch|t|height|weight|length|width|distance|pressure|speed"
              + "|angle|size|price|wavelength|frequency|kg|cm|mm|km|mg|ml|nm|hz)s?(?: .*)?");

  /** How often a counter may start again, as it does where files were joined. */
  private static final int MOST_RESTARTS = 5;

  private static final Set<String> POSTCODE_NAMES =
      Set.of("zip", "zipcode", "postcode", "postalcode", "plz");

  private Identifiers() {}

  /** Whether the name is id, or ends in it as in patient_id and PassengerId. */
  static boolean isIdName(String name) {
    String folded = Words.fold(name);
    if (!folded.endsWith("id")) {
      return false;
    }
    int before = name.length() - 3;
    return before < 0
        || !Character.isLetter(name.charAt(before))
        || (Character.isLowerCase(name.charAt(before)) && name.charAt(before + 1) == 'I');
  }

  /** Whether a column of numbers is there to number the rows, by its name or by its course. */
  static boolean isRunningNumber(Column column, boolean isFirst, boolean isAlone) {
    double[] values = wholeNumbers(column);
    if (values.length < 3 || column.naming() == Column.Naming.INDEX) {
      return false;
    }
    boolean mayCount =
        values.length >= ROWS_TO_JUDGE_NUMBERS
            && !isAlone
            && !isMeasureName(column.name())
            && !Arrays.stream(values).allMatch(year -> year >= 1800 && year <= 2100);
    return isNamedSo(column, values, isFirst)
        || (mayCount && (counts(values, 1) || counts(values, -1)));
  }

  /** A training table may be a random part of a file, so gaps and any order are allowed here. */
  private static boolean isNamedSo(Column column, double[] values, boolean isFirst) {
    int n = values.length;
    String name = Words.fold(column.name());
    LongSupplier distinct = () -> column.texts().distinct().count();
    if (column.naming() == Column.Naming.POSITION) {
      return isFirst
          && column.places().isFile()
          && n >= ROWS_TO_JUDGE_NUMBERS
          && Arrays.stream(values).allMatch(value -> value >= 0 && value <= 2.0 * n)
          && distinct.getAsLong() == n;
    }
    if (column.naming() == Column.Naming.BLANK || ROW_NAME.matcher(name).matches()) {
      return distinct.getAsLong() >= Math.min(0.9 * n, Math.max(ROWS_TO_JUDGE_TEXT, 0.1 * n));
    }
    boolean isNamed =
        isIdName(column.name()) || (COUNTER_NAMES.contains(name) && isPartOfACount(values));
    return isNamed && distinct.getAsLong() >= 0.9 * n;
  }

  /** In order, or else starting near 0 and at least a twentieth of the numbers from there. */
  private static boolean isPartOfACount(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    double step = sorted[sorted.length - 1] / sorted.length;
    return Arrays.equals(values, sorted)
        || (step <= 20 && sorted[0] >= 0 && sorted[0] <= 1 + 5 * step);
  }

  static boolean isMeasureName(String name) {
    return MEASURE_NAME.matcher(words(name)).matches();
  }

  /** Whether its name says that a column's numbers stand for things, as class and store_id do. */
  static boolean isCodeName(Column column) {
    return isIdName(column.name())
        || isPostcode(column)
        || words(column.name()).matches("(?:.* )?(?:class|category|code|type|cluster|diagnosis)");
  }

  static String words(String name) {
    return Words.fold(name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|\\P{L}+", " "));
  }

  /**
   * Whether the values move by one down the file, but for gaps and a few repeats or restarts.
   * Numbers that each come more than three times count within groups, and do not name the rows.
   */
  private static boolean counts(double[] values, int direction) {
    int ones = 0;
    int repeats = 0;
    int restarts = 0;
    for (int row = 1; row < values.length; row++) {
      double step = direction * (values[row] - values[row - 1]);
      ones += step == 1 ? 1 : 0;
      repeats += step == 0 ? 1 : 0;
      restarts += step < 0 ? 1 : 0;
    }
    return 2 * ones >= values.length
        && 8 * (repeats + restarts) <= values.length
        && restarts <= Math.max(MOST_RESTARTS, values.length / 500)
        && 3 * Arrays.stream(values).distinct().count() >= values.length;
  }

  /** Whether it has the name that pandas gives in Parquet to an index that has none. */
  static boolean isFrameIndex(Column column) {
    return column.name().matches("__index_level_\\d+__");
  }

  /** Whether a column of numbers is named as postcodes are. */
  static boolean isPostcode(Column column) {
    return POSTCODE_NAMES.contains(NameIndex.fold(column.name()));
  }

  /** Whether the values are the e-mail addresses of many people, however often each comes. */
  static boolean areAddresses(DistinctValues levels) {
    return levels.size() >= ROWS_TO_JUDGE_TEXT
        && 10
                * levels.names().stream()
                    .filter(name -> name.matches("[^@ ]++@[^@ .]++\\.[^@ ]++"))
                    .count()
            >= 9L * levels.size();
  }

  /** Whether text differs in every row, or in nine of ten. */
  static boolean isUniqueText(Column column, DistinctValues levels) {
    boolean named = isIdName(column.name()) || column.naming() == Column.Naming.BLANK;
    return levels.total() >= (named ? 2 : ROWS_TO_JUDGE_TEXT)
        && 10L * levels.size() >= 9L * levels.total();
  }

  /** Those of the filled cells; none if a cell is anything else, or if many are empty. */
  private static double[] wholeNumbers(Column column) {
    double[] values = new double[column.size()];
    int count = 0;
    for (int row = 0; row < column.size(); row++) {
      double value = column.number(row);
      if (value == Math.rint(value)) {
        values[count++] = value;
      } else if (!Double.isNaN(value) || !column.missing().amongNumbers(column.text(row))) {
        return new double[0];
      }
    }
    return Arrays.copyOf(values, 10L * count >= 9L * values.length ? count : 0);
  }
}
