package io.cavity.report;

import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.io.parquet.ParquetOutput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Parquet, which like CSV has no place for notices. */
public record ParquetLines(ParquetOutput out) implements RowWriter {
  @Override
  public void row(List<Json> cells) throws IOException {
    out.row(cells.stream().map(Optional::<Object>of).toList());
  }

  @Override
  public void finish(List<Notice> notices) throws IOException {
    out.finish();
  }
}
