package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.table.encoding.Role;
import io.cavity.table.encoding.ScaleRule;
import io.cavity.table.encoding.Spellings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the user says about the columns of a training table. The rest is inferred. */
public final class Schema {
  private static final Schema DEFAULTS =
      new Schema(null, List.of(), List.of(), List.of(), Set.of(), Map.of());

  final @Nullable String label;
  private final List<String> ignore;
  private final List<String> categorical;
  final List<String> numeric;
  private final Set<Switch> switches;
  private final Map<Role, String> roles;

  enum Switch {
    EXACT_LABELS,
    EXACT_VALUES,
    MERGE_VALUES,
    DROP_REPEATS,
    UNSCALED,
    ON_MEDIANS
  }

  private Schema(
      @Nullable String label,
      List<String> ignore,
      List<String> categorical,
      List<String> numeric,
      Set<Switch> switches,
      Map<Role, String> roles) {
    this.label = label;
    this.ignore = List.copyOf(ignore);
    this.categorical = List.copyOf(categorical);
    this.numeric = List.copyOf(numeric);
    this.switches = switches;
    this.roles = roles;
  }

  /** The last column is the label, and numbers are standardised. */
  public static Schema defaults() {
    return DEFAULTS;
  }

  /** What {@link #ignore} was given. */
  public List<String> ignored() {
    return ignore;
  }

  /** What {@link #categorical} was given. */
  public List<String> categoricalColumns() {
    return categorical;
  }

  /** What {@link #id} was given. */
  public Optional<String> idColumn() {
    return columnFor(Role.ID);
  }

  /** The column to predict ({@code --label}); by default the last that has no other role. */
  public Schema label(String column) {
    return new Schema(column, ignore, categorical, numeric, switches, roles);
  }

  /** Columns that are not inputs ({@code --ignore}). */
  public Schema ignore(List<String> columns) {
    return new Schema(label, columns, categorical, numeric, switches, roles);
  }

  /** The column that names the rows, and is not an input ({@code --id}). */
  public Schema id(String column) {
    return with(Role.ID, column);
  }

  /**
   * Columns whose values are categories whatever they look like ({@code --categorical}). Naming the
   * label here accepts one that looks continuous.
   */
  public Schema categorical(List<String> columns) {
    return new Schema(label, ignore, columns, numeric, switches, roles);
  }

  /**
   * Columns in which every number or date is a value ({@code --numeric}), even if it counts the
   * rows or is written like a code for a missing cell.
   */
  public Schema numeric(List<String> columns) {
    return new Schema(label, ignore, categorical, columns, switches, roles);
  }

  /**
   * The column of row weights, which is not an input ({@code --weight}). A weight is the power of
   * its row's likelihood: 0 leaves the row out, and 2 is much like having it twice.
   */
  public Schema weight(String column) {
    return with(Role.WEIGHT, column);
  }

  /**
   * The column whose equal cells mark rows that are held out together. It is not an input ({@code
   * --group}).
   */
  public Schema group(String column) {
    return with(Role.GROUP, column);
  }

  /**
   * The column of dates or numbers by which each fold is tested on later rows than it learnt. It is
   * not an input ({@code --time}).
   */
  public Schema time(String column) {
    return with(Role.TIME, column);
  }

  /** What {@link #weight}, {@link #group} or {@link #time} was given. */
  public Optional<String> columnFor(Role role) {
    return Optional.ofNullable(roles.get(role));
  }

  private Schema with(Role role, String column) {
    Map<Role, String> more = new TreeMap<>(roles);
    more.put(role, column);
    return new Schema(label, ignore, categorical, numeric, switches, more);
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
    return on == has(which)
        ? this
        : new Schema(label, ignore, categorical, numeric, changed, roles);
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
}
