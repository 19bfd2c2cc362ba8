package io.cavity.pages;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.io.OutputColumn;
import io.cavity.io.StoredColumn;
import io.cavity.model.Classifier;
import io.cavity.model.Interval;
import io.cavity.model.Predictions;
import io.cavity.table.Table;
import io.cavity.table.cell.NameIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which columns {@link PredictionRows} writes. Immutable.
 *
 * @param id the column that names the rows; without one they are numbered from 1
 * @param kept columns of the table to copy through
 * @param only the columns to write, in this order; if empty, all
 * @param interval the level of an interval for each probability
 * @param novelty whether to write how unusual each row is
 */
public record RowLayout(
    Optional<String> id,
    List<String> kept,
    List<String> only,
    OptionalDouble interval,
    boolean novelty) {
  public RowLayout {
    kept = List.copyOf(kept);
    only = List.copyOf(only);
    interval.ifPresent(Interval::requireLevel);
  }

  /** The class and the probabilities, and of two classes the field. */
  public static RowLayout plain(Optional<String> id) {
    return new RowLayout(id, List.of(), List.of(), OptionalDouble.empty(), false);
  }

  /** The columns of the table that are written too. */
  public List<String> copied() {
    return Stream.concat(id.stream(), kept.stream()).toList();
  }

  /** One column of a block of rows. */
  record Output(
      String heading,
      OutputColumn.Kind kind,
      IntFunction<Json> cell,
      Optional<StoredColumn> stored) {
    Output(String heading, OutputColumn.Kind kind, IntFunction<Json> cell) {
      this(heading, kind, cell, Optional.empty());
    }

    OutputColumn column() {
      return new OutputColumn(heading, kind, stored.map(StoredColumn::type));
    }

    /** For a file that has types. */
    Optional<Object> value(int row) {
      return stored.isPresent() ? stored.get().values().get(row) : Optional.of(cell.apply(row));
    }

    static Output number(String heading, IntToDoubleFunction value) {
      return new Output(
          heading, OutputColumn.Kind.REAL, row -> new Json.Numeral(value.applyAsDouble(row)));
    }

    private static Output copy(Table table, String column) {
      Optional<StoredColumn> stored = table.stored(column);
      return new Output(
          column,
          OutputColumn.Kind.TEXT,
          row ->
              new Json.Text(
                  stored
                      .flatMap(values -> values.text(row))
                      .orElseGet(() -> table.text(row, column))),
          stored);
    }
  }

  /** For one block that a model has predicted, which comes after so many rows. */
  List<Output> outputs(Classifier model, Table table, Predictions predictions, long before) {
    double[] unusual = novelty ? model.novelty(table) : new double[0];
    return outputs(
        table,
        predictions,
        row -> before + row + 1,
        novelty ? List.of(Output.number("novelty", row -> unusual[row])) : List.of());
  }

  /** For one block, with some more at the end. */
  List<Output> outputs(
      Table table, Predictions predictions, IntToLongFunction number, List<Output> more) {
    List<Output> all = new ArrayList<>();
    Optional<String> idColumn = id.map(table::column);
    all.add(
        idColumn
            .map(column -> Output.copy(table, column))
            .orElse(
                new Output(
                    "row",
                    OutputColumn.Kind.WHOLE,
                    row -> new Json.Numeral((double) number.applyAsLong(row)))));
    List<String> copied =
        kept.stream()
            .map(table::column)
            .distinct()
            .filter(column -> !idColumn.equals(Optional.of(column)))
            .toList();
    copied.forEach(column -> all.add(Output.copy(table, column)));
    all.add(
        new Output(
            "predicted", OutputColumn.Kind.TEXT, row -> new Json.Text(predictions.label(row))));
    List<String> classes = predictions.classes();
    IntStream.range(0, classes.size())
        .forEach(
            k ->
                all.add(
                    Output.number(
                        "p_" + classes.get(k),
                        row -> Math.exp(predictions.logProbability(row, k)))));
    if (predictions.fields().size() == 1) {
      all.add(Output.number("field_mean", predictions::fieldMean));
      all.add(Output.number("field_variance", predictions::fieldVariance));
    }
    if (predictions.fields().get(0).isSampled()) {
      all.add(Output.number("sampling_error", row -> predictions.samplingError(row).orElseThrow()));
    }
    for (String name : interval.isPresent() ? classes : List.<String>of()) {
      List<Interval> found =
          IntStream.range(0, predictions.size())
              .mapToObj(row -> predictions.interval(row, name, interval.getAsDouble()))
              .toList();
      all.add(Output.number("low_" + name, row -> found.get(row).low()));
      all.add(Output.number("high_" + name, row -> found.get(row).high()));
    }
    all.addAll(more);
    List<String> headings = all.stream().map(Output::heading).toList();
    for (String column : copied) {
      if (Collections.frequency(headings, column) > 1) {
        throw new InputException(
            Code.REPEATED_COLUMN,
            "{keep} names %s, but the output has a column of that name. Rename it in the table.",
            Place.quote(column));
      }
    }
    return only.isEmpty()
        ? all
        : only.stream().map(name -> position(name, headings)).distinct().map(all::get).toList();
  }

  private static int position(String name, List<String> headings) {
    int position =
        headings.contains(name) ? headings.indexOf(name) : new NameIndex(headings).find(name);
    if (position < 0) {
      throw new InputException(
          Code.NO_SUCH_COLUMN,
          "{columns} names %s, which is not among the output's: %s. A column of the table needs {keep} too.",
          Place.quote(name),
          String.join(", ", headings));
    }
    return position;
  }
}
