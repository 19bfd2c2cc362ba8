package io.cavity.table;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.InputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Short ways to read, fit and encode a table that is written out in a test. */
final class Fixtures {
  static final Schema UNSCALED = Schema.defaults().scaling(Scaling.NONE);

  private Fixtures() {}

  static Table read(String text) {
    return read(text, ReadOptions.defaults());
  }

  static Table read(String text, ReadOptions options) {
    return read(text.getBytes(StandardCharsets.UTF_8), options);
  }

  static Table read(byte[] bytes, ReadOptions options) {
    try {
      Path file = Files.createTempFile("table", ".csv");
      try {
        return Tables.read(Files.write(file, bytes), options);
      } finally {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  static Encoding fit(Table table, Schema schema) {
    return Encoding.fit(table, schema, warning -> {});
  }

  /** The table's inputs under its own encoding, unscaled. */
  static double[][] encoded(Table table) {
    return fit(table, UNSCALED).encoder().inputs(table);
  }

  /** The names and then each row, with | between cells and / between rows. */
  static String cells(Table table) {
    List<String> rows = new ArrayList<>(List.of(String.join("|", table.columnNames())));
    for (int row = 0; row < table.rowCount(); row++) {
      List<String> texts = new ArrayList<>();
      for (String name : table.columnNames()) {
        texts.add(table.text(row, name));
      }
      rows.add(String.join("|", texts));
    }
    return String.join("/", rows);
  }

  static void assertRefused(Runnable action, String... mentions) {
    assertThatThrownBy(action::run)
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(mentions)
        .hasMessageNotContaining("\n");
  }
}
