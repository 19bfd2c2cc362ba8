package io.cavity.table;

import io.cavity.table.encoding.ScaleRule;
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
      new Schema(null, List.of(), null, List.of(), Scaling.STANDARD, Set.of(), Map.of());

  final @Nullable String label;
  final List<String> ignore;
  final @Nullable String id;
  final List<String> categorical;
  final Scaling scaling;
  private final Set<Switch> switches;

  /** The columns of the weights, the groups and the times. */
  final Map<LeftOut.Cause, String> roles;

  enum Switch {
    EXACT_LABELS,
    EXACT_VALUES,
    DROP_REPEATS,
    ON_MEDIANS
  }

  private Schema(
      @Nullable String label,
      List<String> ignore,
      @Nullable String id,
      List<String> categorical,
      Scaling scaling,
      Set<Switch> switches,
      Map<LeftOut.Cause, String> roles) {
    this.roles = roles;
    this.label = label;
    this.ignore = List.copyOf(ignore);
    this.id = id;
    this.categorical = List.copyOf(categorical);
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
    return new Schema(column, ignore, id, categorical, scaling, switches, roles);
  }

  /** Columns that are not inputs ({@code --ignore}). */
  public Schema ignore(List<String> columns) {
    return new Schema(label, columns, id, categorical, scaling, switches, roles);
  }

  /** The column that names the rows, and is not an input ({@code --id}). */
  public Schema id(String column) {
    return new Schema(label, ignore, column, categorical, scaling, switches, roles);
  }

  /**
   * Columns whose values are categories whatever they look like ({@code --categorical}). Naming the
   * label here accepts one that looks continuous.
   */
  public Schema categorical(List<String> columns) {
    return new Schema(label, ignore, id, columns, scaling, switches, roles);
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
    return new Schema(label, ignore, id, categorical, scaling, switches, more);
  }

  /** Whether numbers are standardised ({@code --scale}). */
  public Schema scaling(Scaling scaling) {
    return new Schema(label, ignore, id, categorical, scaling, switches, roles);
  }

  /**
   * Takes labels as written ({@code --exact-labels}): those that differ in case or outer spaces
   * stay apart, and a label such as NA is a class.
   */
  public Schema exactLabels(boolean exactLabels) {
    return with(Switch.EXACT_LABELS, exactLabels);
  }

  /**
   * Keeps apart all categories and classes whose texts differ, such as 2.1 and 2.10 ({@code
   * --exact-values}).
   */
  public Schema exactValues(boolean wanted) {
    return with(Switch.EXACT_VALUES, wanted);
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
        : new Schema(label, ignore, id, categorical, scaling, changed, roles);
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
