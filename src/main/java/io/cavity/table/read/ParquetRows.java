package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.io.StoredColumn;
import io.cavity.io.parquet.PandasNotes;
import io.cavity.io.parquet.ParquetColumn;
import io.cavity.io.parquet.ParquetFooter;
import io.cavity.io.parquet.ParquetInput;
import io.cavity.table.cell.Limits;
import io.cavity.table.read.ParquetFolder.Part;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.jspecify.annotations.Nullable;

/** The records of a Parquet file, or of a folder of them. Every one is a row. */
final class ParquetRows implements RowSource {
  private final TableFile file;
  private final Deque<Part> parts = new ArrayDeque<>();
  private final ParquetLayout layout;
  private final List<Heading> headings;
  private final List<Source> sources;
  private ParquetPart open;
  private long rowInPart;
  private long row;

  /** Where the cells of one column come from, in the part that is open. */
  static final class Source {
    private @Nullable ParquetColumn column;
    private Supplier<Optional<Object>> values = Optional::empty;
    private @Nullable StoredColumn kept;

    /** Why the column cannot be read, once that is known. Its cells are then blank. */
    @Nullable String refusal;

    private void addCell(RowBuilder cells) {
      Optional<Object> value = values.get();
      if (kept != null) {
        kept.values().add(value);
      }
      if (value.isPresent() && column != null && refusal == null) {
        try {
          column.addCell(value.get(), cells);
          return;
        } catch (ParquetInput.Unsupported e) {
          refusal = e.getMessage();
        }
      }
      cells.number(Double.NaN);
    }

    /** Those since the last call, if they are kept. */
    @Nullable StoredColumn takeStored() {
      StoredColumn taken = kept;
      kept = taken == null ? null : new StoredColumn(taken.type(), new ArrayList<>());
      return taken;
    }
  }

  /** The bytes are used only if they cannot be found again, as those of a pipe. */
  ParquetRows(TableFile file, InputStream bytes) throws IOException {
    this.file = file;
    boolean isFolder = Files.isDirectory(file.path);
    parts.addAll(isFolder ? ParquetFolder.partsOf(file) : List.of(new Part("", Map.of())));
    Part first = parts.remove();
    open = isFolder ? open(first) : new ParquetPart(file, "", seekable(bytes));
    try {
      layout = new ParquetLayout(file, first, open.input.footer());
      for (Part part : parts) {
        try (ParquetPart later = open(part)) {
          layout.add(part, later.input.footer());
        }
      }
    } catch (IOException | RuntimeException e) {
      open.close();
      throw e;
    }
    headings = layout.headings();
    sources = headings.stream().map(heading -> new Source()).toList();
    connect(first);
  }

  private ParquetPart open(Part part) throws IOException {
    return new ParquetPart(file, part.name(), Files.newByteChannel(file.path.resolve(part.name())));
  }

  private SeekableByteChannel seekable(InputStream bytes) throws IOException {
    if (ByteInput.canReopen(file)) {
      try (InputStream raw = Files.newInputStream(file.path)) {
        if (new String(raw.readNBytes(3), StandardCharsets.ISO_8859_1).equals("PAR")) {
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

  /** Points every column at the part that has just been opened. */
  private void connect(Part part) {
    rowInPart = 0;
    ParquetInput input = open.input;
    ParquetFooter footer = input.footer();
    for (int c = 0; c < sources.size(); c++) {
      String name = headings.get(c).name();
      Source source = sources.get(c);
      if (footer.has(name)) {
        source.column = footer.columns().get(name);
        source.values = input.values(name);
        source.refusal = source.refusal == null ? footer.refusals().get(name) : source.refusal;
      } else if (layout.range().equals(Optional.of(name))) {
        PandasNotes.Range range = footer.range().orElseThrow();
        source.column = layout.type(name).orElseThrow();
        source.values = () -> Optional.of(range.start() + range.step() * rowInPart);
      } else {
        Optional<Object> value = layout.value(name, part.keys().getOrDefault(name, ""));
        source.column = layout.type(name).orElseThrow();
        source.values = () -> value;
      }
    }
  }

  List<Source> sources() {
    return sources;
  }

  /** From now on, also gathers the values of this column as they are stored. */
  void keep(int column) {
    layout
        .type(headings.get(column).name())
        .filter(ParquetColumn::canBeCopied)
        .ifPresent(type -> sources.get(column).kept = new StoredColumn(type, new ArrayList<>()));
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
    while (rowInPart == open.input.footer().rows()) {
      if (parts.isEmpty()) {
        return null;
      }
      open.close();
      try {
        open = open(parts.element());
      } catch (IOException e) {
        throw file.unreadable(e);
      }
      connect(parts.remove());
    }
    return open.withinLimits(open.guarded(++row, this::read));
  }

  private Row read() throws IOException {
    open.input.nextRow();
    RowBuilder cells = new RowBuilder(sources.size());
    sources.forEach(source -> source.addCell(cells));
    rowInPart++;
    return cells.build(row);
  }

  @Override
  public void close() {
    open.close();
  }
}
