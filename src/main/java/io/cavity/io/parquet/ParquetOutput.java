package io.cavity.io.parquet;

import io.cavity.io.Json;
import io.cavity.io.OutputColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Writes flat rows, and holds no more than a row group of them. */
public final class ParquetOutput {
  private static final long GROUP_BYTES = 16 << 20;

  private final List<OutputColumn> columns;
  private final MessageType schema;
  private final ParquetWriter<Group> writer;

  public ParquetOutput(OutputStream out, List<OutputColumn> columns) throws IOException {
    this.columns = columns;
    schema = new MessageType("table", columns.stream().map(ParquetOutput::type).toList());
    writer =
        ExampleParquetWriter.builder(counting(out))
            .withType(schema)
            .withConf(new PlainParquetConfiguration())
            .withCodecFactory(new PageCodecs())
            .withCompressionCodec(CompressionCodecName.GZIP)
            .withRowGroupSize(GROUP_BYTES)
            .build();
  }

  private static Type type(OutputColumn column) {
    return switch (column.kind()) {
      case TEXT ->
          Types.required(PrimitiveTypeName.BINARY)
              .as(LogicalTypeAnnotation.stringType())
              .named(column.name());
      case WHOLE -> Types.required(PrimitiveTypeName.INT64).named(column.name());
      case REAL -> Types.required(PrimitiveTypeName.DOUBLE).named(column.name());
    };
  }

  public void row(List<Json> cells) throws IOException {
    Group row = new SimpleGroup(schema);
    for (int c = 0; c < cells.size(); c++) {
      switch (columns.get(c).kind()) {
        case TEXT -> row.add(c, cells.get(c).text());
        case WHOLE -> row.add(c, (long) cells.get(c).number());
        case REAL -> row.add(c, cells.get(c).number());
      }
    }
    writer.write(row);
  }

  /** Writes the footer, and leaves the stream open. */
  public void finish() throws IOException {
    writer.close();
  }

  private static OutputFile counting(OutputStream out) {
    PositionOutputStream counted =
        new PositionOutputStream() {
          private long position;

          @Override
          public long getPos() {
            return position;
          }

          @Override
          public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
          }

          @Override
          public void write(byte[] bytes, int from, int length) throws IOException {
            out.write(bytes, from, length);
            position += length;
          }
        };
    return new OutputFile() {
      @Override
      public PositionOutputStream create(long hint) {
        return counted;
      }

      @Override
      public PositionOutputStream createOrOverwrite(long hint) {
        return counted;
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
