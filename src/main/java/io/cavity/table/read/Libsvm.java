package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.table.cell.Cells;
import io.cavity.table.cell.CellsBuilder;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.RowPlaces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A LIBSVM file, as a column for each index up to the highest so far, and then the label. It is no
 * {@link RowSource}, because its width is known only at its end. Smile's parser is not used,
 * because it neither streams nor gives the line of a fault.
 */
public final class Libsvm implements BlockSource {

  private final Lines lines;
  private @Nullable LibsvmRow next;
  private int lowest = 1;
  private int highest;

  Libsvm(Lines lines) {
    this.lines = lines;
    next = parseNext();
    if (next == null) {
      throw lines.file.fault(Code.TOO_FEW_ROWS, "is empty.");
    }
  }

  /** The name of the column that holds an index. */
  public static String name(int index) {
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
        throw Limits.outOfMemory(
            lines.file.source(), ", with the zeros of its " + reach + " columns,");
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
    if (row != null && row.hasQuery()) {
      lines.file.warnAt(lines.place(), Code.UNUSED_DATA, "qid is not used; first at %s.");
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
    RowPlaces places =
        new RowPlaces(
            lines.file.source(),
            RowPlaces.Unit.LINE,
            rows.stream().mapToLong(LibsvmRow::line).toArray());
    Cells zeros = Cells.of(new double[rows.size()]);
    Missing missing = lines.file.options.missing;
    List<Column> columns = new ArrayList<>();
    for (int index = lowest; index <= highest; index++) {
      Cells cells = used.containsKey(index) ? Cells.of(used.get(index)) : zeros;
      columns.add(new Column(name(index), Column.Naming.INDEX, cells, places, missing, false));
    }
    Cells written = labels.build('.', null);
    columns.add(new Column("label", Column.Naming.INDEX, written, places, missing, false));
    return columns;
  }

  @Override
  public boolean finished() {
    return next == null;
  }
}
