package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.DateText;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.Units;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What kind of label a column's cells show, where the user has not said. */
public final class LabelCells {
  /** So many values that recur may be classes or grades. */
  private static final int FEW = NewClasses.FEW;

  /** More whole values than this may well be counts or ratings. */
  private static final int SURELY_CLASSES = 5;

  /** The codes of classes seldom span more. */
  private static final int FAR_APART = 50;

  private final Column column;

  /** The distinct numbers as they were written, so that 12% is 12, in rising order. */
  private final double[] values;

  /** How many rows have each. */
  private final int[] counts;

  private final int rows;
  private final long singles;
  private final boolean areWhole;

  /** How many rows have each text that is neither a number nor missing. */
  private final Map<String, Integer> words = new HashMap<>();

  public LabelCells(Column column) {
    this.column = column;
    double[] numbers = new double[column.size()];
    Map<String, Double> read = new HashMap<>();
    for (int row = 0; row < numbers.length; row++) {
      numbers[row] = column.plainNumber(row) + 0.0;
      if (Double.isNaN(numbers[row]) && !column.missing().amongNumbers(column.text(row))) {
        numbers[row] = read.computeIfAbsent(column.text(row), this::written);
        if (Double.isNaN(numbers[row])) {
          words.merge(column.text(row), 1, Integer::sum);
        }
      }
    }
    double[] sorted = Arrays.stream(numbers).filter(y -> !Double.isNaN(y)).sorted().toArray();
    rows = sorted.length;
    int[] starts =
        IntStream.rangeClosed(0, rows)
            .filter(i -> i == 0 || i == sorted.length || sorted[i] != sorted[i - 1])
            .toArray();
    values = IntStream.range(1, starts.length).mapToDouble(k -> sorted[starts[k - 1]]).toArray();
    counts = IntStream.range(1, starts.length).map(k -> starts[k] - starts[k - 1]).toArray();
    singles = Arrays.stream(counts).filter(count -> count == 1).count();
    areWhole = Arrays.stream(values).allMatch(y -> y == Math.rint(y));
  }

  /** NaN for a word. Under an unclear decimal mark, either will do here. */
  private double written(String text) {
    char usual = column.cells().decimalMark() == ',' ? ',' : '.';
    NumberText number = parse(text, usual);
    number = number == null ? parse(text, usual == ',' ? '.' : ',') : number;
    return number == null ? Double.NaN : Double.parseDouble(number.digits()) + 0.0;
  }

  private static @Nullable NumberText parse(String text, char mark) {
    NumberText number = NumberText.parse(text, mark);
    return number != null || DateText.isDate(text) ? number : Units.parse(text, mark);
  }

  /**
   * Of a training column.
   *
   * @throws InputException for ids, and where a person could not tell
   */
  public LabelKind kind() {
    if (!varies()) {
      boolean isFraction = values.length == 1 && !areWhole && words.isEmpty() && !column.isText();
      return isFraction ? LabelKind.NUMBER : LabelKind.CLASSES;
    }
    if (values.length <= FEW && !looksMeasured()) {
      return areWhole || !words.isEmpty() ? LabelKind.CLASSES : ofFewFractions();
    }
    if (areWhole) {
      refuseNames();
    }
    return LabelKind.NUMBER;
  }

  /**
   * Of a pool, which has few labels or none. The first row of each class is a single one too, so
   * whole numbers must be far apart before they are taken for measurements.
   *
   * @param seeks whether the highest or lowest label is sought, which speaks for a number
   */
  public LabelKind kindSoFar(boolean seeks) {
    boolean areTwoClasses =
        values.length == 2
            && ((values[1] == 1 && (values[0] == 0 || values[0] == -1))
                || (singles == 0 && rows >= FEW / 2));
    boolean isText = column.isText() && rows > 0;
    if (isText || areTwoClasses || (!words.isEmpty() && 2 * words.size() > values.length)) {
      return LabelKind.CLASSES;
    }
    if (seeks) {
      return LabelKind.NUMBER;
    }
    if (values.length > FEW || (!areWhole && varies())) {
      return kind();
    }
    boolean areMeasured =
        words.isEmpty()
            && 2 * singles > rows
            && (!areWhole || (values.length > 2 && span() > FAR_APART));
    return areMeasured ? LabelKind.NUMBER : LabelKind.CLASSES;
  }

  /** Grades are bare numbers. Where 1.1 stands beside 1.10, they may be the names of sections. */
  private LabelKind ofFewFractions() {
    List<String> texts =
        column.texts().distinct().filter(text -> !column.missing().amongNumbers(text)).toList();
    if (texts.stream().anyMatch(text -> NumberText.exact(text) == null)) {
      return LabelKind.NUMBER;
    }
    return texts.stream()
            .anyMatch(text -> text.matches("\\d+\\.[1-9]") && texts.contains(text + "0"))
        ? LabelKind.CLASSES
        : LabelKind.GRADES;
  }

  /** Whether {@link #kind} is a number, with no doubt. */
  boolean isNumber() {
    try {
      return kind() == LabelKind.NUMBER;
    } catch (InputException doubt) {
      return false;
    }
  }

  /**
   * Whether it holds over two numbers. A few stray words are left for the error that points at the
   * first.
   */
  boolean varies() {
    int wordRows = words.values().stream().mapToInt(Integer::intValue).sum();
    return values.length > 2
        && !column.isText()
        && 4 * words.size() <= values.length
        && wordRows <= rows
        && haveRealUnits();
  }

  /** As 70 kg and 154 lb have, and the codes 12a and 3rd have not. */
  private boolean haveRealUnits() {
    Set<String> units =
        IntStream.range(0, column.size())
            .filter(row -> Double.isNaN(column.plainNumber(row)))
            .mapToObj(row -> Units.of(column.text(row)))
            .filter(unit -> !unit.isEmpty())
            .map(Units::key)
            .collect(Collectors.toSet());
    return units.size() <= 2 || (units.size() == 3 && units.stream().allMatch(Units::isKnown));
  }

  /** For few values: classes and grades recur, and the measurements of a small table do not. */
  private boolean looksMeasured() {
    if (!areWhole) {
      return singles > 1 && (2 * singles > values.length || 10 * singles > rows);
    }
    return values.length >= FEW / 2
        ? 2 * singles > values.length
        : 2 * singles > rows && span() > FEW;
  }

  private double span() {
    return values[values.length - 1] - values[0] + 1;
  }

  /** Whole numbers may name rows, days or classes rather than measure anything. */
  private void refuseNames() {
    if (Identifiers.isMeasureName(column.name()) && !holdsDates()) {
      return;
    }
    boolean isShuffledCount = rows >= FEW && singles == rows && span() == rows && values[0] <= 1;
    boolean areLongCodes = rows >= FEW && values[0] >= 1e8 && haveOneLength();
    String what =
        holdsDates()
            ? "holds dates"
            : isShuffledCount || areLongCodes || Identifiers.isRunningNumber(column, false, false)
                ? "looks like an id or a row number"
                : "";
    if (!what.isEmpty()) {
      throw column.refusal(
          Code.NOT_CLASSES,
          Label.SUBJECT + "%s. Choose another with {label}, or give {target number} if it is one.",
          what);
    }
    if (Identifiers.isCodeName(column) || isPadded() || areEvenCodes()) {
      throw column.refusal(
          Code.AMBIGUOUS_TARGET,
          Label.SUBJECT
              + "has %s different whole numbers, which may be a quantity or the codes of classes. Give {target number} or {target classes}.",
          values.length);
    }
  }

  private boolean haveOneLength() {
    return Math.floor(Math.log10(values[0])) == Math.floor(Math.log10(values[values.length - 1]));
  }

  /** Such as 20240131. */
  private boolean holdsDates() {
    return values.length >= FEW / 2
        && Arrays.stream(values)
            .allMatch(
                y ->
                    y > 1900_00_00
                        && y < 2100_00_00
                        && y % 100 >= 1
                        && y % 100 <= 31
                        && y % 10_000 > 100
                        && y % 10_000 < 1300);
  }

  /** Such as 007. */
  private boolean isPadded() {
    return column.texts().limit(1000).anyMatch(text -> text.matches("0\\d+"));
  }

  /**
   * Consecutive values whose counts are about equal, or that start at 0 or 1 and whose counts jump
   * about. Those of a quantity rise and fall, and thin out at an end.
   */
  private boolean areEvenCodes() {
    int size = values.length;
    double mean = (double) rows / size;
    if (size <= FEW || mean < 2 || span() > 1.1 * size) {
      return false;
    }
    double variance = Arrays.stream(counts).mapToDouble(n -> (n - mean) * (n - mean)).sum() / size;
    long jumps =
        IntStream.range(1, size)
            .filter(k -> Math.abs(Math.log((counts[k] + 10.0) / (counts[k - 1] + 10.0))) > 0.5)
            .count();
    boolean startsLikeCodes = values[0] == 0 || values[0] == 1;
    return variance - mean <= 0.1 * mean * mean || (startsLikeCodes && 3 * jumps > size);
  }

  /** For classes that may as well be counts or ratings, and grades that may be measurements. */
  public Optional<Notice> doubt(LabelKind kind) {
    if (kind != LabelKind.CLASSES) {
      String text =
          "has %s different numbers, which were taken for grades. If they are measurements, give {target number}.";
      return kind == LabelKind.GRADES && values.length > FEW / 2
          ? Optional.of(column.notice(Code.ASSUMED_TARGET, Label.SUBJECT + text, values.length))
          : Optional.empty();
    }
    boolean areMany =
        values.length > SURELY_CLASSES || (values.length > 2 && span() > FEW && singles == rows);
    if (column.isText() || !words.isEmpty() || !areWhole || !areMany) {
      return Optional.empty();
    }
    String text =
        "has %s different whole numbers, which were taken for classes with no order. If they are counts or amounts, give {target number}; if ratings, {target grades}.";
    return Optional.of(column.notice(Code.ASSUMED_TARGET, Label.SUBJECT + text, values.length));
  }
}
