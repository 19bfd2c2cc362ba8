package io.cavity.report;

import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.io.parquet.ParquetOutput;
import java.io.IOException;
import java.util.List;

/** Parquet, which like CSV has no place for notices. */
record ParquetLines(ParquetOutput out) implements RowWriter {
  @Override
  public void row(List<Json> cells) throws IOException {
    out.row(cells);
  }

  @Override
  public void finish(List<Notice> notices) throws IOException {
    out.finish();
  }
}
