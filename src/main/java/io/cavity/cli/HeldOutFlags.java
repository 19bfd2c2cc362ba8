package io.cavity.cli;

import io.cavity.pages.HeldOutRows;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the held-out prediction of each row goes. */
final class HeldOutFlags {
  @Option(
      names = "--rows",
      order = 12,
      paramLabel = "FILE",
      description = "Also write each row's held-out prediction, as CSV, .json or .parquet.")
  @Writes(Writes.Kind.ROWS)
  @Nullable Path file;

  void save(Supplier<HeldOutRows> rows) {
    if (file != null) {
      rows.get().save(file);
    }
  }
}
