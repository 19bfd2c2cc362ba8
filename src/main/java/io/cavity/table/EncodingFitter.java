package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Limits;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.Classes;
import io.cavity.table.encoding.ColumnChoice;
import io.cavity.table.encoding.FittedFeature;
import io.cavity.table.encoding.InputChoice;
import io.cavity.table.encoding.NewClasses;
import io.cavity.table.encoding.RoleCells;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Learns an {@link Encoding} from a table. */
final class EncodingFitter {
  private EncodingFitter() {}

  /** What a table is to the model that learns from it. */
  enum Sample {
    WHOLE,
    FIRST_ROWS,
    POOL
  }

  static Encoding of(Table table, Schema schema, Sample sample, Consumer<Notice> warnings) {
    if (table.rowCount() == 0) {
      throw new InputException(Code.TOO_FEW_ROWS, "%s has no rows of data.", table.place());
    }
    try {
      if (sample == Sample.POOL) { // Only the labelled rows need have the label and the weights.
        Table weighed =
            schema
                .columnFor(LeftOut.Cause.WEIGHT)
                .map(name -> withBlank(table, name))
                .orElse(table);
        String label = ColumnRoles.labelOfPool(weighed, schema);
        return learn(withBlank(weighed, label), schema.label(label), sample, warnings);
      }
      return learn(table, schema, sample, warnings);
    } catch (OutOfMemoryError e) {
      throw Limits.outOfMemory(table.place());
    }
  }

  private static Table withoutBlankRows(Table pool) {
    int[] filled =
        IntStream.range(0, pool.rowCount()).filter(row -> !Encoder.isBlank(pool, row)).toArray();
    return filled.length == pool.rowCount() || filled.length == 0 ? pool : pool.rows(filled);
  }

  private static Table withBlank(Table table, String column) {
    return table.findColumn(column).isPresent()
        ? table
        : table.withColumn(column, Collections.nCopies(table.rowCount(), ""));
  }

  private static Encoding learn(
      Table given, Schema schema, Sample sample, Consumer<Notice> warnings) {
    Table table = sample == Sample.POOL ? withoutBlankRows(given) : given;
    ColumnRoles roles = ColumnRoles.of(table, schema, sample != Sample.WHOLE, warnings);
    if (table.columns().size() == 1) {
      throw new InputException(
          Code.TOO_FEW_COLUMNS,
          "%s has only one column, so no usable input column beside the label ({label}). If it should have more, give {delimiter}.",
          table.place());
    }
    Consumer<Notice> rowWarnings = sample == Sample.FIRST_ROWS ? warning -> {} : warnings;
    boolean exact = schema.has(Schema.Switch.EXACT_LABELS);
    if (sample != Sample.POOL) {
      table = weighty(table, schema, roles.label(), rowWarnings);
    }
    Column labels = table.get(roles.label());
    Classes classes = Classes.none(labels, exact, schema.spelling());
    Table labelled = table;
    if (sample != Sample.POOL) {
      boolean categorical = roles.categorical().contains(roles.label());
      int fewest = sample == Sample.WHOLE ? 2 : 1;
      Classes none = classes;
      classes = none.fit(labels, categorical, fewest, warnings);
      classes.requireDistinct(labels, none);
      classes.requireRareMarkers(labels);
      labelled = labelledRows(table, labels, classes, rowWarnings);
      if (roles.id() != null && schema.columnFor(LeftOut.Cause.GROUP).isEmpty()) {
        RoleCells.repeatedId(labelled.get(roles.id())).ifPresent(rowWarnings);
      }
    }

    List<Column> candidates = new ArrayList<>();
    List<LeftOut> leftOut = new ArrayList<>();
    for (Column column : labelled.columns()) {
      LeftOut.Cause cause = roles.aside().get(column.name());
      if (cause != null) {
        leftOut.add(cause.of(column.name()));
      } else if (!column.name().equals(roles.label())) {
        candidates.add(column);
      }
    }
    InputChoice inputs =
        new InputChoice(
            table.place(),
            candidates,
            new ColumnChoice.Rules(
                roles.categorical(), roles.numeric(), schema.scaleRule(), schema.spelling()),
            warnings);
    leftOut.addAll(inputs.leftOut());
    reportMissingCells(labelled, inputs.features(), rowWarnings);
    String id = roles.id() == null ? inputs.detectedId() : roles.id();
    return new Encoding(
        table.columnNames(),
        roles.label(),
        id,
        classes,
        inputs.features(),
        leftOut,
        inputs.constants(),
        table.columns().get(0).missing(),
        table.dialect());
  }

  /** A row of weight 0 is as if it were not there. */
  private static Table weighty(
      Table table, Schema schema, String label, Consumer<Notice> warnings) {
    Column labels = table.get(label);
    boolean exact = schema.has(Schema.Switch.EXACT_LABELS);
    NewClasses blanks = new NewClasses(Classes.none(labels, exact, schema.spelling()));
    double[] weights =
        table.weights(
            schema.columnFor(LeftOut.Cause.WEIGHT).map(table::get),
            row -> !blanks.isMissing(labels.text(row), labels.missing(), labels.isText()));
    CellTallies tallies = new CellTallies();
    tallies.weightless(weights, table::placeOf);
    tallies.all().forEach(warnings);
    Table kept = table.rowsOfWeight(weights);
    if (kept.rowCount() == 0) {
      throw new InputException(Code.TOO_FEW_ROWS, "%s: every row has weight zero.", table.place());
    }
    return kept;
  }

  private static Table labelledRows(
      Table table, Column labels, Classes classes, Consumer<Notice> warnings) {
    int[] indices = classes.indices(labels);
    int[] kept = IntStream.range(0, indices.length).filter(row -> indices[row] >= 0).toArray();
    int[] left = IntStream.range(0, indices.length).filter(row -> indices[row] < 0).toArray();
    if (left.length == 0) {
      return table;
    }
    Notice tally = Encoder.unlabelled(left.length, labels.place(left[0]));
    warnings.accept(
        Arrays.stream(left)
            .mapToObj(labels::text)
            .filter(text -> !text.isEmpty() && !labels.missing().isDeclared(text))
            .findFirst()
            .map(
                text ->
                    tally.within(
                        "%s If %s is a class, give {exact-labels}.", tally, Place.quote(text)))
            .orElse(tally));
    return table.rows(kept);
  }

  private static void reportMissingCells(
      Table table, List<FittedFeature> features, Consumer<Notice> warnings) {
    CellTallies tallies = new CellTallies();
    features.forEach(feature -> feature.countGaps(table.get(feature.column()), tallies));
    tallies.all().forEach(warnings);
  }
}
