package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.Schema.Switch;
import io.cavity.table.Schema.Use;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.Classes;
import io.cavity.table.encoding.ColumnChoice;
import io.cavity.table.encoding.Events;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.Inputs;
import io.cavity.table.encoding.Label;
import io.cavity.table.encoding.LabelCells;
import io.cavity.table.encoding.LabelChoice;
import io.cavity.table.encoding.LabelKind;
import io.cavity.table.encoding.Numbers;
import io.cavity.table.encoding.Omission;
import io.cavity.table.encoding.RepeatedIds;
import io.cavity.table.encoding.Role;
import io.cavity.table.encoding.Times;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Learns what the columns of a table are, beginning with those that a schema names. */
final class EncodingFitter {
  /** What a table is to the model that learns from it. */
  enum Sample {
    WHOLE,
    FIRST_ROWS,
    POOL
  }

  private final Table table;
  private final Schema schema;
  private final Sample sample;
  private final Consumer<Notice> warnings;

  /** The columns that a pool lacks, and that only its labelled rows need have. */
  private final List<String> absent = new ArrayList<>();

  private final Map<String, Role> aside = new HashMap<>();

  EncodingFitter(Table table, Schema schema, Sample sample, Consumer<Notice> warnings) {
    this.table = table;
    this.schema = schema;
    this.sample = sample;
    this.warnings = warnings;
  }

  ColumnPlan plan() {
    if (table.rowCount() == 0) {
      throw new InputException(Code.TOO_FEW_ROWS, "%s has no rows of data.", table.place());
    }
    try {
      return planAround(label());
    } catch (OutOfMemoryError e) {
      throw Limits.outOfMemory(table.place());
    }
  }

  /** Sets aside the columns with roles, and finds the label among the others. */
  String label() {
    Optional<String> named = schema.named(Use.LABEL).stream().findFirst();
    if (sample == Sample.POOL) {
      schema.columnFor(Role.WEIGHT).ifPresent(this::awaited);
      named.ifPresent(this::awaited);
      schema.columnFor(Role.EVENT).ifPresent(this::awaited);
    }
    setAside();
    boolean exact = schema.has(Switch.EXACT_LABELS);
    if (sample == Sample.POOL && named.isEmpty() && !hasEvents()) {
      Optional<LabelKind> likely =
          said().or(() -> Optional.of(LabelKind.NUMBER).filter(k -> schema.has(Switch.SEEKING)));
      named = Optional.of(awaited(LabelChoice.ofPool(free(), likely, exact, warnings)));
    }
    if (named.isEmpty() && said().equals(Optional.of(LabelKind.TIME))) {
      named = Optional.of(Times.among(free(), schema.columnFor(Role.TIME).isPresent()));
    }
    List<String> categorical = resolved(Use.CATEGORICAL);
    String label =
        named
            .map(this::resolve)
            .orElseGet(
                () ->
                    LabelChoice.among(
                        free(), said(), categorical, exact, sample != Sample.WHOLE, warnings));
    refuseSecondRole(label, "{label}", aside.get(label));
    for (String name : resolved(Use.NUMERIC)) {
      boolean isClasses = said().filter(LabelKind::hasClasses).isPresent();
      if (categorical.contains(name) || (name.equals(label) && isClasses)) {
        throw new InputException(
            Code.CONFLICTING_SETTINGS,
            "Column %s is given to {numeric}, but is "
                + (categorical.contains(name)
                    ? "given to {categorical} too."
                    : "the label, of classes."),
            Place.quote(name));
      }
    }
    for (String name : resolved(Use.TEXT)) {
      refuseSecondRole(name, "{text}", aside.get(name));
      if (name.equals(label)
          || categorical.contains(name)
          || resolved(Use.NUMERIC).contains(name)) {
        throw new InputException(
            Code.CONFLICTING_SETTINGS,
            "Column %s is given to {text}, but is the label, or is given to {categorical} or {numeric} too.",
            Place.quote(name));
      }
    }
    return label;
  }

  /** Whether any row says how its time ended, so that the times must be in the table too. */
  private boolean hasEvents() {
    return schema
        .columnFor(Role.EVENT)
        .flatMap(table::findColumn)
        .map(table::get)
        .filter(column -> !column.texts().allMatch(column::isMissingWord))
        .isPresent();
  }

  private Optional<LabelKind> said() {
    return schema.target().or(schema::presumed);
  }

  /** Any other role outranks being the id, and that being ignored. */
  private void setAside() {
    for (Role role : List.of(Role.WEIGHT, Role.GROUP, Role.TIME, Role.EVENT)) {
      for (String name : resolved(role)) {
        refuseSecondRole(name, settingFor(aside.computeIfAbsent(name, first -> role)), role);
      }
    }
    for (Role role : List.of(Role.ID, Role.IGNORED)) {
      resolved(role).forEach(name -> aside.putIfAbsent(name, role));
    }
  }

  private String settingFor(Role role) {
    return role == Role.WEIGHT && schema.hasCounts() ? "{counts}" : role.setting;
  }

  private void refuseSecondRole(String column, String first, @Nullable Role second) {
    if (second != null && !settingFor(second).equals(first)) {
      String template = "Column %s is given to both " + first + " and " + settingFor(second) + ".";
      throw new InputException(Code.CONFLICTING_SETTINGS, template, Place.quote(column));
    }
  }

  private String awaited(String name) {
    if (table.findColumn(name).isEmpty() && new NameIndex(absent).find(name) < 0) {
      absent.add(name);
    }
    return name;
  }

  private String resolve(String name) {
    int position = new NameIndex(absent).find(name);
    return position < 0 ? table.column(name) : absent.get(position);
  }

  private List<String> resolved(Enum<?> purpose) {
    return schema.named(purpose).stream().map(this::resolve).toList();
  }

  private List<Column> free() {
    List<Column> free =
        table.columns.stream().filter(column -> !aside.containsKey(column.name())).toList();
    if (free.isEmpty()) {
      String template = "%s has no column left to be the label. Check {label}, {ignore} and {id}.";
      throw new InputException(Code.TOO_FEW_COLUMNS, template, table.place());
    }
    return free;
  }

  private ColumnPlan planAround(String name) {
    List<String> columns = Words.concat(table.columnNames(), absent);
    if (columns.size() == 1) {
      throw new InputException(
          Code.TOO_FEW_COLUMNS,
          "%s has only one column, so no usable input column beside the label ({label}). If it should have more, give {delimiter}.",
          table.place());
    }
    ColumnChoice.Rules rules =
        new ColumnChoice.Rules(
            Set.copyOf(resolved(Use.CATEGORICAL)),
            Set.copyOf(resolved(Use.NUMERIC)),
            new ColumnChoice.Texts(Set.copyOf(resolved(Use.TEXT)), schema.has(Switch.SEEKS_TEXT)),
            schema.scaleRule(),
            schema.spelling());
    Optional<String> id = resolved(Role.ID).stream().findFirst();
    Label label = start(name);
    LabelKind kind = label.kind();
    Table rows;
    if (sample == Sample.POOL) {
      Table filled = table.rowsWhere(row -> !table.isBlank(row));
      rows = filled.rowCount() == 0 ? table : filled;
    } else {
      Table weighty = weighty(label, name);
      Column cells = weighty.get(name);
      label = fitted(label, cells);
      label.requireRareMarkers(cells);
      rows = labelledRows(weighty, cells, label);
      if (rows.rowCount() == 0) {
        throw cells.refusal(
            Code.TOO_FEW_ROWS, Label.SUBJECT + "has no values. Choose the label with {label}.");
      }
    }
    List<Column> candidates = new ArrayList<>(rows.columns);
    candidates.removeIf(column -> aside.containsKey(column.name()) || column.name().equals(name));
    if (!aside.containsValue(Role.EVENT)
        && (kind == LabelKind.TIME
            || (schema.target().isEmpty() && kind == LabelKind.NUMBER && Times.isNamedSo(name)))) {
      Events.overlooked(candidates).ifPresent(warnings);
    }
    Optional<RepeatedIds> ids =
        looksForIds()
            ? Optional.of(new RepeatedIds(label.values(rows.get(name)), kind.hasClasses()))
            : Optional.empty();
    Optional<String> key =
        ids.flatMap(all -> repeatedId(all, rows, candidates))
            .or(() -> resolved(Use.REPEATED_ID).stream().findFirst());
    Inputs inputs = inputs(candidates, key, rules);
    id = id.or(inputs::detectedId);
    if (ids.isPresent()) {
      warnOfIds(ids.get(), rows, inputs, id.filter(column -> key.isEmpty()));
    }
    inputs.gaps(rows::get, rows.rowCount()).forEach(this::warnOfRows);
    Map<String, Role> roles = new LinkedHashMap<>();
    columns.stream().filter(aside::containsKey).forEach(each -> roles.put(each, aside.get(each)));
    Missing missing = table.columns.get(0).missing();
    Grouping grouping = new Grouping(!schema.has(Switch.UNGROUPED), key);
    OptionalDouble unit = schema.hasCounts() ? OptionalDouble.empty() : OptionalDouble.of(1);
    return new ColumnPlan(
        new NameIndex(columns),
        inputs,
        roles,
        id,
        grouping,
        name,
        label,
        missing,
        unit,
        table.dialect);
  }

  /** The label as a fit begins with it. A pool's numbers show how more of them are written. */
  Label start(String name) {
    Label blank = blank(kind(name), name);
    return sample == Sample.POOL && !blank.kind().hasClasses() && hasColumn(name)
        ? fitted(blank, table.get(name))
        : blank;
  }

  private boolean hasColumn(String name) {
    return table.columnNames().contains(name);
  }

  /** The one place that decides what kind of thing the label is: the user's word, or its cells. */
  LabelKind kind(String name) {
    Optional<LabelKind> given = schema.target();
    if (given.isPresent()) {
      return given.get();
    }
    if (order(name).size() > 2 && schema.presumed().orElse(LabelKind.CLASSES).hasClasses()) {
      return LabelKind.GRADES;
    }
    if (schema.presumed().isPresent()) {
      return schema.presumed().orElseThrow();
    }
    if (resolved(Use.NUMERIC).contains(name)) {
      return LabelKind.NUMBER;
    }
    if (resolved(Use.CATEGORICAL).contains(name) || schema.has(Switch.EXACT_LABELS)) {
      return LabelKind.CLASSES;
    }
    boolean seeks = schema.has(Switch.SEEKING);
    if (sample == Sample.POOL && !hasColumn(name)) {
      return seeks ? LabelKind.NUMBER : LabelKind.CLASSES;
    }
    LabelCells cells = new LabelCells(sample == Sample.POOL ? table.get(name) : weightyCells(name));
    LabelKind kind = sample == Sample.POOL ? cells.kindSoFar(seeks) : cells.kind();
    cells.doubt(kind).ifPresent(warnings);
    return kind;
  }

  private Column weightyCells(String name) {
    double[] weights = weights(blank(LabelKind.NUMBER, name), name);
    return table.rowsWhere(row -> weights[row] > 0).get(name);
  }

  /** The grades that the user or the source has listed, if any. */
  private List<String> order(String name) {
    boolean isText = hasColumn(name) && table.get(name).isText();
    return schema.grades().isEmpty() && isText ? table.get(name).order() : schema.grades();
  }

  /** A label that has seen no cell. */
  private Label blank(LabelKind kind, String name) {
    boolean isText = hasColumn(name) && table.get(name).isText();
    Classes none = Classes.none(isText, schema.has(Switch.EXACT_LABELS), schema.spelling());
    return switch (kind) {
      case CLASSES -> none;
      case GRADES -> none.graded(order(name), table.columns.get(0).missing());
      case NUMBER -> new Numbers("", schema.spelling());
      case TIME -> new Times(new Numbers("", schema.spelling()));
    };
  }

  private Label fitted(Label blank, Column cells) {
    return switch (blank.kind()) {
      case CLASSES, GRADES -> {
        Classes none = (Classes) blank;
        Classes classes = none.fit(cells, isTyped(cells), sample == Sample.WHOLE ? 2 : 1, warnings);
        classes.requireDistinct(cells, none);
        yield classes;
      }
      case NUMBER ->
          Numbers.fit(
              cells,
              schema.spelling(),
              !resolved(Use.NUMERIC).contains(cells.name()) && !schema.has(Switch.EXACT_LABELS));
      case TIME -> {
        resolved(Role.EVENT).stream()
            .filter(this::hasColumn)
            .forEach(name -> Events.doubt(table.get(name)).ifPresent(warnings));
        yield Times.fit(cells, schema.spelling());
      }
    };
  }

  private boolean looksForIds() {
    return sample != Sample.POOL
        && schema.columnFor(Role.GROUP).isEmpty()
        && !schema.has(Switch.UNGROUPED)
        && !schema.has(Switch.IDS_SETTLED);
  }

  /** Whether the user has said what kind of input it is. */
  private boolean isTyped(Column column) {
    return resolved(Use.CATEGORICAL).contains(column.name())
        || resolved(Use.NUMERIC).contains(column.name())
        || resolved(Use.TEXT).contains(column.name());
  }

  private Optional<String> repeatedId(RepeatedIds ids, Table rows, List<Column> candidates) {
    return ids.find(
            resolved(Role.ID).stream().findFirst().map(rows::get),
            candidates.size() == 1
                ? List.of()
                : candidates.stream().filter(c -> !isTyped(c)).toList(),
            rows.columns.stream().filter(c -> aside.get(c.name()) == Role.IGNORED).toList())
        .map(Column::name);
  }

  /** The id that marks the groups is none of them. */
  private Inputs inputs(List<Column> candidates, Optional<String> key, ColumnChoice.Rules rules) {
    Optional<Column> found =
        candidates.stream().filter(c -> key.equals(Optional.of(c.name()))).findFirst();
    if (found.isEmpty()) {
      return Inputs.among(candidates, table.place(), rules, warnings);
    }
    String template = "left out column %s as an id: it is %s. To use it, give {categorical}.";
    warnings.accept(found.get().notice(Code.COLUMN_LEFT_OUT, template, Omission.REPEATED_ID));
    List<Column> others =
        candidates.stream().filter(c -> !c.name().equals(found.get().name())).toList();
    return Inputs.among(others, table.place(), rules, warnings)
        .omitting(found.get().name(), Omission.REPEATED_ID);
  }

  private void warnOfIds(RepeatedIds ids, Table rows, Inputs inputs, Optional<String> id) {
    inputs.features().stream()
        .filter(feature -> feature.type() != Feature.Type.TEXT)
        .map(feature -> rows.get(feature.column()))
        .filter(column -> !isTyped(column))
        .forEach(column -> ids.ofInput(column).ifPresent(warnings));
    Stream.concat(id.stream(), inputs.omitted().keySet().stream().filter(name -> id.isPresent()))
        .distinct()
        .filter(name -> inputs.omitted().getOrDefault(name, Omission.UNIQUE_TEXT).isUniqueText())
        .forEach(name -> ids.ofPrefixes(rows.get(name)).ifPresent(warnings));
  }

  /** A stream's caller counts such troubles over all its blocks. */
  private void warnOfRows(Notice warning) {
    if (sample != Sample.FIRST_ROWS) {
      warnings.accept(warning);
    }
  }

  /** A row of weight 0 is as if it were not there. */
  private Table weighty(Label label, String name) {
    double[] weights = weights(label, name);
    CellTallies tallies = new CellTallies();
    tallies.weightless(weights, table::placeOf);
    tallies.all().forEach(this::warnOfRows);
    Table kept = table.rowsWhere(row -> weights[row] > 0);
    if (kept.rowCount() == 0) {
      throw new InputException(Code.TOO_FEW_ROWS, "%s: every row has weight zero.", table.place());
    }
    return kept;
  }

  private double[] weights(Label label, String name) {
    return table.weights(schema.columnFor(Role.WEIGHT).map(table::get), label, table.get(name));
  }

  private Table labelledRows(Table rows, Column cells, Label label) {
    double[] values = label.values(cells);
    int[] left =
        IntStream.range(0, values.length).filter(row -> Double.isNaN(values[row])).toArray();
    if (left.length > 0) {
      Notice tally = Encoder.unlabelled(left.length, cells.place(left[0]));
      boolean hasClasses = label.kind().hasClasses();
      String hint =
          hasClasses
              ? "%s If %s is a class, give {exact-labels}."
              : "%s If %s is a value, and no code for a missing one, give the label to {numeric}.";
      warnOfRows(
          Arrays.stream(left)
              .filter(row -> hasClasses || !Double.isNaN(cells.number(row)))
              .mapToObj(cells::text)
              .filter(text -> !text.isEmpty() && !cells.missing().isDeclared(text))
              .findFirst()
              .map(text -> tally.within(hint, tally, Place.quote(text)))
              .orElse(tally));
    }
    return rows.rowsWhere(row -> !Double.isNaN(values[row]));
  }
}
