package io.cavity.table;

import io.cavity.InputException;
import io.cavity.io.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a model has learnt about its table: the classes, and how each input column becomes numbers.
 * Immutable.
 */
public final class Encoding {
  private final Names columns;
  private final String label;
  private final @Nullable String id;
  private final Classes classes;
  private final List<FittedFeature> features;
  private final List<LeftOut> leftOut;
  private final Missing missing;

  private Encoding(
      List<String> columns,
      String label,
      @Nullable String id,
      Classes classes,
      List<FittedFeature> features,
      List<LeftOut> leftOut,
      Missing missing) {
    this.columns = new Names(columns);
    this.label = label;
    this.id = id;
    this.classes = classes;
    this.features = List.copyOf(features);
    this.leftOut = List.copyOf(leftOut);
    this.missing = missing;
  }

  /**
   * Learns the encoding from the rows that have a label.
   *
   * @param warnings told of rows without a label, merged labels, columns left out and cells filled
   *     in
   * @throws InputException if there are no rows or no usable input column, if the label is not two
   *     or more classes, or if a cell does not fit its column
   */
  public static Encoding fit(Table table, Schema schema, Consumer<String> warnings) {
    if (table.rowCount() == 0) {
      throw new InputException(table.source() + " has no rows of data.");
    }
    try {
      return fit(table, schema, Roles.of(table, schema, warnings), warnings);
    } catch (OutOfMemoryError e) {
      throw Limits.outOfMemory(table.source());
    }
  }

  private static Encoding fit(Table table, Schema schema, Roles roles, Consumer<String> warnings) {
    if (table.columns().size() == 1) {
      throw new InputException(
          table.source()
              + " has only one column, so no usable input column beside the label (--label). If it should have more, give --delimiter.");
    }
    Column labels = table.get(roles.label());
    Classes classes =
        Classes.fit(
            labels, schema.exactLabels, roles.categorical().contains(roles.label()), warnings);
    Table labelled = labelledRows(table, labels, classes, warnings);

    List<Column> candidates = new ArrayList<>();
    List<LeftOut> leftOut = new ArrayList<>();
    for (Column column : labelled.columns()) {
      if (column.name().equals(roles.id())) {
        leftOut.add(new LeftOut(column.name(), "the id"));
      } else if (roles.ignored().contains(column.name())) {
        leftOut.add(new LeftOut(column.name(), "ignored"));
      } else if (!column.name().equals(roles.label())) {
        candidates.add(column);
      }
    }
    Inputs inputs =
        new Inputs(table.source(), candidates, roles.categorical(), schema.scaling, warnings);
    leftOut.addAll(inputs.leftOut());
    reportMissingCells(labelled, inputs.features(), warnings);
    String id = roles.id() == null ? inputs.detectedId() : roles.id();
    return new Encoding(
        table.columnNames(),
        roles.label(),
        id,
        classes,
        inputs.features(),
        leftOut,
        table.columns().get(0).missing());
  }

  private static Table labelledRows(
      Table table, Column labels, Classes classes, Consumer<String> warnings) {
    int[] indices = classes.indices(labels);
    int[] kept = new int[indices.length];
    int count = 0;
    int first = -1;
    String marker = "";
    for (int row = 0; row < indices.length; row++) {
      if (indices[row] >= 0) {
        kept[count++] = row;
      } else {
        first = first < 0 ? row : first;
        marker =
            marker.isEmpty() && !labels.missing().isDeclared(labels.text(row))
                ? labels.text(row)
                : marker;
      }
    }
    if (first < 0) {
      return table;
    }
    warnings.accept(
        "Left out "
            + Words.count(indices.length - count, "row")
            + " with no label; first at "
            + labels.place(first)
            + "."
            + (marker.isEmpty()
                ? ""
                : " If " + Words.quote(marker) + " is a class, give --exact-labels."));
    return table.rows(Arrays.copyOf(kept, count));
  }

  private static void reportMissingCells(
      Table table, List<FittedFeature> features, Consumer<String> warnings) {
    Notices notices = new Notices();
    for (FittedFeature feature : features) {
      Column column = table.get(feature.column());
      for (int row = 0; row < column.size() && !(feature instanceof CategoryFeature); row++) {
        if (Double.isNaN(column.plainNumber(row))) {
          String text = column.text(row);
          if (feature instanceof BinaryFeature binary
              ? column.isMissingWord(text) && !binary.hasValue(text)
              : column.missing().amongNumbers(text)) {
            notices.missing(column, row);
          }
        }
      }
    }
    notices.warnings().forEach(warnings);
  }

  public String labelColumn() {
    return label;
  }

  /** The column that names the rows: the schema's, or else the first that was detected. */
  public Optional<String> idColumn() {
    return Optional.ofNullable(id);
  }

  /** As the user wrote them, in sort order, which is numeric if all are numbers. */
  public List<String> classes() {
    return classes.names();
  }

  /** How many numbers an encoded row has. */
  public int width() {
    int width = 0;
    for (Feature feature : features) {
      width += feature.width();
    }
    return width;
  }

  /** The input columns in use, in the order of their numbers in an encoded row. */
  public List<Feature> features() {
    return List.copyOf(features);
  }

  /** The training columns that are neither inputs nor the label. */
  public List<LeftOut> leftOut() {
    return leftOut;
  }

  /** A new encoder, which has no warnings yet. */
  public Encoder encoder() {
    return new Encoder(columns, label, classes, features, width(), missing);
  }

  /** The form kept in model files. */
  public Json toJson() {
    Json.Fields json = Json.object().put("columns", columns.all()).put("label", label);
    if (id != null) {
      json.put("id", id);
    }
    return json.put("classes", classes.names())
        .put("exact_labels", classes.exact())
        .put("missing", missing.declared())
        .put("features", Json.of(features, FittedFeature::toJson))
        .put(
            "left_out",
            Json.of(
                leftOut,
                out -> Json.object().put("column", out.column()).put("reason", out.reason())));
  }

  /**
   * The encoding that {@link #toJson} wrote.
   *
   * @throws Json.Malformed if anything is absent or inconsistent
   */
  public static Encoding fromJson(Json json) {
    List<String> columns = json.get("columns").items(Json::text);
    String label = json.get("label").text();
    String id = json.find("id").map(Json::text).orElse(null);
    List<FittedFeature> features = json.get("features").items(FittedFeature::fromJson);
    List<LeftOut> leftOut =
        json.get("left_out")
            .items(out -> new LeftOut(out.get("column").text(), out.get("reason").text()));

    List<String> withRoles = new ArrayList<>();
    leftOut.forEach(out -> withRoles.add(out.column()));
    boolean idIsLeftOut = id == null || withRoles.contains(id);
    features.forEach(feature -> withRoles.add(feature.column()));
    withRoles.add(label);
    Set<String> distinct = new HashSet<>(withRoles);
    if (features.isEmpty()
        || !idIsLeftOut
        || distinct.size() != withRoles.size()
        || distinct.size() != columns.size()
        || !distinct.equals(new HashSet<>(columns))) {
      throw new Json.Malformed("the columns are not each the label, an input or left out");
    }
    Missing missing = new Missing(json.get("missing").items(Json::text));
    return new Encoding(columns, label, id, Classes.fromJson(json), features, leftOut, missing);
  }
}
