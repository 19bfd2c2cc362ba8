package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.ColumnChoice;
import io.cavity.table.encoding.LabelChoice;
import io.cavity.table.encoding.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The columns that a schema names, under their actual names in a table. */
final class ColumnRoles {
  private final Table table;
  private final Schema schema;

  /** Those that a pool lacks, and that only its labelled rows need have. */
  private final NameIndex absent;

  private final Map<String, Role> aside = new HashMap<>();

  /** Any other role outranks being the id, and that being ignored. */
  ColumnRoles(Table table, Schema schema, List<String> absent) {
    this.table = table;
    this.schema = schema;
    this.absent = new NameIndex(absent);
    for (Role role : List.of(Role.WEIGHT, Role.GROUP, Role.TIME)) {
      Optional<String> name = schema.columnFor(role).map(this::resolve);
      Role other = name.isEmpty() ? null : aside.put(name.get(), role);
      if (other != null) {
        throw givenTwice(name.get(), other.setting, role);
      }
    }
    id().ifPresent(id -> aside.putIfAbsent(id, Role.ID));
    resolve(schema.ignored()).forEach(name -> aside.putIfAbsent(name, Role.IGNORED));
  }

  /** For a table that has few labels or none, and may lack their column and that of the weights. */
  static ColumnRoles ofPool(Table pool, Schema schema) {
    List<String> absent = new ArrayList<>();
    schema
        .columnFor(Role.WEIGHT)
        .filter(name -> pool.findColumn(name).isEmpty())
        .ifPresent(absent::add);
    String label =
        schema.label != null
            ? schema.label
            : LabelChoice.ofPool(
                new ColumnRoles(pool, schema, absent).free(),
                schema.has(Schema.Switch.EXACT_LABELS));
    if (pool.findColumn(label).isEmpty() && new NameIndex(absent).find(label) < 0) {
      absent.add(label);
    }
    return new ColumnRoles(pool, schema.label(label), absent);
  }

  /** The table's columns, and then the absent ones. */
  List<String> columns() {
    return Words.concat(table.columnNames(), absent.all());
  }

  Optional<Role> roleOf(String column) {
    return Optional.ofNullable(aside.get(column));
  }

  Optional<String> id() {
    return schema.idColumn().map(this::resolve);
  }

  /** If {@code partial}, more labels are to come, so the label may have under two classes. */
  String label(boolean partial, Consumer<Notice> warnings) {
    Set<String> categorical = resolve(schema.categoricalColumns());
    boolean exact = schema.has(Schema.Switch.EXACT_LABELS);
    String label =
        schema.label == null
            ? LabelChoice.among(free(), categorical, exact, partial, warnings)
            : resolve(schema.label);
    Role other = aside.get(label);
    if (other != null) {
      throw givenTwice(label, "{label}", other);
    }
    for (String name : resolve(schema.numeric)) {
      if (categorical.contains(name) || name.equals(label)) {
        throw new InputException(
            Code.CONFLICTING_SETTINGS,
            "Column %s is given to {numeric}, but is "
                + (name.equals(label) ? "the label." : "given to {categorical} too."),
            Place.quote(name));
      }
    }
    return label;
  }

  ColumnChoice.Rules rules() {
    return new ColumnChoice.Rules(
        resolve(schema.categoricalColumns()),
        resolve(schema.numeric),
        schema.scaleRule(),
        schema.spelling());
  }

  private static InputException givenTwice(String column, String first, Role second) {
    String template = "Column %s is given to both " + first + " and " + second.setting + ".";
    return new InputException(Code.CONFLICTING_SETTINGS, template, Place.quote(column));
  }

  private String resolve(String name) {
    int position = absent.find(name);
    return position < 0 ? table.column(name) : absent.all().get(position);
  }

  private Set<String> resolve(List<String> names) {
    return names.stream().map(this::resolve).collect(Collectors.toSet());
  }

  private List<Column> free() {
    List<Column> free =
        table.columns().stream().filter(column -> !aside.containsKey(column.name())).toList();
    if (free.isEmpty()) {
      throw new InputException(
          Code.TOO_FEW_COLUMNS,
          "%s has no column left to be the label. Check {label}, {ignore} and {id}.",
          table.place());
    }
    return free;
  }
}
