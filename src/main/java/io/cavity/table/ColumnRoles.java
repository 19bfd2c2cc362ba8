package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.encoding.LabelChoice;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns that a schema names, under their actual names in a table. */
record ColumnRoles(
    String label, @Nullable String id, Set<String> ignored, Set<String> categorical) {
  /** If {@code partial}, more labels are to come, so the label may have under two classes. */
  static ColumnRoles of(Table table, Schema schema, boolean partial, Consumer<Notice> warnings) {
    Set<String> ignored = resolve(table, schema.ignore);
    String id = schema.id == null ? null : table.column(schema.id);
    Set<String> categorical = resolve(table, schema.categorical);
    String label =
        schema.label == null
            ? LabelChoice.among(
                free(table, ignored, id),
                categorical,
                schema.has(Schema.Switch.EXACT_LABELS),
                partial,
                warnings)
            : table.column(schema.label);
    if (label.equals(id) || ignored.contains(label)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "Column %s is given to both {label} and " + (label.equals(id) ? "{id}." : "{ignore}."),
          Place.quote(label));
    }
    return new ColumnRoles(label, id, ignored, categorical);
  }

  /** The label of a table that has few labels or none. It may not be a column of the table. */
  static String labelOfPool(Table pool, Schema schema) {
    if (schema.label != null) {
      return pool.findColumn(schema.label).orElse(schema.label);
    }
    String id = schema.id == null ? null : pool.column(schema.id);
    return LabelChoice.ofPool(
        free(pool, resolve(pool, schema.ignore), id), schema.has(Schema.Switch.EXACT_LABELS));
  }

  private static Set<String> resolve(Table table, List<String> names) {
    return names.stream().map(table::column).collect(Collectors.toSet());
  }

  private static List<Column> free(Table table, Set<String> ignored, @Nullable String id) {
    List<Column> free = new ArrayList<>(table.columns());
    free.removeIf(column -> ignored.contains(column.name()) || column.name().equals(id));
    if (free.isEmpty()) {
      throw new InputException(
          Code.TOO_FEW_COLUMNS,
          "%s has no column left to be the label. Check {label}, {ignore} and {id}.",
          table.place());
    }
    return free;
  }
}
