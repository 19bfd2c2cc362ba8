package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.table.encoding.LabelKind;
import io.cavity.table.encoding.Role;
import io.cavity.table.encoding.ScaleRule;
import io.cavity.table.encoding.Spellings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the user says about the columns of a training table. The rest is inferred. */
public final class Schema {
  private static final Schema DEFAULTS = new Schema(Map.of(), Set.of());

  /** The columns that were named for each {@link Role} and {@link Use}. */
  private final Map<Enum<?>, List<String>> columns;

  private final Set<Switch> switches;

  enum Use {
    LABEL,
    CATEGORICAL,
    NUMERIC,
    TEXT,

    REPEATED_ID,
    COUNTS,
    GRADES,
    PRESUMED,
    TARGET
  }

  enum Switch {
    EXACT_LABELS,
    EXACT_VALUES,
    MERGE_VALUES,
    DROP_REPEATS,
    UNGROUPED,
    SEEKING,
    IDS_SETTLED,
    UNSCALED,
    ON_MEDIANS,
    SEEKS_TEXT
  }

  private Schema(Map<Enum<?>, List<String>> columns, Set<Switch> switches) {
    this.columns = columns;
    this.switches = switches;
  }

  /** The last column is the label, and numbers are standardised. */
  public static Schema defaults() {
    return DEFAULTS;
  }

  /** What {@link #ignore} was given. */
  public List<String> ignored() {
    return named(Role.IGNORED);
  }

  /** What {@link #categorical} was given. */
  public List<String> categoricalColumns() {
    return named(Use.CATEGORICAL);
  }

  /** What {@link #id} was given. */
  public Optional<String> idColumn() {
    return columnFor(Role.ID);
  }

  /** The column to predict ({@code --label}); by default the last that has no other role. */
  public Schema label(String column) {
    return naming(Use.LABEL, List.of(column));
  }

  /** What the label is ({@code --target}). By default its cells decide. */
  public Schema target(LabelKind kind) {
    refuseOtherThanGrades(!grades().isEmpty(), kind);
    if (kind != LabelKind.TIME && columnFor(Role.EVENT).isPresent()) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "{event} is for a time, but the {target} is %s.", kind);
    }
    return naming(Use.TARGET, List.of(kind.name()));
  }

  /**
   * What the label is taken for, whatever its cells look like, unless {@link #target} says
   * otherwise or it is an ordered category.
   */
  public Schema presuming(LabelKind kind) {
    return naming(Use.PRESUMED, List.of(kind.name()));
  }

  /**
   * Whether the rows with the highest or lowest label are sought. A pool's label is then a number,
   * unless its cells show otherwise.
   */
  public Schema seeking(boolean wanted) {
    return with(Switch.SEEKING, wanted);
  }

  /** For a part of a table's labelled rows, whose label is to be what it is in the whole. */
  public Schema labelledAs(String column, LabelKind kind) {
    Schema settled = label(column).target(kind);
    return kind == LabelKind.NUMBER
        ? settled.numeric(Stream.concat(named(Use.NUMERIC).stream(), Stream.of(column)).toList())
        : settled;
  }

  Optional<LabelKind> presumed() {
    return named(Use.PRESUMED).stream().findFirst().map(LabelKind::valueOf);
  }

  /** What {@link #target(LabelKind)} was given. */
  public Optional<LabelKind> target() {
    return named(Use.TARGET).stream().findFirst().map(LabelKind::valueOf);
  }

  /**
   * The label is one of these grades, lowest first ({@code --grades}). With none listed they are
   * the label's numbers, or the values of an ordered category.
   */
  public Schema grades(List<String> lowestFirst) {
    refuseOtherThanGrades(!lowestFirst.isEmpty(), target().orElse(LabelKind.GRADES));
    return target(LabelKind.GRADES).naming(Use.GRADES, lowestFirst);
  }

  private static void refuseOtherThanGrades(boolean areListed, LabelKind kind) {
    if (areListed && kind != LabelKind.GRADES) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "Give {grades} or {target} %s, not both.", kind);
    }
  }

  /** What {@link #grades(List)} was given. */
  public List<String> grades() {
    return named(Use.GRADES);
  }

  /**
   * The label is a time, and this column says whether it ended in the event or was censored ({@code
   * --event}). It is not an input.
   */
  public Schema event(String column) {
    return naming(Role.EVENT, List.of(column)).target(target().orElse(LabelKind.TIME));
  }

  /** Columns that are not inputs ({@code --ignore}). */
  public Schema ignore(List<String> columns) {
    return naming(Role.IGNORED, columns);
  }

  /** The column that names the rows, and is not an input ({@code --id}). */
  public Schema id(String column) {
    return naming(Role.ID, List.of(column));
  }

  /**
   * Columns whose values are categories whatever they look like ({@code --categorical}). Naming the
   * label here accepts one that looks continuous.
   */
  public Schema categorical(List<String> columns) {
    return naming(Use.CATEGORICAL, columns);
  }

  /**
   * Columns in which every number or date is a value ({@code --numeric}), even if it counts the
   * rows or is written like a code for a missing cell.
   */
  public Schema numeric(List<String> columns) {
    return naming(Use.NUMERIC, columns);
  }

  /**
   * The column of row weights, which is not an input ({@code --weight}). They are divided by their
   * mean, so their scale makes no difference. 0 leaves a row out.
   */
  public Schema weight(String column) {
    refuseBothWeights(hasCounts());
    return naming(Role.WEIGHT, List.of(column));
  }

  /**
   * In place of {@link #weight}, the column that says how many times each row was seen ({@code
   * --counts}).
   */
  public Schema counts(String column) {
    refuseBothWeights(columnFor(Role.WEIGHT).isPresent() && !hasCounts());
    return naming(Role.WEIGHT, List.of(column)).naming(Use.COUNTS, List.of(column));
  }

  /** Whether the column of weights was given to {@link #counts}. */
  public boolean hasCounts() {
    return !named(Use.COUNTS).isEmpty();
  }

  private static void refuseBothWeights(boolean areGiven) {
    if (areGiven) {
      throw new InputException(Code.CONFLICTING_SETTINGS, "Give {weight} or {counts}, not both.");
    }
  }

  /**
   * The column whose equal cells mark rows that are held out together. It is not an input ({@code
   * --group}). Copies are held out together in any case, and without a group so are rows with one
   * id. The name "none" takes each row by itself.
   */
  public Schema group(String column) {
    boolean isNone = column.equals("none");
    return naming(Role.GROUP, isNone ? List.of() : List.of(column)).with(Switch.UNGROUPED, isNone);
  }

  /** For a part of a table, which is to have the groups that were found in the whole. */
  public Schema groupedAs(Grouping whole) {
    return naming(Use.REPEATED_ID, whole.id().stream().toList()).with(Switch.IDS_SETTLED, true);
  }

  /**
   * The column of dates or numbers by which each fold is tested on later rows than it learnt. It is
   * not an input ({@code --time}).
   */
  public Schema time(String column) {
    return naming(Role.TIME, List.of(column));
  }

  /** What {@link #weight}, {@link #group}, {@link #time} or {@link #event} was given. */
  public Optional<String> columnFor(Role role) {
    return named(role).stream().findFirst();
  }

  List<String> named(Enum<?> purpose) {
    return columns.getOrDefault(purpose, List.of());
  }

  private Schema naming(Enum<?> purpose, List<String> names) {
    Map<Enum<?>, List<String>> more = new HashMap<>(columns);
    more.put(purpose, List.copyOf(names));
    return new Schema(more, switches);
  }

  /** Whether numbers are standardised ({@code --scale}). */
  public Schema scaling(Scaling scaling) {
    return with(Switch.UNSCALED, scaling == Scaling.NONE);
  }

  /**
   * Takes labels as written ({@code --exact-labels}): those that differ in case or outer spaces
   * stay apart, and a label such as NA is a class.
   */
  public Schema exactLabels(boolean exactLabels) {
    return with(Switch.EXACT_LABELS, exactLabels);
  }

  /**
   * Keeps apart all categories and classes whose texts differ, even 1 and 1.0 ({@code
   * --exact-values}).
   */
  public Schema exactValues(boolean wanted) {
    return with(Switch.EXACT_VALUES, wanted);
  }

  /**
   * Merges all categories and classes that differ only in letter case or in how a number is
   * written, such as AA and aa, or 1.1 and 1.10 ({@code --merge-values}).
   */
  public Schema mergeValues(boolean wanted) {
    return with(Switch.MERGE_VALUES, wanted);
  }

  Spellings.Rule spelling() {
    if (has(Switch.EXACT_VALUES) && has(Switch.MERGE_VALUES)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "{merge-values} and {exact-values} are opposites. Give one of them.");
    }
    return has(Switch.EXACT_VALUES)
        ? Spellings.Rule.EXACT
        : has(Switch.MERGE_VALUES) ? Spellings.Rule.LOOSE : Spellings.Rule.SURE;
  }

  /** Keeps only the first of rows with the same inputs and label ({@code --drop-repeats}). */
  public Schema dropRepeats(boolean wanted) {
    return with(Switch.DROP_REPEATS, wanted);
  }

  public boolean dropsRepeats() {
    return has(Switch.DROP_REPEATS);
  }

  boolean has(Switch which) {
    return switches.contains(which);
  }

  private Schema with(Switch which, boolean on) {
    Set<Switch> changed =
        Stream.of(Switch.values())
            .filter(each -> each == which ? on : has(each))
            .collect(Collectors.toSet());
    return new Schema(columns, changed);
  }

  /** Whether standardised numbers are centred on their medians, as a forest wants. */
  public Schema onMedians(boolean wanted) {
    return with(Switch.ON_MEDIANS, wanted);
  }

  public ScaleRule scaleRule() {
    return has(Switch.UNSCALED)
        ? ScaleRule.NONE
        : has(Switch.ON_MEDIANS) ? ScaleRule.MEDIAN : ScaleRule.MEAN;
  }

  /** Columns that are text, whatever they look like. */
  public Schema text(List<String> columns) {
    return naming(Use.TEXT, columns);
  }

  public List<String> textColumns() {
    return named(Use.TEXT);
  }

  /**
   * Whether other columns are taken as text if they look like it. A fit sets this by its kernel.
   */
  public Schema seekingText(boolean wanted) {
    return with(Switch.SEEKS_TEXT, wanted);
  }
}
