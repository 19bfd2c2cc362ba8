package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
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

  private static final Pattern DIGITS = Pattern.compile("\\d+");

  private final TableFile file;
  private final Deque<Path> parts;
  private final List<String> names;
  private final List<Heading> headings;
  private final int[] order;
  private ParquetInput input;
  private PandasNotes notes = new PandasNotes(Optional.empty());
  private Optional<PandasNotes.Range> range = Optional.empty();

  /** Of the part that is open: its name in a folder, and the rows before it. */
  private String part = "";

  private long before;
  private long row;

  /** How many more characters the part that is open may give. */
  private long budget;

  /** The bytes are used only if they cannot be found again, as those of a pipe. */
  ParquetRows(TableFile file, InputStream bytes) throws IOException {
    this.file = file;
    parts = new ArrayDeque<>(Files.isDirectory(file.path) ? partsOf(file) : List.of());
    input = parts.isEmpty() ? open(seekable(bytes)) : openNextPart();
    names = input.names();
    // An index comes last in the file, where it would be taken for the label.
    order =
        IntStream.range(0, names.size())
            .boxed()
            .sorted(Comparator.comparing(c -> !notes.isIndex(names.get(c))))
            .mapToInt(c -> c)
            .toArray();
    headings =
        Stream.concat(
                range.map(PandasNotes.Range::name).stream(),
                Arrays.stream(order).mapToObj(names::get))
            .map(name -> new Heading(name, notes.isCategory(name), false))
            .toList();
  }

  /** By name, with numbers in their order. None unless one is named as Parquet. */
  static List<Path> partsOf(TableFile folder) throws IOException {
    try (Stream<Path> listed = Files.list(folder.path)) {
      List<Path> all =
          listed
              .filter(path -> nameOf(path).matches("[^._].*"))
              .sorted(
                  Comparator.comparing(
                      path ->
                          DIGITS
                              .matcher(nameOf(path))
                              .replaceAll(digits -> "%40s".formatted(digits.group()))))
              .toList();
      if (all.stream().noneMatch(path -> nameOf(path).matches("(?i).*(\\.parquet|=.*)"))) {
        return List.of();
      }
      if (all.stream().anyMatch(Files::isDirectory)) {
        throw folder.fault(
            Code.WRONG_FORMAT,
            "holds folders, as a partitioned table does. Write it without partitions.");
      }
      return all;
    }
  }

  private static String nameOf(Path path) {
    return String.valueOf(path.getFileName());
  }

  private ParquetInput openNextPart() throws IOException {
    part = nameOf(parts.element());
    before = row;
    return open(Files.newByteChannel(parts.remove()));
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
      ParquetInput opened = guarded(() -> withNotes(new ParquetInput(bytes)));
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

  private ParquetInput withNotes(ParquetInput opened) throws IOException {
    notes = new PandasNotes(opened.note("pandas"));
    List<String> stored = opened.names();
    range = notes.range().filter(index -> !stored.contains(index.name()));
    for (int c = 0; c < stored.size(); c++) {
      int column = c;
      notes.meaning(stored.get(c)).ifPresent(meaning -> opened.reinterpret(column, meaning));
    }
    return opened;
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
              "%s: %s is damaged, cut short or encrypted (%s). Write it again.",
              file.source().row(row == 0 ? "" : unit() + " " + (row + 1)),
              part.isEmpty() ? "this Parquet file" : "the part " + part + " is not Parquet, or",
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
    while (row - before == input.rows()) {
      if (parts.isEmpty()) {
        return null;
      }
      close();
      input = guarded(this::openNextPart);
      if (!input.names().equals(names) || range.isPresent() != (headings.size() > names.size())) {
        throw file.fault(
            Code.WRONG_FORMAT,
            "holds more than one table: %s has other columns than the files before it.",
            part);
      }
    }
    RowBuilder cells = new RowBuilder(headings.size());
    range.ifPresent(index -> cells.number(index.start() + index.step() * (double) (row - before)));
    guarded(() -> input.next(order, cells));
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
