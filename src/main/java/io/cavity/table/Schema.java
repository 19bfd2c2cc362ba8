package io.cavity.table;

import io.cavity.table.encoding.ScaleRule;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the user says about the columns of a training table. The rest is inferred. */
public final class Schema {
  private static final Schema DEFAULTS =
      new Schema(null, List.of(), null, List.of(), Scaling.STANDARD, false, false);

  final @Nullable String label;
  final List<String> ignore;
  final @Nullable String id;
  final List<String> categorical;
  final Scaling scaling;
  final boolean exactLabels;
  private final boolean onMedians;

  private Schema(
      @Nullable String label,
      List<String> ignore,
      @Nullable String id,
      List<String> categorical,
      Scaling scaling,
      boolean exactLabels,
      boolean onMedians) {
    this.label = label;
    this.ignore = List.copyOf(ignore);
    this.id = id;
    this.categorical = List.copyOf(categorical);
    this.scaling = scaling;
    this.exactLabels = exactLabels;
    this.onMedians = onMedians;
  }

  /** The last column is the label, and numbers are standardised. */
  public static Schema defaults() {
    return DEFAULTS;
  }

  /** Internal: what {@link #ignore} was given. */
  public List<String> ignored() {
    return ignore;
  }

  /** Internal: what {@link #id} was given. */
  public Optional<String> idColumn() {
    return Optional.ofNullable(id);
  }

  /** The column to predict ({@code --label}); by default the last that has no other role. */
  public Schema label(String column) {
    return new Schema(column, ignore, id, categorical, scaling, exactLabels, onMedians);
  }

  /** Columns that are not inputs ({@code --ignore}). */
  public Schema ignore(List<String> columns) {
    return new Schema(label, columns, id, categorical, scaling, exactLabels, onMedians);
  }

  /** The column that names the rows, and is not an input ({@code --id}). */
  public Schema id(String column) {
    return new Schema(label, ignore, column, categorical, scaling, exactLabels, onMedians);
  }

  /**
   * Columns whose values are categories whatever they look like ({@code --categorical}). Naming the
   * label here accepts one that looks continuous.
   */
  public Schema categorical(List<String> columns) {
    return new Schema(label, ignore, id, columns, scaling, exactLabels, onMedians);
  }

  /** Whether numbers are standardised ({@code --scale}). */
  public Schema scaling(Scaling scaling) {
    return new Schema(label, ignore, id, categorical, scaling, exactLabels, onMedians);
  }

  /**
   * Takes labels as written ({@code --exact-labels}): those that differ in case or outer spaces
   * stay apart, and a label such as NA is a class.
   */
  public Schema exactLabels(boolean exactLabels) {
    return new Schema(label, ignore, id, categorical, scaling, exactLabels, onMedians);
  }

  /** Internal: whether standardised numbers are centred on their medians, as a forest wants. */
  public Schema onMedians(boolean wanted) {
    return wanted == onMedians
        ? this
        : new Schema(label, ignore, id, categorical, scaling, exactLabels, wanted);
  }

  /** Internal. */
  public ScaleRule scaleRule() {
    return scaling == Scaling.NONE ? ScaleRule.NONE : onMedians ? ScaleRule.MEDIAN : ScaleRule.MEAN;
  }
}
