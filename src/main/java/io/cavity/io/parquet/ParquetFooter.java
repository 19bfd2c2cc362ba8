package io.cavity.io.parquet;

import io.cavity.io.Json;
import io.cavity.io.JsonText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * What a file says of itself.
 *
 * @param names of all its columns, in order
 * @param columns those whose values can be read
 * @param refusals for each of the others, why not, in words that follow the column's name
 * @param ordered the columns that are categories with an order
 */
public record ParquetFooter(
    List<String> names,
    Map<String, ParquetColumn> columns,
    Map<String, String> refusals,
    Set<String> ordered,
    PandasNotes pandas,
    long rows) {

  public static ParquetFooter of(ParquetMetadata file) {
    Map<String, String> refusals = new HashMap<>();
    for (BlockMetaData group : file.getBlocks()) {
      for (ColumnChunkMetaData chunk : group.getColumns()) {
        if (chunk.isEncrypted() || chunk.getCodec() == CompressionCodecName.LZO) {
          refusals.put(
              chunk.getPath().toArray()[0],
              chunk.isEncrypted()
                  ? "is encrypted. Write it without encryption"
                  : "is packed with LZO. Write it with another codec");
        }
      }
    }
    Map<String, String> notes = file.getFileMetaData().getKeyValueMetaData();
    PandasNotes pandas = new PandasNotes(notes.getOrDefault("pandas", "{}"));
    Map<String, Field> arrow = ArrowNote.read(notes);
    Map<String, String> spark = sparkTypes(notes);
    List<Type> fields = file.getFileMetaData().getSchema().getFields();
    Map<String, ParquetColumn> columns = new HashMap<>();
    for (Type field : fields) {
      String name = field.getName();
      if (!field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED)) {
        refusals.put(name, "is nested: it holds lists, maps or structs. Flatten it");
      } else if (!refusals.containsKey(name)) {
        String noted = spark.getOrDefault(name, pandas.numpyType(name));
        ParquetColumn column = new ParquetColumn(field.asPrimitiveType(), arrow.get(name), noted);
        columns.put(name, file.getBlocks().size() > 1 ? column.withWideCodes() : column);
      }
    }
    return new ParquetFooter(
        fields.stream().map(Type::getName).toList(),
        columns,
        refusals,
        columns.keySet().stream()
            .filter(name -> isOrdered(arrow.get(name)))
            .collect(Collectors.toSet()),
        pandas,
        file.getBlocks().stream().mapToLong(BlockMetaData::getRowCount).sum());
  }

  private static boolean isOrdered(@Nullable Field field) {
    return field != null && field.getDictionary() != null && field.getDictionary().isOrdered();
  }

  private static Map<String, String> sparkTypes(Map<String, String> notes) {
    Json schema =
        JsonText.readForeign(notes.getOrDefault("org.apache.spark.sql.parquet.row.metadata", "{}"));
    Map<String, String> types = new HashMap<>();
    for (Json field : schema.find("fields").map(Json::items).orElse(List.of())) {
      if (field.get("type") instanceof Json.Text type) {
        types.put(field.get("name").text(), type.value());
      }
    }
    return types;
  }

  public boolean has(String name) {
    return columns.containsKey(name) || refusals.containsKey(name);
  }

  /** Only if it counts these rows: pandas' notes outlive a filter, and are copied to every part. */
  public Optional<PandasNotes.Range> range() {
    return pandas.range().filter(range -> range.size() == rows && !has(range.name()));
  }

  /** Whether the file says that the values are categories, whatever they look like. */
  public boolean isCategory(String name) {
    ParquetColumn column = columns.get(name);
    return pandas.isCategory(name) || (column != null && column.isCategory());
  }
}
