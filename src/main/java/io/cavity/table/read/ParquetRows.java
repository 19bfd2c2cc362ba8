package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.io.StoredColumn;
import io.cavity.io.parquet.PandasNotes;
import io.cavity.io.parquet.ParquetColumn;
import io.cavity.io.parquet.ParquetFooter;
import io.cavity.io.parquet.ParquetInput;
import io.cavity.io.parquet.UnfitValue;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.cell.RowPlaces.Unit;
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
  private static final class Source {
    private @Nullable ParquetColumn column;
    private Supplier<Optional<Object>> values = Optional::empty;
    private @Nullable StoredColumn kept;
    private List<String> order = List.of();

    /** Why the column cannot be read, once that is known. Its cells are then blank. */
    private @Nullable String refusal;

    private Object nextCell() {
      Optional<Object> value = values.get();
      if (kept != null) {
        kept.values().add(value);
      }
      try {
        return value.isEmpty() || column == null || refusal != null ? "" : column.cell(value.get());
      } catch (UnfitValue e) {
        refusal = e.getMessage();
        return "";
      }
    }
  }

  /** The bytes are used only if they cannot be found again, as those of a pipe. */
  ParquetRows(TableFile file, InputStream bytes) throws IOException {
    this.file = file;
    boolean isFolder = Files.isDirectory(file.path);
    parts.addAll(isFolder ? ParquetFolder.partsOf(file) : List.of(new Part("", Map.of())));
    Part first = parts.remove();
    open = isFolder ? open(first) : new ParquetPart(file, "", seekable(bytes));
    layout = new ParquetLayout(file, first, open.input.footer());
    for (Part part : parts) {
      ParquetInput later = open(part).input;
      layout.add(part, later.footer());
      file.release(later);
    }
    headings = layout.headings();
    sources = headings.stream().map(heading -> new Source()).toList();
    for (int c = 0; c < sources.size(); c++) {
      String name = headings.get(c).name();
      sources.get(c).order = open.guarded(0, () -> orderOf(name));
    }
    connect(first);
  }

  /** As the first part has it. */
  private List<String> orderOf(String name) throws IOException {
    ParquetColumn column = open.input.footer().columns().get(name);
    return column == null
        ? List.of()
        : open.input.order(name).stream().flatMap(value -> column.text(value).stream()).toList();
  }

  private ParquetPart open(Part part) throws IOException {
    return new ParquetPart(file, part.name(), Files.newByteChannel(file.path.resolve(part.name())));
  }

  private SeekableByteChannel seekable(InputStream bytes) throws IOException {
    if (file.isRegular()) {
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

  @Override
  public void keep(List<String> columns) {
    NameIndex names = new NameIndex(headings.stream().map(Heading::name).toList());
    for (int c : columns.stream().mapToInt(names::find).filter(c -> c >= 0).toArray()) {
      layout
          .type(headings.get(c).name())
          .filter(ParquetColumn::canBeCopied)
          .ifPresent(type -> sources.get(c).kept = new StoredColumn(type, new ArrayList<>()));
    }
  }

  @Override
  public Column completed(int position, Column column) {
    Source source = sources.get(position);
    StoredColumn stored = source.kept;
    source.kept = stored == null ? null : new StoredColumn(stored.type(), new ArrayList<>());
    String template = "column %s %s, or do not use it: a fit leaves it out with {ignore}.";
    Notice refusal =
        source.refusal == null ? null : column.notice(Code.WRONG_FORMAT, template, source.refusal);
    return column.with(column.cells().with(stored, refusal)).inOrder(source.order);
  }

  @Override
  public List<Heading> headings() {
    return headings;
  }

  @Override
  public Unit unit() {
    return Unit.RECORD;
  }

  @Override
  public @Nullable Row next() {
    while (rowInPart == open.input.footer().rows()) {
      if (parts.isEmpty()) {
        return null;
      }
      file.release(open.input);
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
    Object[] cells = sources.stream().map(Source::nextCell).toArray();
    rowInPart++;
    return Row.of(row, cells);
  }
}
