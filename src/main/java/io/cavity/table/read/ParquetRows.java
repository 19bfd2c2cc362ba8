package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.io.Libraries;
import io.cavity.io.parquet.ParquetInput;
import io.cavity.table.cell.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet file, or of a folder of them such as Spark writes. */
final class ParquetRows implements RowSource {
  static final String MAGIC = "PAR1";

  /** What pandas calls an index that has no name. */
  private static final Pattern UNNAMED = Pattern.compile("__index_level_\\d+__");

  private final TableFile file;
  private final Deque<Path> parts;
  private final List<String> names;
  private final List<Heading> headings;
  private final int[] order;
  private ParquetInput input;
  private long row;

  /** How many more characters the part that is open may give. */
  private long budget;

  /** The bytes are used only if they cannot be found again, as those of a pipe. */
  ParquetRows(TableFile file, InputStream bytes) throws IOException {
    this.file = file;
    parts = new ArrayDeque<>(Files.isDirectory(file.path) ? partsOf(file) : List.of());
    input = open(parts.isEmpty() ? seekable(bytes) : Files.newByteChannel(parts.remove()));
    names = input.names();
    Optional<Json> pandas = guarded(() -> input.note("pandas").map(JsonText::readForeign));
    List<Json> index =
        pandas.flatMap(note -> note.find("index_columns")).map(Json::items).orElse(List.of());
    List<Json> categories =
        pandas.flatMap(note -> note.find("columns")).stream()
            .flatMap(all -> all.items().stream())
            .filter(
                column ->
                    column.find("pandas_type").equals(Optional.of(new Json.Text("categorical"))))
            .flatMap(column -> column.find("field_name").stream())
            .toList();
    // An index comes last in the file, where it would be taken for the label.
    order =
        IntStream.range(0, names.size())
            .boxed()
            .sorted(Comparator.comparing(c -> !index.contains(new Json.Text(names.get(c)))))
            .mapToInt(c -> c)
            .toArray();
    headings =
        Arrays.stream(order)
            .mapToObj(names::get)
            .map(
                name ->
                    new Heading(
                        UNNAMED.matcher(name).matches() ? "" : name,
                        categories.contains(new Json.Text(name)),
                        false))
            .toList();
  }

  /** By name. None if it holds no Parquet files. */
  static List<Path> partsOf(TableFile folder) throws IOException {
    try (Stream<Path> listed = Files.list(folder.path)) {
      List<Path> all = listed.sorted().toList();
      if (all.stream()
          .anyMatch(
              path ->
                  Files.isDirectory(path) && String.valueOf(path.getFileName()).contains("="))) {
        throw folder.fault(
            Code.WRONG_FORMAT,
            "is partitioned into folders, whose names hold a column. Write it without partitions.");
      }
      return all.stream()
          .filter(path -> String.valueOf(path.getFileName()).matches("[^._].*\\.parquet"))
          .toList();
    }
  }

  private SeekableByteChannel seekable(InputStream bytes) throws IOException {
    if (ByteInput.canReopen(file)) {
      try (InputStream raw = Files.newInputStream(file.path)) {
        if (MAGIC.equals(new String(raw.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1))) {
          return Files.newByteChannel(file.path);
        }
      }
    }
    byte[] all = bytes.readNBytes(Limits.WORKBOOK_BYTES);
    if (bytes.read() >= 0) {
      throw file.fault(
          Code.PAST_LIMIT,
          "is Parquet, which is held whole if it is piped or gzipped, and past the limit of %s MB. Name the plain file.",
          Limits.WORKBOOK_BYTES >> 20);
    }
    return new SeekableInMemoryByteChannel(all);
  }

  private ParquetInput open(SeekableByteChannel bytes) throws IOException {
    try {
      budget = Limits.unpacked(bytes.size());
      ParquetInput opened = guarded(() -> new ParquetInput(bytes));
      int width = opened.names().size();
      if (width == 0 || width > Limits.COLUMNS) {
        throw file.fault(
            Code.PAST_LIMIT,
            "has %s columns, and a table has from 1 to %s.",
            width,
            Limits.COLUMNS);
      }
      if (Math.max(opened.unpackedBytes(), (double) opened.rows() * width) > budget) {
        throw tooPacked();
      }
      return opened;
    } catch (InputException e) {
      bytes.close();
      throw e;
    }
  }

  private InputException tooPacked() {
    return file.fault(
        Code.PAST_LIMIT,
        "unpacks to more than the limit of %s cells or bytes for each of its own. If it is a real table, write it without compression and dictionaries.",
        Limits.COMPRESSION_RATIO);
  }

  /** The library answers a damaged file with whatever exception it comes to. */
  private <T> T guarded(Libraries.Use<T> reading) {
    try {
      return reading.get();
    } catch (InputException e) {
      throw e;
    } catch (ParquetInput.Unsupported e) {
      throw new InputException(
          Notice.of(Code.WRONG_FORMAT, "%s %s.", file.source(), e.getMessage()), e);
    } catch (IOException | RuntimeException e) {
      String reason =
          Objects.requireNonNullElse(e.getMessage(), "its parts do not agree")
              .lines()
              .findFirst()
              .orElse("");
      throw new InputException(
          Notice.of(
              Code.DAMAGED_FILE,
              "%s: this Parquet file is damaged, cut short or encrypted (%s). Write it again.",
              file.source().row(row == 0 ? "" : unit() + " " + (row + 1)),
              reason.substring(0, Math.min(reason.length(), 100))),
          e);
    }
  }

  @Override
  public List<Heading> headings() {
    return headings;
  }

  @Override
  public String unit() {
    return "record";
  }

  @Override
  public @Nullable Row next() {
    RowBuilder cells = new RowBuilder(order.length);
    while (!guarded(() -> input.next(order, cells))) {
      if (parts.isEmpty()) {
        return null;
      }
      close();
      Path part = parts.remove();
      input = guarded(() -> open(Files.newByteChannel(part)));
      if (!input.names().equals(names)) {
        throw file.fault(
            Code.WRONG_FORMAT,
            "holds more than one table: %s has other columns than the files before it.",
            part.getFileName());
      }
    }
    Row built = cells.build(++row);
    budget -= built.chars().length;
    if (budget < 0) {
      throw tooPacked();
    }
    if (built.chars().length > Limits.CELL_LENGTH
        && (built.chars().length > Limits.ROW_LENGTH
            || IntStream.range(0, built.size())
                .anyMatch(c -> built.text(c).length() > Limits.CELL_LENGTH))) {
      throw file.faultAt(
          unit() + " " + row,
          Code.PAST_LIMIT,
          "more than the limit of %s characters in a cell, or %s in a row.",
          Limits.CELL_LENGTH,
          Limits.ROW_LENGTH);
    }
    return built;
  }

  @Override
  public void close() {
    try {
      input.close();
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }
}
