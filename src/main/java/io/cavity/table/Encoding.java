package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.BinaryFeature;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.Classes;
import io.cavity.table.encoding.FeatureRefit;
import io.cavity.table.encoding.FittedFeature;
import io.cavity.table.encoding.InputGrowth;
import io.cavity.table.encoding.NewClasses;
import io.cavity.table.encoding.Spellings;
import io.cavity.table.inspection.Inspection;
import io.cavity.table.read.Dialect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a model has learnt about its table: the classes, and how each input column becomes numbers.
 * Immutable.
 */
public final class Encoding {
  final NameIndex columns;
  private final String label;
  private final @Nullable String id;
  final Classes classes;
  final List<FittedFeature> features;
  private final List<LeftOut> leftOut;

  /** Of the columns that are left out as constant, so that they can become inputs if they vary. */
  private final List<FittedFeature> constants;

  final Missing missing;
  private final Dialect dialect;

  Encoding(
      List<String> columns,
      String label,
      @Nullable String id,
      Classes classes,
      List<FittedFeature> features,
      List<LeftOut> leftOut,
      List<FittedFeature> constants,
      Missing missing,
      Dialect dialect) {
    this.dialect = dialect;
    this.columns = new NameIndex(columns);
    this.label = label;
    this.id = id;
    this.classes = classes;
    this.features = List.copyOf(features);
    this.leftOut = List.copyOf(leftOut);
    this.constants = List.copyOf(constants);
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
  public static Encoding fit(Table table, Schema schema, Consumer<Notice> warnings) {
    return EncodingFitter.of(table, schema, EncodingFitter.Sample.WHOLE, warnings);
  }

  /**
   * As {@link #fit}, for the first block of a stream. One class is accepted. Rows without a label,
   * lone classes and missing cells are left for the caller to report.
   */
  public static Encoding ofFirstRows(Table block, Schema schema, Consumer<Notice> warnings) {
    return EncodingFitter.of(block, schema, EncodingFitter.Sample.FIRST_ROWS, warnings);
  }

  /**
   * Learns the inputs from all rows, labelled or not, and has no classes. The label is the
   * schema's, or else a column named like one, or else a partly blank last column that could hold
   * classes, or else "label". If the table lacks it, it comes after the table's columns.
   */
  public static Encoding ofPool(Table pool, Schema schema, Consumer<Notice> warnings) {
    return EncodingFitter.of(pool, schema, EncodingFitter.Sample.POOL, warnings);
  }

  /** The label that {@link #fit} would choose, even with no rows, no labels or one class. */
  public static String labelOf(Table labelled, Schema schema) {
    return ColumnRoles.of(labelled, schema, true, warning -> {}).label();
  }

  /**
   * Adds the classes and categories that the labelled rows have and this encoding lacks, and the
   * columns that begin to vary in them. If there are none, the growth holds this very encoding.
   *
   * @param warnings told of each new class and category
   * @throws InputException if a column of categories is absent, or the labels are too many or look
   *     continuous
   */
  public Growth grownBy(Table table, Consumer<Notice> warnings) {

    ColumnMatching whole = matching(table);
    if (!whole.has(label)) {
      return new Growth(this, this);
    }
    Table weighty = table.rowsOfWeight(weights(table, whole));
    NewClasses found = new NewClasses(classes);
    boolean[] labelled = found.read(matching(weighty).get(label));
    Classes grownClasses = found.all();
    found.arrivals().report(warnings);
    int[] rows = IntStream.range(0, labelled.length).filter(row -> labelled[row]).toArray();
    if (rows.length == 0) {
      return new Growth(this, this);
    }
    ColumnMatching matching =
        matching(rows.length == labelled.length ? weighty : weighty.rows(rows));
    InputGrowth inputs =
        new InputGrowth(features, constants, leftOut, spelling(), matching::named, matching::has);
    inputs.report(warnings);
    if (found.arrivals().isEmpty() && inputs.features().equals(features)) {
      return new Growth(this, this);
    }
    return new Growth(
        new Encoding(
            columns.all(),
            label,
            id,
            grownClasses,
            inputs.features(),
            inputs.leftOut(),
            inputs.constants(),
            missing,
            dialect),
        this);
  }

  /** The user's rule for spellings, as far as the label shows it. */
  Spellings.Rule spelling() {
    Spellings.Rule rule = classes.rule();
    return rule == Spellings.Rule.LOOSE || rule == Spellings.Rule.EXACT
        ? rule
        : Spellings.Rule.SURE;
  }

  /** Internal: refuses further rows in which a marker such as NA is as common as a class. */
  public void requireRareMarkers(Table table) {
    ColumnMatching matching = matching(table);
    if (matching.has(label)) {
      classes.requireRareMarkers(matching.get(label));
    }
  }

  /**
   * Adds those of the classes that this encoding lacks.
   *
   * @throws InputException if a name would be read as no label, or the classes are too many
   */
  public Encoding withClasses(List<String> names) {
    NewClasses found = new NewClasses(classes);
    names.forEach(name -> found.declare(name, missing));
    Classes all = found.all();
    return all.equals(classes) ? this : with(all, features);
  }

  /**
   * Learns means, deviations and category counts again from rows that this encoding made, and
   * encodes those rows anew. The result is that of {@link #fit} on their tables, to rounding,
   * except for what the rows do not hold:
   *
   * <ul>
   *   <li>Columns keep their kinds and spellings. Those left out stay out, and those in use stay
   *       in.
   *   <li>An unmarked number at the exact mean counts as missing only if the mean has more decimals
   *       than the column's other values.
   *   <li>Pooled categories stay pooled, and one that had no number of its own counts as missing.
   *   <li>A missing cell in a column of one category counts as that category.
   *   <li>The spellings of true in a boolean column stay one category, as do those of false.
   * </ul>
   */
  public Renewal renewedOn(double[][] encodedRows) {
    if (encodedRows.length == 0) {
      return new Renewal(this, encodedRows);
    }
    int width = width();
    for (double[] row : encodedRows) {
      requireWidth(row, width);
    }
    FeatureRefit refit = new FeatureRefit(features, encodedRows);
    return new Renewal(with(classes, refit.features()), refit.rows());
  }

  /** Internal: the value of an input column that this encoded number stands for. */
  public double quantity(int column, double encoded) {
    return features.get(column).quantity(encoded);
  }

  static void requireWidth(double[] row, int width) {
    if (row.length != width) {
      throw new IllegalArgumentException(
          "An encoded row has " + Words.count(row.length, "number") + ", not " + width + ".");
    }
  }

  private Encoding with(Classes newClasses, List<FittedFeature> newFeatures) {
    return new Encoding(
        columns.all(), label, id, newClasses, newFeatures, leftOut, constants, missing, dialect);
  }

  /** The class that a label with this text belongs to. */
  public Optional<String> findClass(String text) {
    return missing.isDeclared(text) ? Optional.empty() : classes.find(text);
  }

  /** Whether a row with this text in its label column has no label. */
  public boolean isMissingLabel(String text) {
    return new NewClasses(classes).isMissing(text, missing, false);
  }

  /** Whether the schema named the {@link #idColumn}, which may otherwise have been detected. */
  public boolean hasDeclaredId() {
    return leftOut.stream()
        .anyMatch(out -> out.cause() == LeftOut.Cause.DECLARED_ID && out.column().equals(id));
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
    return features.stream().mapToInt(Feature::width).sum();
  }

  /** The input columns in use, in the order of their numbers in an encoded row. */
  public List<Feature> features() {
    return List.copyOf(features);
  }

  /** What the training file showed of the way in which such files are written. */
  Dialect dialect() {
    return dialect;
  }

  /** Internal: that dialect, in the form kept in model files. */
  public Json dialectToJson() {
    return dialect.toJson();
  }

  /** Internal: with the dialect that a model file has kept. */
  public Encoding withDialect(Json saved) {
    return new Encoding(
        columns.all(),
        label,
        id,
        classes,
        features,
        leftOut,
        constants,
        missing,
        Dialect.fromJson(saved));
  }

  /** Internal: the table's labelled rows, to be looked over for what may mislead a fit. */
  public Inspection inspect(Table table) {
    return inspect(table, encoder().labels(table));
  }

  /** Internal: what may mislead in the inputs of all rows, labelled or not. */
  public List<Notice> inspectInputs(Table pool) {
    return inspect(pool, new int[pool.rowCount()]).look().notices().stream()
        .filter(notice -> notice.code() != Code.REPEATED_ROWS)
        .toList();
  }

  private Inspection inspect(Table table, int[] labels) {
    return new Inspection(features, matching(table)::get, labels);
  }

  private ColumnMatching matching(Table table) {
    return new ColumnMatching(table, this, new CellTallies(), new HashSet<>());
  }

  /** Each row's weight. One without a label needs none. */
  double[] weights(Table table, ColumnMatching matching) {
    Column labels = matching.get(label);
    return table.weights(
        columnFor(LeftOut.Cause.WEIGHT).filter(matching::has).map(matching::get),
        row ->
            !new NewClasses(classes)
                .isMissing(labels.text(row), labels.missing(), labels.isText()));
  }

  /** Internal: the column of the weights, the groups or the times. */
  public Optional<String> columnFor(LeftOut.Cause role) {
    return leftOut.stream().filter(out -> out.cause() == role).map(LeftOut::column).findFirst();
  }

  /** Internal: the {@link #features}, with what they have learnt. */
  public List<FittedFeature> fittedFeatures() {
    return features;
  }

  /** The training columns that are neither inputs nor the label. */
  public List<LeftOut> leftOut() {
    return leftOut;
  }

  /** A new encoder, which has no warnings yet. */
  public Encoder encoder() {
    return new Encoder(this, new CellTallies(), new HashSet<>());
  }

  /** The form kept in model files. */
  public Json toJson() {
    Json.Fields json = Json.object().put("columns", columns.all()).put("label", label);
    if (id != null) {
      json.put("id", id);
    }
    return classes
        .addTo(json)
        .put("missing", missing.declared())
        .put("features", Json.of(features, FittedFeature::toJson))
        .put("constants", Json.of(constants, FittedFeature::toJson))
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
    List<FittedFeature> constants =
        json.find("constants").map(all -> all.items(FittedFeature::fromJson)).orElse(List.of());
    Json.Malformed.unless(
        constants.stream().noneMatch(BinaryFeature.class::isInstance), "a constant has two values");
    return new Encoding(
        columns,
        label,
        id,
        Classes.fromJson(json),
        features,
        leftOut,
        constants,
        missing,
        Dialect.NONE);
  }
}
