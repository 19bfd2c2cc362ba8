package io.cavity.table;

import io.cavity.InputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows below the header that hold data: not blank rows, repeated headers or a last total. */
final class DataRows {
  private static final int SAMPLE_ROWS = 200;
  private static final int SAMPLE_CELLS = 1_000_000;
  private static final Set<String> TOTALS =
      Set.of("total", "totals", "total:", "grand total", "sum", "gesamt", "summe");

  private final String source;
  private final RowSource rows;
  private final Consumer<String> warnings;
  private final Deque<Row> ahead = new ArrayDeque<>();
  private final List<String> names;
  private final @Nullable Row header;
  private final boolean declared;
  private boolean totalsAreData;
  private boolean headerRepeated;
  private boolean gapReported;
  private long lastLine;

  DataRows(String source, RowSource rows, ReadOptions options, Consumer<String> warnings) {
    this.source = source;
    this.rows = rows;
    this.warnings = warnings;
    List<Heading> headings = rows.headings();
    declared = !headings.isEmpty();
    if (declared) {
      header = null;
      names = headings.stream().map(Heading::name).toList();
    } else {
      Layout layout = new Layout(source, sample(options), options, warnings);
      header = layout.header();
      names = layout.names();
      ahead.addAll(layout.data());
    }
    refuseRepeatedNames();
  }

  private List<Row> sample(ReadOptions options) {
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
      throw new InputException(
          source
              + (options.skipLines == null
                  ? " is empty."
                  : " has nothing after the lines that --skip leaves out."));
    }
    return sample;
  }

  /** One name a column; empty for a column that has none. */
  List<String> names() {
    return names;
  }

  boolean hasNames() {
    return declared || header != null;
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
    throw new InputException(
        source
            + " has more than the limit of "
            + Limits.BLANK_ROWS_IN_A_RUN
            + " blank rows in a run.");
  }

  private boolean isRepeatedHeader(Row row) {
    if (header == null || !row.repeats(header)) {
      return false;
    }
    if (!headerRepeated) {
      headerRepeated = true;
      warnings.accept(
          source
              + ": line "
              + row.line()
              + " repeats the header. It was skipped, as any later repeat is.");
    }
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
      warnings.accept(
          source
              + ": skipped line "
              + row.line()
              + ", a last row that starts "
              + Words.quote(row.firstText())
              + ".");
    }
    return !totalsAreData;
  }

  private void checkSize(Row row) {
    if (row.size() < names.size() || row.usedSize() > names.size()) {
      String advice =
          row.size() < names.size()
              ? "Complete or remove the row"
              : "Put quotes around a cell that holds the delimiter";
      throw new InputException(
          source
              + ", line "
              + row.line()
              + ": "
              + Words.count(row.size(), "cell")
              + ", but the table has "
              + Words.count(names.size(), "column")
              + ". "
              + advice
              + ", or give --delimiter or --skip.");
    }
  }

  /** In a table of one column, a blank line may have been meant as a missing cell. */
  private void reportGap(Row row) {
    if (names.size() == 1 && lastLine > 0 && row.line() > lastLine + 1 && !gapReported) {
      gapReported = true;
      warnings.accept(
          source
              + ": blank lines are skipped, first line "
              + (lastLine + 1)
              + ". Write NA for a missing cell.");
    }
    lastLine = row.line();
  }

  private void refuseRepeatedNames() {
    Map<String, Integer> seen = new HashMap<>();
    for (int column = 0; column < names.size(); column++) {
      Integer earlier = seen.put(names.get(column), column);
      if (earlier != null && !names.get(column).isEmpty()) {
        throw new InputException(
            source
                + (header == null ? "" : ", line " + header.line())
                + ": columns "
                + (earlier + 1)
                + " and "
                + (column + 1)
                + " are both named "
                + Words.quote(names.get(column))
                + (declared
                    ? ". Rename one."
                    : ". Rename one, or give --no-header if this row is data."));
      }
    }
  }
}
