package io.cavity.io.parquet;

import io.cavity.io.Json;
import io.cavity.io.OutputColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.CountingOutputStream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Writes flat rows, and holds no more than a row group of them. */
public final class ParquetOutput {
  private static final long GROUP_BYTES = 16 << 20;

  private final MessageType schema;
  private final ParquetWriter<Group> writer;

  public ParquetOutput(OutputStream out, List<OutputColumn> columns) throws IOException {
    List<Type> types = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (OutputColumn output : columns) {
      ParquetColumn column =
          (ParquetColumn) output.copied().orElseGet(() -> ParquetColumn.of(output.kind()));
      types.add(
          Types.optional(column.type.getPrimitiveTypeName())
              .length(column.type.getTypeLength())
              .as(column.type.getLogicalTypeAnnotation())
              .named(output.name()));
      if (column.arrow != null) {
        fields.add(field(output.name(), column.arrow, fields.size()));
      }
    }
    schema = new MessageType("table", types);
    writer =
        ExampleParquetWriter.builder(counting(out))
            .withType(schema)
            .withConf(new PlainParquetConfiguration())
            .withExtraMetaData(fields.size() == types.size() ? ArrowNote.of(fields) : Map.of())
            .withCodecFactory(new MoreCodecs(0))
            .withCompressionCodec(CompressionCodecName.GZIP)
            .withRowGroupSize(GROUP_BYTES)
            .build();
  }

  /**
   * Categories are written as they come, so they can claim no order. Their notes go too, as polars
   * would then expect pages of its own making.
   */
  private static Field field(String name, Field like, int position) {
    DictionaryEncoding old = like.getDictionary();
    FieldType type =
        old == null
            ? new FieldType(true, like.getType(), null, like.getMetadata())
            : new FieldType(
                true, like.getType(), new DictionaryEncoding(position, false, old.getIndexType()));
    return new Field(name, type, List.of());
  }

  /** Each is a {@link Json} cell, or for a copied column what was stored; empty for a null. */
  public void row(List<Optional<Object>> values) throws IOException {
    Group row = new SimpleGroup(schema);
    for (int c = 0; c < values.size(); c++) {
      if (values.get(c).isPresent()) {
        add(row, c, values.get(c).get());
      }
    }
    writer.write(row);
  }

  private void add(Group row, int c, Object value) {
    switch (schema.getType(c).asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> row.add(c, (boolean) value);
      case INT32 -> row.add(c, (int) value);
      case INT64 -> row.add(c, value instanceof Json cell ? (long) cell.number() : (long) value);
      case FLOAT -> row.add(c, (float) value);
      case DOUBLE -> row.add(c, value instanceof Json cell ? cell.number() : (double) value);
      case INT96, BINARY, FIXED_LEN_BYTE_ARRAY ->
          row.add(c, value instanceof Json cell ? Binary.fromString(cell.text()) : (Binary) value);
    }
  }

  /** Writes the footer, and leaves the stream open. */
  public void finish() throws IOException {
    writer.close();
  }

  private static OutputFile counting(OutputStream out) {
    CountingOutputStream counted = new CountingOutputStream(CloseShieldOutputStream.wrap(out));
    return new OutputFile() {
      @Override
      public PositionOutputStream create(long hint) {
        return new DelegatingPositionOutputStream(counted) {
          @Override
          public long getPos() {
            return counted.getByteCount();
          }
        };
      }

      @Override
      public PositionOutputStream createOrOverwrite(long hint) {
        return create(hint);
      }

      @Override
      public boolean supportsBlockSize() {
        return false;
      }

      @Override
      public long defaultBlockSize() {
        return 0;
      }
    };
  }
}
