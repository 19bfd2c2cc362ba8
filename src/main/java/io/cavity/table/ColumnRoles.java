package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.encoding.LabelChoice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a schema names, under their actual names in a table.
 *
 * @param aside those that are neither the label nor inputs, each with the reason
 */
record ColumnRoles(
    String label,
    @Nullable String id,
    Map<String, LeftOut.Cause> aside,
    Set<String> categorical,
    Set<String> numeric) {
  /** If {@code partial}, more labels are to come, so the label may have under two classes. */
  static ColumnRoles of(Table table, Schema schema, boolean partial, Consumer<Notice> warnings) {
    Map<String, LeftOut.Cause> aside = aside(table, schema);
    String id = schema.id == null ? null : table.column(schema.id);
    Set<String> categorical = resolve(table, schema.categorical);
    String label =
        schema.label == null
            ? LabelChoice.among(
                free(table, aside),
                categorical,
                schema.has(Schema.Switch.EXACT_LABELS),
                partial,
                warnings)
            : table.column(schema.label);
    LeftOut.Cause other = aside.get(label);
    if (other != null) {
      throw givenTwice(label, "{label}", other);
    }
    Set<String> numeric = resolve(table, schema.numeric);
    for (String name : numeric) {
      if (categorical.contains(name) || name.equals(label)) {
        throw new InputException(
            Code.CONFLICTING_SETTINGS,
            "Column %s is given to {numeric}, but is "
                + (name.equals(label) ? "the label." : "given to {categorical} too."),
            Place.quote(name));
      }
    }
    return new ColumnRoles(label, id, aside, categorical, numeric);
  }

  /** A role outranks being the id, and that being ignored. */
  private static Map<String, LeftOut.Cause> aside(Table table, Schema schema) {
    Map<String, LeftOut.Cause> aside = new HashMap<>();
    schema.roles.forEach(
        (role, name) -> {
          LeftOut.Cause other = aside.put(table.column(name), role);
          if (other != null) {
            throw givenTwice(table.column(name), setting(other), role);
          }
        });
    schema
        .idColumn()
        .ifPresent(id -> aside.putIfAbsent(table.column(id), LeftOut.Cause.DECLARED_ID));
    resolve(table, schema.ignore).forEach(name -> aside.putIfAbsent(name, LeftOut.Cause.IGNORED));
    return aside;
  }

  private static InputException givenTwice(String column, String first, LeftOut.Cause second) {
    return new InputException(
        Code.CONFLICTING_SETTINGS,
        "Column %s is given to both " + first + " and " + setting(second) + ".",
        Place.quote(column));
  }

  private static String setting(LeftOut.Cause cause) {
    return switch (cause) {
      case DECLARED_ID -> "{id}";
      case WEIGHT -> "{weight}";
      case GROUP -> "{group}";
      case TIME -> "{time}";
      default -> "{ignore}";
    };
  }

  /** The label of a table that has few labels or none. It may not be a column of the table. */
  static String labelOfPool(Table pool, Schema schema) {
    if (schema.label != null) {
      return pool.findColumn(schema.label).orElse(schema.label);
    }

    return LabelChoice.ofPool(
        free(pool, aside(pool, schema)), schema.has(Schema.Switch.EXACT_LABELS));
  }

  private static Set<String> resolve(Table table, List<String> names) {
    return names.stream().map(table::column).collect(Collectors.toSet());
  }

  private static List<Column> free(Table table, Map<String, LeftOut.Cause> aside) {
    List<Column> free = new ArrayList<>(table.columns());
    free.removeIf(column -> aside.containsKey(column.name()));
    if (free.isEmpty()) {
      throw new InputException(
          Code.TOO_FEW_COLUMNS,
          "%s has no column left to be the label. Check {label}, {ignore} and {id}.",
          table.place());
    }
    return free;
  }
}
