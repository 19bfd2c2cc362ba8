package io.cavity.table;

import io.cavity.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A LIBSVM file, as a column for each index up to the highest so far, and then the label. It is no
 * {@link RowSource}, because its width is known only at its end. Smile's parser is not used,
 * because it neither streams nor gives the line of a fault.
 */
final class Libsvm implements BlockSource {
  static final String LABEL = "label";

  private final Lines lines;
  private final Missing missing;
  private final Consumer<String> warnings;
  private @Nullable LibsvmRow next;
  private int lowest = 1;
  private int highest;
  private boolean queryReported;

  Libsvm(Lines lines, ReadOptions options, Consumer<String> warnings) {
    this.lines = lines;
    this.missing = new Missing(options.missing);
    this.warnings = warnings;
    next = parseNext();
    if (next == null) {
      throw new InputException(lines.source() + " is empty.");
    }
  }

  /** The name of the column that holds an index. */
  static String name(int index) {
    return "x" + index;
  }

  @Override
  public List<Column> read(int rowLimit, long cellLimit) {
    List<LibsvmRow> rows = new ArrayList<>();
    for (; next != null && rows.size() < rowLimit; next = parseNext()) {
      int reach = Math.max(highest, Arrays.stream(next.indices()).max().orElse(0));
      long cells = (rows.size() + 1L) * reach;
      if (cells > cellLimit && !rows.isEmpty()) {
        break;
      }
      if (cells > Runtime.getRuntime().maxMemory() / Double.BYTES) {
        throw Limits.outOfMemory(lines.source() + ", with the zeros of its " + reach + " columns,");
      }
      highest = reach;
      lowest = Math.min(lowest, Arrays.stream(next.indices()).min().orElse(1));
      rows.add(next);
    }
    return columns(rows);
  }

  private @Nullable LibsvmRow parseNext() {
    String line = lines.next(LibsvmRow.COMMENT);
    LibsvmRow row = line == null ? null : LibsvmRow.parse(line, lines);
    if (row != null && row.hasQuery() && !queryReported) {
      queryReported = true;
      warnings.accept(lines.source() + ": qid is not used; first at line " + row.line() + ".");
    }
    return row;
  }

  private List<Column> columns(List<LibsvmRow> rows) {
    Map<Integer, double[]> used = new HashMap<>();
    CellsBuilder labels = new CellsBuilder();
    for (int at = 0; at < rows.size(); at++) {
      LibsvmRow row = rows.get(at);
      for (int pair = 0; pair < row.indices().length; pair++) {
        used.computeIfAbsent(row.indices()[pair], index -> new double[rows.size()])[at] =
            row.values()[pair];
      }
      labels.add(row.label());
    }
    Origin origin =
        new Origin(lines.source(), "line", rows.stream().mapToLong(LibsvmRow::line).toArray());
    Cells zeros = Cells.of(new double[rows.size()]);
    List<Column> columns = new ArrayList<>();
    for (int index = lowest; index <= highest; index++) {
      double[] values = used.get(index);
      columns.add(
          new Column(
              name(index),
              Column.Naming.INDEX,
              values == null ? zeros : Cells.of(values),
              origin,
              missing));
    }
    columns.add(new Column(LABEL, Column.Naming.INDEX, labels.build('.', null), origin, missing));
    return columns;
  }

  @Override
  public boolean finished() {
    return next == null;
  }

  @Override
  public void close() {
    lines.close();
  }
}
