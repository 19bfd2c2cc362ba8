package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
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
      new Schema(null, List.of(), null, List.of(), List.of(), Scaling.STANDARD, Set.of(), Map.of());

  final @Nullable String label;
  final List<String> ignore;
  final @Nullable String id;
  final List<String> categorical;
  final List<String> numeric;
  final Scaling scaling;
  private final Set<Switch> switches;

  /** The columns of the weights, the groups and the times. */
  final Map<LeftOut.Cause, String> roles;

  enum Switch {
    EXACT_LABELS,
    EXACT_VALUES,
    MERGE_VALUES,
    DROP_REPEATS,
    ON_MEDIANS
  }

  private Schema(
      @Nullable String label,
      List<String> ignore,
      @Nullable String id,
      List<String> categorical,
      List<String> numeric,
      Scaling scaling,
      Set<Switch> switches,
      Map<LeftOut.Cause, String> roles) {
    this.roles = roles;
    this.label = label;
    this.ignore = List.copyOf(ignore);
    this.id = id;
    this.categorical = List.copyOf(categorical);
    this.numeric = List.copyOf(numeric);
    this.scaling = scaling;
    this.switches = switches;
  }

  /** The last column is the label, and numbers are standardised. */
  public static Schema defaults() {
    return DEFAULTS;
  }

  /** Internal: what {@link #ignore} was given. */
  public List<String> ignored() {
    return ignore;
  }

  /** Internal: what {@link #categorical} was given. */
  public List<String> categoricalColumns() {
    return categorical;
  }

  /** Internal: what {@link #id} was given. */
  public Optional<String> idColumn() {
    return Optional.ofNullable(id);
  }

  /** The column to predict ({@code --label}); by default the last that has no other role. */
  public Schema label(String column) {
    return new Schema(column, ignore, id, categorical, numeric, scaling, switches, roles);
  }

  /** Columns that are not inputs ({@code --ignore}). */
  public Schema ignore(List<String> columns) {
    return new Schema(label, columns, id, categorical, numeric, scaling, switches, roles);
  }

  /** The column that names the rows, and is not an input ({@code --id}). */
  public Schema id(String column) {
    return new Schema(label, ignore, column, categorical, numeric, scaling, switches, roles);
  }

  /**
   * Columns whose values are categories whatever they look like ({@code --categorical}). Naming the
   * label here accepts one that looks continuous.
   */
  public Schema categorical(List<String> columns) {
    return new Schema(label, ignore, id, columns, numeric, scaling, switches, roles);
  }

  /**
   * Columns in which every number or date is a value ({@code --numeric}), even if it counts the
   * rows or is written like a code for a missing cell.
   */
  public Schema numeric(List<String> columns) {
    return new Schema(label, ignore, id, categorical, columns, scaling, switches, roles);
  }

  /**
   * The column of row weights, which is not an input ({@code --weight}). A weight is the power of
   * its row's likelihood: 0 leaves the row out, and 2 is much like having it twice.
   */
  public Schema weight(String column) {
    return with(LeftOut.Cause.WEIGHT, column);
  }

  /**
   * The column whose equal cells mark rows that are held out together. It is not an input ({@code
   * --group}).
   */
  public Schema group(String column) {
    return with(LeftOut.Cause.GROUP, column);
  }

  /**
   * The column of dates or numbers by which each fold is tested on later rows than it learnt. It is
   * not an input ({@code --time}).
   */
  public Schema time(String column) {
    return with(LeftOut.Cause.TIME, column);
  }

  /** Internal: what {@link #weight}, {@link #group} or {@link #time} was given. */
  public Optional<String> columnFor(LeftOut.Cause role) {
    return Optional.ofNullable(roles.get(role));
  }

  private Schema with(LeftOut.Cause role, String column) {
    Map<LeftOut.Cause, String> more = new TreeMap<>(roles);
    more.put(role, column);
    return new Schema(label, ignore, id, categorical, numeric, scaling, switches, more);
  }

  /** Whether numbers are standardised ({@code --scale}). */
  public Schema scaling(Scaling scaling) {
    return new Schema(label, ignore, id, categorical, numeric, scaling, switches, roles);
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

  /** Internal. */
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
        : new Schema(label, ignore, id, categorical, numeric, scaling, changed, roles);
  }

  /** Internal: whether standardised numbers are centred on their medians, as a forest wants. */
  public Schema onMedians(boolean wanted) {
    return with(Switch.ON_MEDIANS, wanted);
  }

  /** Internal. */
  public ScaleRule scaleRule() {
    return scaling == Scaling.NONE
        ? ScaleRule.NONE
        : has(Switch.ON_MEDIANS) ? ScaleRule.MEDIAN : ScaleRule.MEAN;
  }
}
