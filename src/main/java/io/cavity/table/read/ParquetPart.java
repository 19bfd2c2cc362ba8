package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.parquet.ParquetFooter;
import io.cavity.io.parquet.ParquetInput;
import io.cavity.table.cell.Limits;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.apache.commons.io.function.IOSupplier;

/** One open Parquet file, held to the limits, and with the true reason for any failure. */
final class ParquetPart {
  private static final String MAGIC = "PAR1";

  final ParquetInput input;
  private final TableFile file;
  private final String name;

  /** How many more characters it may give. */
  private long budget;

  /** The file takes over the channel. The name is that within a folder, or empty. */
  ParquetPart(TableFile file, String name, SeekableByteChannel bytes) throws IOException {
    this.file = file;
    this.name = name;
    budget = Limits.unpacked(file.hold(bytes).size());
    requireMagic(bytes);
    input = file.hold(guarded(0, () -> new ParquetInput(bytes, budget)));
    ParquetFooter footer = input.footer();
    int width = footer.names().size();
    if (width == 0 || width > Limits.COLUMNS) {
      throw file.fault(
          Code.PAST_LIMIT, "has %s columns, and a table has from 1 to %s.", width, Limits.COLUMNS);
    }
    if (Math.max(input.unpackedBytes(), (double) footer.rows() * width) > budget) {
      throw tooPacked();
    }
  }

  private void requireMagic(SeekableByteChannel bytes) throws IOException {
    byte[] start = Channels.newInputStream(bytes).readNBytes(MAGIC.length());
    String magic = new String(start, StandardCharsets.ISO_8859_1);
    if (!magic.equals(MAGIC)) {
      throw file.fault(
          Code.WRONG_FORMAT,
          "%s%s",
          name.isEmpty() ? "" : "holds " + Place.quote(name) + ", which ",
          magic.equals("PARE")
              ? "is encrypted. Write it without encryption."
              : "is not a Parquet file. Take it out, or name a table file.");
    }
  }

  /** The library answers a damaged file with whatever exception it comes to. */
  <T> T guarded(long record, IOSupplier<T> reading) {
    try {
      return reading.get();
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      String reason =
          Objects.requireNonNullElse(e.getMessage(), "its parts do not agree")
              .lines()
              .findFirst()
              .orElse("");
      throw new InputException(
          Notice.of(
              Code.DAMAGED_FILE,
              "%s: %s is damaged or cut short (%s). Write it again.",
              file.source().row(record == 0 ? "" : "record " + record),
              name.isEmpty() ? "this Parquet file" : "the part " + Place.quote(name),
              reason.substring(0, Math.min(reason.length(), 100))),
          e);
    }
  }

  /** Counts a row that has come out of it. */
  Row withinLimits(Row row) {
    budget -= row.chars().length;
    if (budget < 0) {
      throw tooPacked();
    }
    if (row.chars().length > Limits.CELL_LENGTH
        && (row.chars().length > Limits.ROW_LENGTH
            || row.texts().anyMatch(text -> text.length() > Limits.CELL_LENGTH))) {
      throw file.faultAt(
          "record " + row.line(),
          Code.PAST_LIMIT,
          "more than the limit of %s characters in a cell, or %s in a row.",
          Limits.CELL_LENGTH,
          Limits.ROW_LENGTH);
    }
    return row;
  }

  private InputException tooPacked() {
    return file.fault(
        Code.PAST_LIMIT,
        "unpacks to more than the limit of %s cells or bytes for each of its own. If it is a real table, write it without compression and dictionaries.",
        Limits.COMPRESSION_RATIO);
  }
}
