package io.cavity.table;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a table a block at a time, in memory that does not grow with its rows. Not thread-safe. */
public final class TableReader implements AutoCloseable {
  private static final int BLOCK_ROWS = 4096;
  private static final int BLOCK_CELLS = 4_000_000;

  private final String source;
  private final BlockSource file;
  private final List<String> warnings;
  private boolean started;
  private boolean finished;

  private TableReader(String source, BlockSource file, List<String> warnings) {
    this.source = source;
    this.file = file;
    this.warnings = warnings;
  }

  static TableReader open(Path path, ReadOptions options) {
    String source = ByteInput.nameOf(path);
    List<String> warnings = new ArrayList<>();
    try {
      InputStream bytes = ByteInput.open(path);
      try {
        return new TableReader(
            source, Formats.open(bytes, source, options, warnings::add), warnings);
      } catch (IOException | RuntimeException | OutOfMemoryError e) {
        bytes.close();
        throw e;
      }
    } catch (IOException e) {
      throw ByteInput.unreadable(source, e);
    } catch (OutOfMemoryError e) {
      throw Limits.outOfMemory(source);
    }
  }

  /**
   * The next few thousand rows, or empty after the last. A file with only a header gives one table
   * without rows, and so may the end of a file that has nothing left but a warning.
   */
  public Optional<Table> next() {
    return next(BLOCK_ROWS, BLOCK_CELLS);
  }

  /** Like {@link #next()}, with exactly this many rows unless the file ends. */
  public Optional<Table> next(int rows) {
    if (rows < 1) {
      throw new IllegalArgumentException("A block needs at least one row, not " + rows + ".");
    }
    return next(rows, Long.MAX_VALUE);
  }

  private Optional<Table> next(int rowLimit, long cellLimit) {
    if (finished) {
      return Optional.empty();
    }
    Table block = read(rowLimit, cellLimit);
    boolean worthGiving = !started || block.rowCount() > 0 || !block.warnings().isEmpty();
    started = true;
    return worthGiving ? Optional.of(block) : Optional.empty();
  }

  /** All the rows that are left. */
  public Table rest() {
    return read(Integer.MAX_VALUE, Long.MAX_VALUE);
  }

  /** Further rows, up to these limits. */
  Table read(int rowLimit, long cellLimit) {
    try {
      List<Column> columns = file.read(rowLimit, cellLimit);
      finished = file.finished();
      Table block = new Table(columns.get(0).origin(), columns, warnings);
      warnings.clear();
      return block;
    } catch (OutOfMemoryError e) {

      finished = true;
      throw Limits.outOfMemory(source);
    }
  }

  /** Closes the file. Standard input stays open. */
  @Override
  public void close() {
    finished = true;
    file.close();
  }
}
