package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.EncodingFitter.Sample;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.Classes;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.FeatureRefit;
import io.cavity.table.encoding.InputGrowth;
import io.cavity.table.encoding.Inputs;
import io.cavity.table.encoding.Label;
import io.cavity.table.encoding.LabelKind;
import io.cavity.table.encoding.Omission;
import io.cavity.table.encoding.Role;
import io.cavity.table.inspection.Inspection;
import io.cavity.table.read.Dialect;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/**
 * What a model has learnt about its table: how the {@link #inputs} become numbers, which columns
 * have a {@link #columnFor role}, and the {@link #label}. Immutable.
 */
public final class Encoding {
  final ColumnPlan plan;

  private Encoding(ColumnPlan plan) {
    this.plan = plan;
  }

  /** An encoding with more classes, categories or inputs, and the one that it grew from. */
  public record Grown(Encoding encoding, Encoding previous) implements Growth {
    @Override
    public double[] widen(double[] oldRow) {
      return previous.inputs().widen(oldRow, encoding.inputs());
    }
  }

  /** An encoding that was learnt again from encoded rows, and those rows as it encodes them. */
  @SuppressWarnings("ArrayRecordComponent")
  public record Renewal(Encoding encoding, double[][] rows) {}

  /**
   * Learns the encoding from the rows that have a label.
   *
   * @param warnings told of rows without a label, merged labels, columns left out and cells filled
   *     in
   * @throws InputException if there are no rows or no usable input column, if it is unclear what
   *     kind of label there is, or if a cell does not fit its column
   */
  public static Encoding fit(Table table, Schema schema, Consumer<Notice> warnings) {
    Encoding found = new Encoding(new EncodingFitter(table, schema, Sample.WHOLE, warnings).plan());
    found.encoder().requireEvent(table, "Check {label} and {event}.");
    return found.weighedOn(table);
  }

  /**
   * As {@link #fit}, for the first block of a stream. One class is accepted. Rows without a label,
   * lone classes and missing cells are left for the caller to report.
   */
  public static Encoding ofFirstRows(Table block, Schema schema, Consumer<Notice> warnings) {
    return new Encoding(new EncodingFitter(block, schema, Sample.FIRST_ROWS, warnings).plan())
        .weighedOn(block);
  }

  /**
   * Learns the inputs from all rows, labelled or not, and has no classes. The label is the
   * schema's, or else a column named like one, or else a partly blank last column that could hold
   * labels, or else "label". If the table lacks it, it comes after the table's columns.
   */
  public static Encoding ofPool(Table pool, Schema schema, Consumer<Notice> warnings) {
    return new Encoding(new EncodingFitter(pool, schema, Sample.POOL, warnings).plan());
  }

  /** The label that {@link #fit} would choose, even with no rows, no labels or one class. */
  public static String labelOf(Table labelled, Schema schema) {
    return new EncodingFitter(labelled, schema, Sample.FIRST_ROWS, warning -> {}).label();
  }

  /** The kind that {@link #fit} would take that label for. */
  public static LabelKind kindOf(Table labelled, Schema schema) {
    EncodingFitter fitter = new EncodingFitter(labelled, schema, Sample.FIRST_ROWS, warning -> {});
    return fitter.kind(fitter.label());
  }

  /** What {@link #ofPool} would make of the schema's label, which the table must have. */
  public static Label labelSoFar(Table pool, Schema schema, Consumer<Notice> warnings) {
    EncodingFitter fitter = new EncodingFitter(pool, schema, Sample.POOL, warnings);
    return fitter.start(fitter.label());
  }

  /**
   * Adds the classes and categories that the labelled rows have and this encoding lacks, and the
   * columns that begin to vary in them. If there are none, the growth holds this very encoding.
   *
   * @param warnings told of each new class and category
   * @throws InputException if a column of categories is absent, or the labels are too many or look
   *     continuous
   */
  public Grown grownBy(Table table, Consumer<Notice> warnings) {
    Encoder encoder = encoder();
    if (!encoder.hasLabels(table)) {
      return new Grown(this, this);
    }
    Table weighty = table.rowsWhere(encoder.hasWeight(table));
    Column labels = encoder.matching(weighty).get(labelColumn());
    Label label = label().grownBy(labels, warnings);
    boolean[] labelled = label().labelled(labels);
    Table rows = weighty.rowsWhere(row -> labelled[row]);
    if (rows.rowCount() == 0) {
      return new Grown(this, this);
    }
    ColumnMatching cells = encoder.matching(rows);
    InputGrowth growth = new InputGrowth(inputs(), label.spelling());
    Inputs inputs = growth.by(name -> cells.get(name).named(name), cells::has, warnings);
    return new Grown(with(inputs, label), this);
  }

  /** Refuses further rows in which a marker such as NA is as common as a class. */
  public void requireRareMarkers(Table table) {
    ColumnMatching matching = encoder().matching(table);
    if (matching.has(labelColumn())) {
      label().requireRareMarkers(matching.get(labelColumn()));
    }
  }

  /** What weights are divided by: the training rows' mean. Empty if they are counts. */
  public OptionalDouble meanWeight() {
    return plan.meanWeight();
  }

  public Encoding withMeanWeight(OptionalDouble mean) {
    return mean.equals(meanWeight()) ? this : new Encoding(plan.with(mean));
  }

  /** With the mean weight of this table's labelled rows, unless weights are counts. */
  public Encoding weighedOn(Table table) {
    return meanWeight().isEmpty()
        ? this
        : withMeanWeight(OptionalDouble.of(encoder().meanWeight(table)));
  }

  /** Some of the training rows, whose weights will stay relative to those of all. */
  public Table anchored(Table part) {
    return part.inUnitsOf(part.weighing.unit().orElse(meanWeight().orElse(1)));
  }

  /** With a text column left out, since it says nothing about the label. */
  public Encoding withoutIdle(String text) {
    List<Feature> rest = features().stream().filter(each -> !each.column().equals(text)).toList();
    return with(
        new Inputs(rest, inputs().constants(), inputs().omitted())
            .omitting(text, Omission.IDLE_TEXT),
        label());
  }

  /** The warning that goes with {@link #withoutIdle}. */
  public static Notice idleText(String source, String text) {
    String template =
        "%s: left out column %s, whose text says nothing about the label here. To keep it, give {text}.";
    return Notice.of(Code.COLUMN_LEFT_OUT, template, Place.in(source), Place.quote(text))
        .at(Place.in(source).column(text));
  }

  /** The same inputs and roles, with another label. */
  public Encoding with(Label label) {
    return with(inputs(), label);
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
    Arrays.stream(encodedRows).forEach(inputs()::requireWidth);
    FeatureRefit refit = new FeatureRefit(inputs(), encodedRows);
    return new Renewal(with(refit.inputs(), label()), refit.rows());
  }

  private Encoding with(Inputs inputs, Label label) {
    boolean isSame = inputs.equals(inputs()) && label.equals(label());
    return isSame ? this : new Encoding(plan.with(inputs, label));
  }

  public Inputs inputs() {
    return plan.inputs();
  }

  /** How many numbers an encoded row has. */
  public int width() {
    return inputs().width();
  }

  /** The input columns in use, in the order of their numbers in an encoded row. */
  public List<Feature> features() {
    return inputs().features();
  }

  /** The training columns that are neither inputs nor the label. */
  public List<LeftOut> leftOut() {
    return plan.leftOut();
  }

  public Optional<String> columnFor(Role role) {
    return plan.columnFor(role);
  }

  public Grouping grouping() {
    return plan.grouping();
  }

  /** The column whose equal cells mark the groups: the schema's, or else an id that repeats. */
  public Optional<String> groupColumn() {
    return columnFor(Role.GROUP).or(() -> grouping().id());
  }

  /** The column that names the rows: the schema's, or else the first that was detected. */
  public Optional<String> idColumn() {
    return plan.id();
  }

  /** Whether the schema named the {@link #idColumn}. */
  public boolean hasDeclaredId() {
    return columnFor(Role.ID).isPresent();
  }

  public String labelColumn() {
    return plan.labelColumn();
  }

  public Label label() {
    return plan.label();
  }

  /** The spellings of a missing cell that training had. */
  public Missing missing() {
    return plan.missing();
  }

  /** Whether a row with this text in its label column has no label. */
  public boolean isMissingLabel(String text) {
    return label().isMissing(text, plan.missing(), false);
  }

  /** As the user wrote them, in sort order, which is numeric if all are numbers. */
  public List<String> classes() {
    return label() instanceof Classes classes ? classes.names() : List.of();
  }

  /** A new encoder, which has no warnings yet. */
  public Encoder encoder() {
    return new Encoder(plan, new CellTallies());
  }

  /** An encoder that goes on from one of an earlier encoding, and shares its warnings. */
  public Encoder encoderAfter(Encoder earlier) {
    return new Encoder(plan, earlier.tallies);
  }

  /** The table's labelled rows, to be looked over for what may mislead a fit. */
  public Inspection inspect(Table table) {
    return new Inspection(
        features(),
        encoder().matching(table)::get,
        labelColumn(),
        label().kind(),
        encoder().targets(table));
  }

  /** What may mislead in the inputs of all rows, labelled or not. */
  public List<Notice> inspectInputs(Table pool) {
    return new Inspection(
            features(),
            encoder().matching(pool)::get,
            labelColumn(),
            LabelKind.CLASSES,
            new double[pool.rowCount()])
        .look();
  }

  /** The form kept in model files, which keep the dialect beside it. */
  public Json toJson() {
    return plan.toJson();
  }

  /**
   * The encoding that {@link #toJson} wrote.
   *
   * @throws Json.Malformed if anything is absent or inconsistent
   */
  public static Encoding fromJson(Json json) {
    return new Encoding(ColumnPlan.fromJson(json));
  }

  public Json dialectToJson() {
    return plan.dialect().toJson();
  }

  public Encoding withDialect(Json saved) {
    return new Encoding(plan.with(Dialect.fromJson(saved)));
  }
}
