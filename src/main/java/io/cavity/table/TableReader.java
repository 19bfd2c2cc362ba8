package io.cavity.table;

import io.cavity.table.cell.Limits;
import io.cavity.table.read.BlockSource;
import io.cavity.table.read.Formats;
import io.cavity.table.read.TableFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Reads a table a block at a time, in memory that does not grow with its rows. Not thread-safe. */
public final class TableReader implements AutoCloseable {
  private static final int BLOCK_ROWS = 4096;
  private static final int BLOCK_CELLS = 4_000_000;

  private final Path path;
  private final ReadOptions options;
  private final TableFile file;
  private final BlockSource blocks;
  private UnaryOperator<Table> weighing = block -> block;
  private boolean started;
  private boolean closed;

  TableReader(Path path, ReadOptions options) {
    this.path = path;
    this.options = options;
    file = new TableFile(path, options.overrides);
    try {
      blocks = Formats.open(file);
    } catch (RuntimeException e) {
      file.close();
      throw e;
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
    if (closed) {
      return Optional.empty();
    }
    boolean isFirst = !started;
    return Optional.of(read(rowLimit, cellLimit))
        .filter(block -> isFirst || block.rowCount() > 0 || !block.notices().isEmpty());
  }

  /** Makes every further block {@link Table#weightedBy} this column. */
  public TableReader weightedBy(String column) {
    weighing = block -> block.weightedBy(column);
    return this;
  }

  /** Makes every further block {@link Table#countedBy} this column. */
  public TableReader countedBy(String column) {
    weighing = block -> block.countedBy(column);
    return this;
  }

  /** Further blocks will have these columns as they are {@link Table#stored} too. */
  public TableReader keeping(List<String> columns) {
    blocks.keep(columns);
    return this;
  }

  /**
   * A second reader of the same rows, if they are a file's and none has been read. The caller
   * closes it.
   */
  public Optional<TableReader> twin() {
    if (started || closed || !file.canReopen()) {
      return Optional.empty();
    }
    TableReader twin = new TableReader(path, options);
    twin.weighing = weighing;
    return Optional.of(twin);
  }

  /** All the rows that are left. */
  public Table rest() {
    return read(Integer.MAX_VALUE, Long.MAX_VALUE);
  }

  /** Further rows, up to these limits. */
  private Table read(int rowLimit, long cellLimit) {
    try {
      Table block = new Table(blocks.read(rowLimit, cellLimit), file);
      started = true;
      return weighing.apply(block);
    } catch (OutOfMemoryError e) {
      close();
      throw Limits.outOfMemory(file.source());
    }
  }

  /** Closes the file. Standard input stays open. */
  @Override
  public void close() {
    closed = true;
    file.close();
  }
}
