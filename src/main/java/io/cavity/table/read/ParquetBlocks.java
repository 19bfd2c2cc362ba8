package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.NameIndex;
import java.util.List;
import java.util.stream.IntStream;

/** Blocks of Parquet, whose columns may also bring their stored values, or a refusal. */
public final class ParquetBlocks implements BlockSource {
  private final ParquetRows rows;
  private final RowBlocks blocks;

  ParquetBlocks(TableFile file, ParquetRows rows) {
    this.rows = rows;
    try {
      blocks = new RowBlocks(file, rows);
    } catch (RuntimeException e) {
      rows.close();
      throw e;
    }
  }

  /** Those of these columns that exist will bring their stored values. */
  public void keep(List<String> columns) {
    NameIndex names = new NameIndex(rows.headings().stream().map(Heading::name).toList());
    columns.stream().mapToInt(names::find).filter(column -> column >= 0).forEach(rows::keep);
  }

  @Override
  public List<Column> read(int rowLimit, long cellLimit) {
    List<Column> columns = blocks.read(rowLimit, cellLimit);
    return IntStream.range(0, columns.size())
        .mapToObj(c -> complete(columns.get(c), rows.sources().get(c)))
        .toList();
  }

  private static Column complete(Column column, ParquetRows.Source source) {
    Notice refusal =
        source.refusal == null
            ? null
            : column.notice(
                Code.WRONG_FORMAT,
                "column %s %s, or do not use it: a fit leaves it out with {ignore}.",
                source.refusal);
    return column.with(column.cells().with(source.takeStored(), refusal));
  }

  @Override
  public boolean finished() {
    return blocks.finished();
  }

  @Override
  public void close() {
    blocks.close();
  }
}
