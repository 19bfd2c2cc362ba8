package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.TimeText;
import io.cavity.table.cell.Units;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A label of times until an event. The column of {@link Role#EVENT} may say that some were
 * censored, and an encoder gives those a minus sign.
 *
 * @param numbers how the cells are read
 */
public record Times(Numbers numbers) implements Label {
  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(?:.*[ _.-])?(?:(?:fu|surv|survival|life|rfs)?time|duration|tenure|days|weeks|months|years|hours|cycles|survival|follow.?up)(?:[ _.-].*)?|t");

  private static final Pattern LABEL_NAME = Pattern.compile("(?i)y|label|target|outcome|response");

  /**
   * The last of the columns that have no role, unless only another is named like a time.
   *
   * @param hasOrder whether a column was given to {@link Role#TIME}, perhaps in mistake for this
   */
  public static String among(List<Column> free, boolean hasOrder) {
    Column last = free.get(free.size() - 1);
    if (isNamedSo(last.name()) || LABEL_NAME.matcher(last.name()).matches()) {
      return last.name();
    }
    if (hasOrder) {
      throw last.refusal(
          Code.AMBIGUOUS_LAYOUT,
          "the time to predict would be the last column, %s, since {time} only orders the folds. Name it with {label}.");
    }
    for (Column rival : free) {
      if (isNamedSo(rival.name())) {
        throw last.refusal(
            Code.AMBIGUOUS_LAYOUT,
            "the time to predict could be the last column, %s, or %s. Name it with {label}.",
            Place.quote(rival.name()));
      }
    }
    return last.name();
  }

  /** Whether a column of this name is likely to hold times. */
  public static boolean isNamedSo(String column) {
    return NAME.matcher(column).matches();
  }

  /** Finds the unit of a training column. */
  public static Times fit(Column cells, Spellings.Rule spelling) {
    return new Times(new Numbers(read(cells).unit, spelling));
  }

  /** Spans such as 1:30:00 or "3 days 04:00:00" count in days. */
  private static NumberColumn read(Column cells) {
    boolean hasSpans =
        IntStream.range(0, cells.size())
            .filter(row -> Double.isNaN(cells.plainNumber(row)))
            .mapToObj(cells::text)
            .anyMatch(text -> Units.of(text).isEmpty() && !Double.isNaN(TimeText.days(text)));
    return new NumberColumn(
        cells,
        hasSpans ? NumberColumn.Form.TIMES : NumberColumn.Form.MEASURES,
        "give {label} a column that says how long each row lasted");
  }

  public static boolean isCensored(double signed) {
    return Math.copySign(1, signed) < 0;
  }

  @Override
  public LabelKind kind() {
    return LabelKind.TIME;
  }

  @Override
  public double[] values(Column cells) {
    NumberColumn times = read(cells);
    times.requireUnit(numbers.unit());
    for (int row = 0; row < cells.size(); row++) {
      if (times.values[row] < 0) {
        throw cells.fault(
            row,
            Code.BAD_CELL,
            "is a negative time. Correct it, or name it with {missing}. Censored rows are marked by {event}.");
      }
      times.values[row] += 0.0; // −0 is no censored time
    }
    return times.values;
  }

  @Override
  public int[] strata(double[] values) {
    return stratify(values);
  }

  /** The fifths of the events, and then those of the censored times; −1 for NaN. */
  public static int[] stratify(double[] signed) {
    int[] events = Numbers.fifths(only(signed, false));
    int[] censored = Numbers.fifths(only(signed, true));
    int first = 1 + Arrays.stream(events).max().orElse(-1);
    Arrays.setAll(events, row -> censored[row] < 0 ? events[row] : first + censored[row]);
    return events;
  }

  private static double[] only(double[] signed, boolean censored) {
    return Arrays.stream(signed)
        .map(time -> isCensored(time) == censored ? Math.abs(time) : Double.NaN)
        .toArray();
  }

  @Override
  public boolean[] labelled(Column cells) {
    return numbers.labelled(cells);
  }

  @Override
  public boolean isMissing(String text, Missing missing, boolean isText) {
    return numbers.isMissing(text, missing, isText);
  }

  @Override
  public void requireRareMarkers(Column cells) {}

  @Override
  public Times grownBy(Column cells, Consumer<Notice> warnings) {
    return this;
  }

  @Override
  public Spellings.Rule spelling() {
    return numbers.spelling();
  }

  @Override
  public Json.Fields addTo(Json.Fields json) {
    return numbers.addTo(json).put("target", kind().toString());
  }
}
