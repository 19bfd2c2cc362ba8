package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.table.read.ReadOverrides;
import io.cavity.table.read.SingleLines;
import io.cavity.table.read.TableFile;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads delimited text a line at a time, without waiting for the next. Not thread-safe. */
public final class LineReader {
  private final TableFile file;
  private final SingleLines lines;

  /**
   * The first line is a header, unless the options say otherwise, or are like those of a table that
   * had none.
   */
  public LineReader(InputStream bytes, ReadOptions options) {
    if (options.overrides.format != null && options.overrides.format != ReadOverrides.Format.CSV) {
      throw new InputException(Code.CONFLICTING_SETTINGS, "{stream} takes only {format csv}.");
    }
    file = new TableFile(Path.of("-"), options.overrides);
    lines = new SingleLines(file, bytes);
  }

  /** What was skipped after the last table that {@link #next} gave. */
  public List<Notice> lastNotices() {
    return file.takeWarnings();
  }

  /**
   * A table of one row, or for the header of none; empty at the end. A bad line throws {@link
   * InputException}, and can be read past.
   */
  public Optional<Table> next() {
    return lines.next().map(columns -> new Table(columns, file));
  }
}
