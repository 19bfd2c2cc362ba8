package io.cavity.table.read;

import io.cavity.table.cell.DateText.Order;
import io.cavity.table.cell.Missing;
import java.nio.charset.Charset;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the user has settled about a file. Whatever is null is worked out from its content. */
public final class ReadOverrides implements Cloneable {
  /** The kinds of file that have a reader. */
  public enum Format {
    CSV,
    XLSX,
    ARFF,
    LIBSVM,
    PARQUET
  }

  public @Nullable Character delimiter;
  public @Nullable Character decimalMark;
  public @Nullable Charset charset;
  public @Nullable Boolean header;
  public @Nullable Integer skipLines;
  public Missing missing = Missing.USUAL;
  public @Nullable Order dateOrder;
  public @Nullable Format format;
  public @Nullable String sheet;
  public Dialect usual = Dialect.NONE;

  /** A changed copy. Nothing else assigns the fields. */
  public ReadOverrides with(Consumer<ReadOverrides> change) {
    try {
      ReadOverrides copy = (ReadOverrides) clone();
      change.accept(copy);
      return copy;
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }

  int skipped() {
    return skipLines == null ? 0 : skipLines;
  }
}
