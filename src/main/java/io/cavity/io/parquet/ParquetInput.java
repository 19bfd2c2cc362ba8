package io.cavity.io.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.DictionaryPageReadStore;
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

/** One file, read a row group at a time. A damaged one may throw any exception. */
public final class ParquetInput implements Closeable {
  private final ParquetFileReader reader;
  private final ParquetFooter footer;
  private final MessageType readable;
  private List<ColumnReader> columns = List.of();
  private long leftInGroup;

  /** Closing this closes the channel. Its pages may unpack to so many bytes. */
  public ParquetInput(SeekableByteChannel bytes, long limit) throws IOException {
    reader =
        ParquetFileReader.open(
            seekable(bytes),
            ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new MoreCodecs(limit))
                .withPageChecksumVerification(true)
                .build());
    footer = ParquetFooter.of(reader.getFooter());
    MessageType schema = reader.getFileMetaData().getSchema();
    readable =
        new MessageType(
            schema.getName(),
            schema.getFields().stream()
                .filter(field -> footer.columns().containsKey(field.getName()))
                .toList());
    reader.setRequestedSchema(readable);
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

  public ParquetFooter footer() {
    return footer;
  }

  /**
   * The stored values of an ordered category, lowest first; none for any other column. Only Arrow's
   * writer is known to keep the order, in a dictionary of words. It writes numbers as they come.
   */
  public List<Object> order(String name) throws IOException {
    String writer = String.valueOf(reader.getFileMetaData().getCreatedBy());
    if (!footer.ordered().contains(name) || !writer.startsWith("parquet-cpp")) {
      return List.of();
    }
    ColumnDescriptor column = readable.getColumnDescription(new String[] {name});
    Set<Object> values = new LinkedHashSet<>();
    for (BlockMetaData group : reader.getRowGroups()) {
      DictionaryPageReadStore pages = reader.getDictionaryReader(group);
      DictionaryPage page = pages.readDictionaryPage(column);
      if (page == null) {
        return List.of();
      }
      Dictionary known = page.getEncoding().initDictionary(column, page);
      for (int id = 0; id <= known.getMaxId(); id++) {
        switch (column.getPrimitiveType().getPrimitiveTypeName()) {
          case BINARY -> values.add(known.decodeToBinary(id).copy());
          case INT32 -> values.add(known.decodeToInt(id));
          case INT64 -> values.add(known.decodeToLong(id));
          case FLOAT -> values.add(known.decodeToFloat(id));
          case DOUBLE -> values.add(known.decodeToDouble(id));
          default -> {}
        }
      }
    }
    return values.stream()
        .sorted(
            Comparator.comparingDouble(value -> value instanceof Number n ? n.doubleValue() : 0))
        .toList();
  }

  /** Of the columns that can be read, as the file states it. */
  public double unpackedBytes() {
    return reader.getRowGroups().stream()
        .flatMap(group -> group.getColumns().stream())
        .filter(chunk -> footer.columns().containsKey(chunk.getPath().toArray()[0]))
        .mapToDouble(ColumnChunkMetaData::getTotalUncompressedSize)
        .sum();
  }

  /** Moves to the next row, which must exist. Each of its values must then be taken, once. */
  public void nextRow() throws IOException {
    while (leftInGroup == 0) {
      columns = List.of(); // lets go of one group before the next is read
      PageReadStore group = reader.readNextRowGroup();
      if (group == null) {
        throw new IOException("rows are missing");
      }
      ColumnReadStoreImpl store =
          new ColumnReadStoreImpl(
              group,
              new DummyRecordConverter(readable).getRootConverter(),
              readable,
              reader.getFileMetaData().getCreatedBy());
      columns = readable.getColumns().stream().map(store::getColumnReader).toList();
      leftInGroup = group.getRowCount();
    }
    leftInGroup--;
  }

  /** Takes a column's value from each row, as it is stored. Empty for a null. */
  public Supplier<Optional<Object>> values(String name) {
    if (!footer.columns().containsKey(name)) {
      return Optional::empty;
    }
    int position = readable.getFieldIndex(name);
    return () -> take(columns.get(position));
  }

  private static Optional<Object> take(ColumnReader column) {
    boolean isNull =
        column.getCurrentDefinitionLevel() < column.getDescriptor().getMaxDefinitionLevel();
    Optional<Object> value = isNull ? Optional.empty() : Optional.of(valueAt(column));
    column.consume();
    return value;
  }

  private static Object valueAt(ColumnReader column) {
    return switch (column.getDescriptor().getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> column.getBoolean();
      case INT32 -> column.getInteger();
      case INT64 -> column.getLong();
      case FLOAT -> column.getFloat();
      case DOUBLE -> column.getDouble();
      case INT96, BINARY, FIXED_LEN_BYTE_ARRAY -> column.getBinary().copy();
    };
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
