package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.table.cell.CellsBuilder;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.RowPlaces.Unit;
import io.cavity.table.cell.Words;
import io.cavity.table.read.RowSource.Heading;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The one rule for which rows of a file or a stream are records. Below the header all are, even a
 * line of commas, but for these:
 *
 * <ul>
 *   <li>an empty line, unless it stands between the records of a sheet or of a single column;
 *   <li>a repeat of the header;
 *   <li>a row named "Total" whose numbers are the sums of those above.
 * </ul>
 *
 * No row is judged by those after it, so a stream need not wait. A format that declares its columns
 * has only records.
 */
final class DataRows {
  private static final int SAMPLE_ROWS = 200;
  private static final int SAMPLE_CELLS = 1_000_000;
  private static final Pattern TOTAL =
      Pattern.compile("(?i)(?:(?:grand|sub)[ -]?)?(?:totals?|sum|gesamt|summe)\\b.*");

  private final TableFile file;
  private final RowSource rows;
  private final Deque<Row> ahead = new ArrayDeque<>();
  private final @Nullable Row header;
  private final boolean declared;

  /** One name a column; empty for a column that has none. */
  final List<String> names;

  /** Empty lines that are records if another follows: how many, and the line of the last. */
  private int emptyLines;

  private long lastEmptyLine;

  /** What came after them, and waits for them to be given. */
  private @Nullable Supplier<Row> waiting;

  /** For a file, whose start is looked over for titles and a header. */
  DataRows(TableFile file, RowSource rows) {
    this.file = file;
    this.rows = rows;
    List<Heading> headings = rows.headings();
    declared = !headings.isEmpty();
    if (declared) {
      header = null;
      names = headings.stream().map(Heading::name).toList();
    } else {
      List<Row> sample = sample();
      TableStart start =
          new TableStart(file, sample.stream().filter(row -> !row.holdsNothing()).toList());
      header = start.header;
      names = start.names();
      sample.stream().filter(row -> row.line() > start.lastLine()).forEach(ahead::add);
    }
    refuseRepeatedNames();
  }

  /** For a stream, whose first row is the header or else a record. */
  DataRows(TableFile file, RowSource rows, Row first, boolean isHeader) {
    this.file = file;
    this.rows = rows;
    declared = false;
    header = isHeader ? first : null;
    names = first.texts().map(text -> isHeader ? text : "").toList();
    if (!isHeader) {
      ahead.add(first);
    }
    refuseRepeatedNames();
  }

  private List<Row> sample() {
    List<Row> sample = new ArrayList<>();
    int filled = 0;
    for (int cells = 0; filled < SAMPLE_ROWS && cells < SAMPLE_CELLS; ) {
      Row row = rows.next();
      if (row == null) {
        break;
      }
      if (!sample.isEmpty() || !row.isEmptyLine()) {
        sample.add(row);
      }
      filled += row.holdsNothing() ? 0 : 1;
      cells += Math.max(1, row.size());
    }
    if (filled == 0) {
      throw file.fault(
          Code.TOO_FEW_ROWS,
          file.options.skipLines == null
              ? "is empty."
              : "has nothing after the lines that {skip} leaves out.");
    }
    return sample;
  }

  boolean hasNames() {
    return declared || header != null;
  }

  /**
   * The next record, which has a cell for every name; null at the end. After an {@link
   * InputException} it goes on with the row after.
   *
   * @param above the columns, which have had every record so far
   */
  @Nullable Row next(CellsBuilder[] above) {
    if (declared) {
      return rows.next();
    }
    Supplier<Row> record = waiting == null ? find(above) : waiting;
    if (record != null && emptyLines > 0) {
      waiting = record;
      return Row.blank(lastEmptyLine - --emptyLines, names.size());
    }
    waiting = null;
    return record == null ? null : record.get();
  }

  /** A bad row is a record too, which is refused in its turn. */
  private @Nullable Supplier<Row> find(CellsBuilder[] above) {
    try {
      for (int skipped = 0; skipped <= Limits.BLANK_ROWS_IN_A_RUN; skipped++) {
        Row row = ahead.isEmpty() ? rows.next() : ahead.poll();
        if (row == null) {
          return null;
        } else if (row.isEmptyLine() || row.isFence()) {
          emptyLines +=
              row.isEmptyLine() && (names.size() == 1 || rows.unit() == Unit.SHEET_ROW) ? 1 : 0;
          lastEmptyLine = row.line();
        } else if (row.holdsNothing()) {
          return () -> Row.blank(row.line(), names.size());
        } else if (isRepeatedHeader(row, above) || isTotal(row, above)) {
          emptyLines = 0;
        } else {
          checkSize(row);
          return () -> row;
        }
      }
      throw file.fault(
          Code.PAST_LIMIT,
          "has more than the limit of %s blank rows in a run.",
          Limits.BLANK_ROWS_IN_A_RUN);
    } catch (InputException refusal) {
      return () -> {
        throw refusal;
      };
    }
  }

  /** Names that are numbers, or a lone name among words, may come again as cells. */
  private boolean isRepeatedHeader(Row row, CellsBuilder[] above) {
    if (header == null
        || !row.repeats(header)
        || names.stream().allMatch(HeaderEvidence::isValue)
        || (names.size() == 1 && !above[0].holdsNumbers())) {
      return false;
    }
    file.warnAt(
        row.place(),
        Code.SKIPPED_LINES,
        "%s repeats the header. It was skipped, as any later repeat is.");
    return true;
  }

  private boolean isTotal(Row row, CellsBuilder[] above) {
    String first = row.firstText();
    if (!Character.isLetter(first.charAt(0)) || !TOTAL.matcher(first).matches()) {
      return false;
    }
    List<CellsBuilder.Evidence> cells =
        IntStream.range(0, Math.min(row.size(), above.length))
            .mapToObj(c -> above[c].asTotal(row.text(c)))
            .toList();
    int sums = Collections.frequency(cells, CellsBuilder.Evidence.FOR);
    int others = Collections.frequency(cells, CellsBuilder.Evidence.AGAINST);
    if (sums <= others) {
      return false;
    }
    if (others > 0) {
      throw file.faultAt(
          row.place(),
          Code.AMBIGUOUS_LAYOUT,
          "this row starts %s, but only %s of its %s numbers are the sums of those above. If it is a total, remove it; if not, rename it.",
          Place.quote(first),
          sums,
          sums + others);
    }
    file.warnAt(
        row.place(),
        Code.SKIPPED_LINES,
        "skipped %s, which starts %s and adds up the rows above.",
        Place.quote(first));
    Arrays.stream(above).forEach(CellsBuilder::closeSection);
    return true;
  }

  private void checkSize(Row row) {
    if (row.size() < names.size() || row.usedSize() > names.size()) {
      throw file.faultAt(
          row.place(),
          Code.WRONG_CELL_COUNT,
          "%s, but the table has %s. %s, or give {delimiter} or {skip}.",
          Words.count(row.size(), "cell"),
          Words.count(names.size(), "column"),
          row.size() < names.size()
              ? "Complete or remove the row"
              : "Put quotes around a cell that holds the delimiter");
    }
  }

  private void refuseRepeatedNames() {
    Map<String, Integer> seen = new HashMap<>();
    for (int column = 0; column < names.size(); column++) {
      Integer earlier = seen.put(names.get(column), column);
      if (earlier != null && !names.get(column).isEmpty()) {
        throw new InputException(
            Code.REPEATED_COLUMN,
            "%s: columns %s and %s are both named %s. Rename one"
                + (declared ? "." : ", or give {no-header} if this row is data."),
            file.source().row(header == null ? "" : header.place()),
            earlier + 1,
            column + 1,
            Place.quote(names.get(column)));
      }
    }
  }
}
