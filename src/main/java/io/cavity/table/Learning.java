package io.cavity.table;

import io.cavity.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Learns an {@link Encoding} from a table. */
final class Learning {
  private Learning() {}

  /** What a table is to the model that learns from it. */
  enum Sample {
    WHOLE,
    FIRST_ROWS,
    POOL
  }

  static void requireRows(Table table) {
    if (table.rowCount() == 0) {
      throw new InputException(table.source() + " has no rows of data.");
    }
  }

  static Encoding of(Table table, Schema schema, Sample sample, Consumer<String> warnings) {
    requireRows(table);
    try {
      return learn(
          table,
          schema,
          Roles.of(table, schema, sample != Sample.WHOLE, warnings),
          sample,
          warnings);
    } catch (OutOfMemoryError e) {
      throw Limits.outOfMemory(table.source());
    }
  }

  private static Encoding learn(
      Table table, Schema schema, Roles roles, Sample sample, Consumer<String> warnings) {
    if (table.columns().size() == 1) {
      throw new InputException(
          table.source()
              + " has only one column, so no usable input column beside the label (--label). If it should have more, give --delimiter.");
    }
    Column labels = table.get(roles.label());
    Consumer<String> rowWarnings = sample == Sample.FIRST_ROWS ? warning -> {} : warnings;
    Classes classes = new Classes(List.of(), schema.exactLabels);
    Table labelled = table;
    if (sample != Sample.POOL) {
      boolean categorical = roles.categorical().contains(roles.label());
      int fewest = sample == Sample.WHOLE ? 2 : 1;
      classes = Classes.fit(labels, schema.exactLabels, categorical, fewest, warnings);
      labelled = labelledRows(table, labels, classes, rowWarnings);
    }

    List<Column> candidates = new ArrayList<>();
    List<LeftOut> leftOut = new ArrayList<>();
    for (Column column : labelled.columns()) {
      if (column.name().equals(roles.id())) {
        leftOut.add(LeftOut.Cause.DECLARED_ID.of(column.name()));
      } else if (roles.ignored().contains(column.name())) {
        leftOut.add(new LeftOut(column.name(), "ignored"));
      } else if (!column.name().equals(roles.label())) {
        candidates.add(column);
      }
    }
    Inputs inputs =
        new Inputs(table.source(), candidates, roles.categorical(), schema.scaling, warnings);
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
    notices.all().forEach(notice -> warnings.accept(notice.text()));
  }
}
