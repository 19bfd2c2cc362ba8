package io.cavity.pages;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.NoticeTexts;
import io.cavity.io.Json;
import io.cavity.model.Classifier;
import io.cavity.model.Drift;
import io.cavity.model.Predictions;
import io.cavity.query.Picks;
import io.cavity.report.RowWriter;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams predictions as {@code predict} prints them: one line for every data row, in order. */
public final class PredictionRows {
  /** How the rows are written. */
  public enum Format {
    CSV,
    JSON
  }

  private final RowLayout layout;
  private final Format format;
  private final Writer out;
  private @Nullable RowWriter writer;
  private long written;

  private PredictionRows(RowLayout layout, Format format, Writer out) {
    this.layout = layout;
    this.format = format;
    this.out = out;
  }

  /**
   * Writes nothing until the first block has been predicted.
   *
   * @param id the column that names the rows; without one they are numbered from 1
   * @return the warnings for the whole table
   */
  public static List<String> write(
      Classifier model, TableReader data, Optional<String> id, Format format, Writer out)
      throws IOException {
    List<Notice> notices = new ArrayList<>();
    write(model, data, RowLayout.plain(id), format, notices, out);
    return NoticeTexts.of(notices);
  }

  /** The same with a choice of columns, adding the table's warnings to those of the run so far. */
  public static void write(
      Classifier model,
      TableReader data,
      RowLayout layout,
      Format format,
      List<Notice> notices,
      Writer out)
      throws IOException {
    if (model.posterior().rows().length == 0) {
      throw new InputException(
          Code.TOO_FEW_ROWS,
          "The model has learnt no row, so it has nothing to predict from. Give it some with update.");
    }
    if (layout.novelty() && !model.familiarity().isComplete()) {
      notices.add(Drift.withoutProfile());
    }
    PredictionRows rows = new PredictionRows(layout, format, out);
    List<String> warnings =
        model.predict(
            data,
            (table, predictions) -> {
              long before = rows.written;
              double[] novelty = layout.novelty() ? model.novelty(table) : new double[0];
              rows.block(
                  table,
                  predictions,
                  row -> before + row + 1,
                  layout.novelty()
                      ? List.of(RowLayout.Output.number("novelty", row -> novelty[row]))
                      : List.of());
            });
    notices.addAll(NoticeTexts.behind(warnings));
    rows.finish(notices);
  }

  /** Writes the rows that a query chose, each with its score. */
  public static void write(Picks picks, Table pool, Optional<String> id, Format format, Writer out)
      throws IOException {
    write(picks, pool, RowLayout.plain(id), format, List.of(), out);
  }

  /** Internal: the same, in a run that has had these warnings before the query's own. */
  public static void write(
      Picks picks, Table pool, RowLayout layout, Format format, List<Notice> earlier, Writer out)
      throws IOException {
    PredictionRows rows = new PredictionRows(layout, format, out);
    Table chosen = pool.rows(picks.rows().stream().mapToInt(Integer::intValue).toArray());
    rows.block(
        chosen,
        picks.predictions(),
        row -> picks.rows().get(row) + 1,
        List.of(RowLayout.Output.number("score", picks.scores()::get)));
    rows.finish(Stream.concat(earlier.stream(), picks.notices().stream()).toList());
  }

  private void finish(List<Notice> notices) throws IOException {
    if (writer != null) {
      writer.finish(notices.stream().distinct().toList());
    }
  }

  private void block(
      Table table, Predictions predictions, IntToLongFunction number, List<RowLayout.Output> more) {
    List<RowLayout.Output> outputs = layout.outputs(table, predictions, number, more);
    try {
      if (writer == null) {
        List<String> columns = outputs.stream().map(RowLayout.Output::heading).toList();
        writer = format == Format.CSV ? RowWriter.csv(out, columns) : RowWriter.json(out, columns);
      }
      for (int row = 0; row < predictions.size(); row++, written++) {
        List<Json> cells = new ArrayList<>();
        for (RowLayout.Output output : outputs) {
          cells.add(output.cell().apply(row));
        }
        writer.row(cells);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
