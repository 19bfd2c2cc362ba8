package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The rows below the header that hold data: not blank rows, repeated headers or a last total. */
final class DataRows {
  private static final int SAMPLE_ROWS = 200;
  private static final int SAMPLE_CELLS = 1_000_000;
  private static final Set<String> TOTALS =
      Set.of("total", "totals", "total:", "grand total", "sum", "gesamt", "summe");

  private final TableFile file;
  private final RowSource rows;
  private final Deque<Row> ahead = new ArrayDeque<>();
  private final List<String> names;
  private final @Nullable Row header;
  private final boolean declared;
  private boolean totalsAreData;
  private long lastLine;

  DataRows(TableFile file, RowSource rows) {
    this.file = file;
    this.rows = rows;
    List<Heading> headings = rows.headings();
    declared = !headings.isEmpty();
    if (declared) {
      header = null;
      names = headings.stream().map(Heading::name).toList();
    } else {
      TableStart start = new TableStart(file, sample());
      header = start.header();
      names = start.names();
      ahead.addAll(start.data());
    }
    refuseRepeatedNames();
  }

  private List<Row> sample() {
    List<Row> sample = new ArrayList<>();
    for (int cells = 0; sample.size() < SAMPLE_ROWS && cells < SAMPLE_CELLS; ) {
      Row row = nextInFile();
      if (row == null) {
        break;
      }
      sample.add(row);
      cells += row.size();
    }
    if (sample.isEmpty()) {
      throw file.fault(
          Code.TOO_FEW_ROWS,
          file.options.skipLines == null
              ? "is empty."
              : "has nothing after the lines that {skip} leaves out.");
    }
    return sample;
  }

  /** One name a column; empty for a column that has none. */
  List<String> names() {
    return names;
  }

  boolean hasNames() {
    return declared ? rows.hasNames() : header != null;
  }

  /** The next row, which has a cell for every name; null at the end. */
  @Nullable Row next() {
    if (declared) {
      return rows.next();
    }
    for (Row row = take(); row != null; row = take()) {
      if (!isRepeatedHeader(row) && !isFinalTotal(row)) {
        checkSize(row);
        reportGap(row);
        return row;
      }
    }
    return null;
  }

  private @Nullable Row take() {
    return ahead.isEmpty() ? nextInFile() : ahead.poll();
  }

  private @Nullable Row nextInFile() {
    for (int blank = 0; blank < Limits.BLANK_ROWS_IN_A_RUN; blank++) {
      Row row = rows.next();
      if (row == null || !row.holdsNothing()) {
        return row;
      }
    }
    throw file.fault(
        Code.PAST_LIMIT,
        "has more than the limit of %s blank rows in a run.",
        Limits.BLANK_ROWS_IN_A_RUN);
  }

  private boolean isRepeatedHeader(Row row) {
    if (header == null || !row.repeats(header)) {
      return false;
    }
    file.warnAt(
        row.place(),
        Code.SKIPPED_LINES,
        "%s repeats the header. It was skipped, as any later repeat is.");
    return true;
  }

  private boolean isFinalTotal(Row row) {
    if (totalsAreData || !TOTALS.contains(row.firstText().toLowerCase(Locale.ROOT))) {
      return false;
    }
    Row following = take();
    if (following != null) {
      ahead.addFirst(following);
    }
    totalsAreData = following != null || lastLine == 0;
    if (!totalsAreData) {
      file.warnAt(
          row.place(),
          Code.SKIPPED_LINES,
          "skipped %s, a last row that starts %s.",
          Place.quote(row.firstText()));
    }
    return !totalsAreData;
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

  /** In a table of one column, a blank line may have been meant as a missing cell. */
  private void reportGap(Row row) {
    if (names.size() == 1 && lastLine > 0 && row.line() > lastLine + 1) {
      file.warnAt(
          "line " + (lastLine + 1),
          Code.SKIPPED_LINES,
          "blank lines are skipped, first %s. Write NA for a missing cell.");
    }
    lastLine = row.line();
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
