package io.cavity.io.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** One file of flat columns, read a row group at a time. A damaged one may throw any exception. */
public final class ParquetInput implements Closeable {
  private final ParquetFileReader reader;
  private final MessageType schema;
  private final long rows;
  private final List<BiConsumer<ColumnReader, Sink>> converters = new ArrayList<>();
  private List<ColumnReader> columns = List.of();
  private long left;

  /** Takes the cells of a row in turn. */
  public interface Sink {
    /** NaN for a null. */
    void number(double value);

    void text(String text);

    /** A timestamp with a zone comes in UTC. */
    void date(LocalDateTime date);
  }

  /** A file that is sound, but holds what no table can. The message follows the file's name. */
  public static final class Unsupported extends IOException {
    public Unsupported(String message) {
      super(message);
    }
  }

  /** The caller closes the channel. */
  public ParquetInput(SeekableByteChannel bytes) throws IOException {
    reader =
        ParquetFileReader.open(
            seekable(bytes),
            ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new PageCodecs())
                .withPageChecksumVerification(true)
                .build());
    schema = reader.getFileMetaData().getSchema();
    rows = reader.getRecordCount();
    for (Type field : schema.getFields()) {
      if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
        throw new Unsupported(
            "has the nested column \"%s\". Write the file again with it flattened, or without it"
                .formatted(field.getName()));
      }
      converters.add(
          ParquetColumn.of(field.asPrimitiveType())
              .orElseThrow(
                  () ->
                      new Unsupported(
                          "has the column \"%s\" of the type %s. Convert it to numbers or text"
                              .formatted(field.getName(), field.getLogicalTypeAnnotation()))));
    }
    for (ColumnChunkMetaData chunk : chunks().toList()) {
      if (!PageCodecs.KNOWN.contains(chunk.getCodec())) {
        throw new Unsupported(
            "is packed with %s. Write it with snappy, zstd or gzip".formatted(chunk.getCodec()));
      }
    }
  }

  private static InputFile seekable(SeekableByteChannel bytes) {
    return new InputFile() {
      @Override
      public long getLength() throws IOException {
        return bytes.size();
      }

      @Override
      public SeekableInputStream newStream() {
        return new DelegatingSeekableInputStream(Channels.newInputStream(bytes)) {
          @Override
          public long getPos() throws IOException {
            return bytes.position();
          }

          @Override
          public void seek(long position) throws IOException {
            bytes.position(position);
          }
        };
      }

      @Override
      public String toString() {
        return "it";
      }
    };
  }

  private Stream<ColumnChunkMetaData> chunks() {
    return reader.getRowGroups().stream().map(BlockMetaData::getColumns).flatMap(List::stream);
  }

  public List<String> names() {
    return schema.getFields().stream().map(Type::getName).toList();
  }

  public long rows() {
    return rows;
  }

  /** As the file states it. */
  public double unpackedBytes() {
    return chunks().mapToDouble(ColumnChunkMetaData::getTotalUncompressedSize).sum();
  }

  /** What the writer has noted under a key. */
  public Optional<String> note(String key) {
    return Optional.ofNullable(reader.getFileMetaData().getKeyValueMetaData().get(key));
  }

  /** Gives the 64-bit integers of a column another meaning than their own. */
  public void reinterpret(int column, ObjLongConsumer<Sink> meaning) {
    converters.set(column, (in, out) -> meaning.accept(out, in.getLong()));
  }

  /**
   * Hands over the next row's cells, from the columns at these positions. There must be one.
   * Returns the cells.
   */
  public Sink next(int[] order, Sink cells) throws IOException {
    while (left == 0) {
      PageReadStore group = reader.readNextRowGroup();
      if (group == null) {
        throw new IOException("rows are missing");
      }
      ColumnReadStoreImpl store =
          new ColumnReadStoreImpl(
              group,
              new DummyRecordConverter(schema).getRootConverter(),
              schema,
              reader.getFileMetaData().getCreatedBy());
      columns = schema.getColumns().stream().map(store::getColumnReader).toList();
      left = group.getRowCount();
    }
    for (int c : order) {
      ColumnReader column = columns.get(c);
      if (column.getCurrentDefinitionLevel() < column.getDescriptor().getMaxDefinitionLevel()) {
        cells.number(Double.NaN);
      } else {
        converters.get(c).accept(column, cells);
      }
      column.consume();
    }
    left--;
    return cells;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
