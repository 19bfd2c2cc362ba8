package io.cavity.spark;

import static org.apache.spark.sql.functions.col;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.table.Table;
import io.cavity.table.TableBuilder;
import io.cavity.table.cell.NumberText;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Which columns of a DataFrame Cavity reads, and how their rows become a {@link Table}. */
final class FrameLayout implements Serializable {
  /** Marks a column whose values are categories, whatever they look like. */
  static final Metadata CATEGORY = new MetadataBuilder().putBoolean("category", true).build();

  private static final List<String> NUMBERS =
      List.of("double", "float", "integer", "short", "byte");

  /** Longs keep every digit as text, and dates print year first. */
  private static final List<String> PRINTED =
      List.of("long", "boolean", "date", "timestamp", "timestamp_ntz", "void");

  private final @Nullable String vector;
  private final int vectorSize;
  private final @Nullable String weight;
  private final List<String> names = new ArrayList<>();
  private final List<String> numberNames = new ArrayList<>();
  private final List<String> textNames = new ArrayList<>();
  private final List<String> categories = new ArrayList<>();
  private final List<Boolean> isFloat = new ArrayList<>();

  /** The elements of any vector column, and then the other columns, of which one may be weights. */
  FrameLayout(
      StructType schema,
      @Nullable String vector,
      int vectorSize,
      List<String> columns,
      @Nullable String weight) {
    this.vector = vector;
    this.vectorSize = vectorSize;
    this.weight = weight;
    names.addAll(elements(vectorSize));
    numberNames.addAll(names);
    Table header = header(schema);
    for (String wanted : columns) {
      String name = header.column(wanted);
      DataType type = schema.apply(name).dataType();
      if (schema.apply(name).metadata().equals(CATEGORY)) {
        textNames.add(name);
        categories.add(name);
      } else if (NUMBERS.contains(type.typeName())) {
        numberNames.add(name);
        isFloat.add(type.equals(DataTypes.FloatType));
      } else if (type instanceof StringType
          || type instanceof DecimalType
          || PRINTED.contains(type.typeName())) {
        textNames.add(name);
      } else {
        throw new InputException(
            Code.BAD_VALUE,
            "Column '%s' is of type %s, and Cavity reads numbers, strings, booleans and dates. Cast it or leave it out; a vector goes in featuresCol.",
            name,
            type.simpleString());
      }
      names.add(name);
    }
  }

  /** The names under which a model knows the elements of the vector of features. */
  static List<String> elements(int size) {
    return IntStream.range(0, size).mapToObj(index -> "features_" + index).toList();
  }

  /** A table of no rows, which finds columns by name as any other does. */
  static Table header(StructType schema) {
    TableBuilder header = new TableBuilder("the data", 0);
    Arrays.stream(schema.fieldNames()).distinct().forEach(name -> header.cells(name, List.of()));
    return header.build();
  }

  static boolean isVector(StructType schema, String name) {
    return List.of(schema.fieldNames()).contains(name)
        && schema.apply(name).dataType().equals(SQLDataTypes.VectorType());
  }

  /** Dots and spaces are part of the name. */
  static Column named(String name) {
    return col("`" + name.replace("`", "``") + "`");
  }

  int width() {
    return names.size();
  }

  /** Of rows to learn from, where it is the last column. */
  String label() {
    return names.get(names.size() - 1);
  }

  boolean isWeighted() {
    return weight != null;
  }

  /** NaN if the cell is no number. */
  double weight(FrameRow line) {
    return weight == null ? 1 : line.number(slot(weight));
  }

  boolean isWeightless(FrameRow line) {
    return weight != null && NumberText.key(line.text(slot(weight))).equals("0");
  }

  JavaRDD<FrameRow> lines(Dataset<?> data) {
    return data.select(selection().toArray(Column[]::new)).javaRDD().map(row -> line(row, 0));
  }

  /** What to select from the DataFrame, for {@link #line}. */
  List<Column> selection() {
    List<Column> selection = new ArrayList<>();
    if (vector != null) {
      selection.add(named(vector));
    }
    for (int i = 0; i < isFloat.size(); i++) {
      Column column = named(numberNames.get(vectorSize + i));
      // A float is the decimal that it prints as.
      selection.add((isFloat.get(i) ? column.cast("string") : column).cast("double"));
    }
    textNames.forEach(name -> selection.add(named(name).cast("string")));
    return selection;
  }

  /** Reads the {@link #selection}, which starts at this position in the row. */
  FrameRow line(Row row, int start) {
    int at = start;
    double[] numbers = new double[numberNames.size()];
    Arrays.fill(numbers, Double.NaN);
    if (vector != null && row.get(at++) instanceof Vector features) {
      if (features.size() != vectorSize) {
        throw new InputException(
            Code.BAD_VALUE,
            "Column '%s' has a vector of %s numbers, but %s are expected.",
            vector,
            features.size(),
            vectorSize);
      }
      System.arraycopy(features.toArray(), 0, numbers, 0, vectorSize);
    }
    for (int i = vectorSize; i < numbers.length; i++, at++) {
      numbers[i] = row.isNullAt(at) ? Double.NaN : row.getDouble(at);
    }
    String[] texts = new String[textNames.size()];
    for (int i = 0; i < texts.length; i++, at++) {
      texts[i] = row.isNullAt(at) ? "" : row.getString(at);
    }
    return new FrameRow(numbers, texts);
  }

  /** A column's place among the numbers of a line and then its texts. */
  int slot(String name) {
    int number = numberNames.indexOf(name);
    return number >= 0 ? number : numberNames.size() + textNames.indexOf(name);
  }

  /** Texts are read as the cells of a file are, so a DataFrame and its CSV give the same table. */
  Table table(String source, List<FrameRow> lines) {
    TableBuilder table = new TableBuilder(source, lines.size());
    int numbers = 0;
    int texts = 0;
    for (String name : names) {
      if (numbers < numberNames.size() && numberNames.get(numbers).equals(name)) {
        int slot = numbers++;
        table.numbers(name, lines.stream().mapToDouble(line -> line.numbers[slot]).toArray());
      } else {
        int slot = texts++;
        List<String> cells = lines.stream().map(line -> line.texts[slot]).toList();
        if (categories.contains(name)) {
          table.texts(name, cells);
        } else {
          table.cells(name, cells);
        }
      }
    }
    return weight == null ? table.build() : table.build().weightedBy(weight);
  }
}
