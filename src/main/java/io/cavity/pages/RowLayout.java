package io.cavity.pages;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.fit.Model;
import io.cavity.io.Json;
import io.cavity.io.OutputColumn;
import io.cavity.io.StoredColumn;
import io.cavity.table.Table;
import io.cavity.table.cell.NameIndex;
import io.cavity.targets.Answers;
import io.cavity.targets.Answers.Column;
import io.cavity.targets.Asked;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * Which columns {@link PredictionRows} writes. Immutable.
 *
 * @param id the column that names the rows; without one they are numbered from 1
 * @param kept columns of the table to copy through
 * @param only the columns to write, in this order; if empty, all
 * @param asked what is wanted beside the usual answer
 * @param novelty whether to write how unusual each row is
 */
public record RowLayout(
    Optional<String> id, List<String> kept, List<String> only, Asked asked, boolean novelty) {
  public RowLayout {
    kept = List.copyOf(kept);
    only = List.copyOf(only);
  }

  /** The columns of the table that are written too. */
  public List<String> copied() {
    return Stream.concat(id.stream(), kept.stream()).toList();
  }

  /** One column of a block of rows. One that is copied from a file with types keeps its own. */
  record Output(Column column, Optional<StoredColumn> stored) {
    Output(Column column) {
      this(column, Optional.empty());
    }

    OutputColumn type() {
      return new OutputColumn(column.heading(), column.kind(), stored.map(StoredColumn::type));
    }

    Json cell(int row) {
      return column.cell().apply(row);
    }

    /** For a file that has types. */
    Optional<Object> value(int row) {
      return stored.isPresent() ? stored.get().values().get(row) : Optional.of(cell(row));
    }

    private static Output copy(Table table, String name) {
      Optional<StoredColumn> stored = table.stored(name);
      IntFunction<String> text =
          row -> stored.flatMap(values -> values.text(row)).orElseGet(() -> table.text(row, name));
      return new Output(Column.ofTexts(name, text), stored);
    }
  }

  /** For one block that a model has predicted, which comes after so many rows. */
  List<Output> outputs(Model model, Model.Predicted block, long before) {
    double[] unusual = novelty ? model.familiarity().novelty(block.inputs()) : new double[0];
    List<Column> more =
        novelty ? List.of(Column.ofNumbers("novelty", row -> unusual[row])) : List.of();
    return outputs(block.table(), block.answers(), row -> before + row + 1.0, more);
  }

  /** For one block, with some more at the end. */
  List<Output> outputs(
      Table table, Answers answers, IntToDoubleFunction number, List<Column> more) {
    List<Output> all = new ArrayList<>();
    Optional<String> idColumn = id.map(table::column);
    all.add(
        idColumn
            .map(column -> Output.copy(table, column))
            .orElse(new Output(Column.ofWholes("row", number))));
    List<String> copied =
        kept.stream()
            .map(table::column)
            .distinct()
            .filter(column -> !idColumn.equals(Optional.of(column)))
            .toList();
    copied.forEach(column -> all.add(Output.copy(table, column)));
    Stream.concat(answers.columns(asked).stream(), more.stream())
        .map(Output::new)
        .forEach(all::add);
    List<String> headings = all.stream().map(output -> output.column.heading()).toList();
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
