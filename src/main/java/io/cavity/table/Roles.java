package io.cavity.table;

import io.cavity.InputException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that a schema names, under their actual names in a table. */
record Roles(String label, @Nullable String id, Set<String> ignored, Set<String> categorical) {
  static Roles of(Table table, Schema schema) {
    Set<String> ignored = resolve(table, schema.ignore);
    String id = schema.id == null ? null : table.column(schema.id);
    String label = schema.label == null ? lastFree(table, ignored, id) : table.column(schema.label);
    if (label.equals(id) || ignored.contains(label)) {
      throw new InputException(
          "Column "
              + Words.quote(label)
              + " is given to both --label and "
              + (label.equals(id) ? "--id." : "--ignore."));
    }
    return new Roles(label, id, ignored, resolve(table, schema.categorical));
  }

  private static Set<String> resolve(Table table, List<String> names) {
    Set<String> resolved = new HashSet<>();
    for (String name : names) {
      resolved.add(table.column(name));
    }
    return resolved;
  }

  private static String lastFree(Table table, Set<String> ignored, @Nullable String id) {
    List<String> names = table.columnNames();
    for (int i = names.size() - 1; i >= 0; i--) {
      if (!ignored.contains(names.get(i)) && !names.get(i).equals(id)) {
        return names.get(i);
      }
    }
    throw new InputException(
        table.source() + " has no column left to be the label. Check --label, --ignore and --id.");
  }
}
