package io.cavity.pages;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.NoticeTexts;
import io.cavity.io.Json;
import io.cavity.model.Classifier;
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

  private final Optional<String> id;
  private final Format format;
  private final Writer out;
  private @Nullable RowWriter writer;
  private long rowNumber;

  private PredictionRows(Optional<String> id, Format format, Writer out) {
    this.id = id;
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
    write(model, data, id, format, notices, out);
    return NoticeTexts.of(notices);
  }

  /** Internal: the same, adding the table's warnings to those of the run so far. */
  public static void write(
      Classifier model,
      TableReader data,
      Optional<String> id,
      Format format,
      List<Notice> notices,
      Writer out)
      throws IOException {
    if (model.posterior().rows().length == 0) {
      throw new InputException(
          Code.TOO_FEW_ROWS,
          "The model has learnt no row, so it has nothing to predict from. Give it some with update.");
    }
    PredictionRows rows = new PredictionRows(id, format, out);
    List<String> warnings =
        model.predict(
            data,
            (table, predictions) ->
                rows.block(table, predictions, row -> ++rows.rowNumber, Optional.empty()));
    notices.addAll(NoticeTexts.behind(warnings));
    rows.finish(notices);
  }

  /** Writes the rows that a query chose, each with its score. */
  public static void write(Picks picks, Table pool, Optional<String> id, Format format, Writer out)
      throws IOException {
    write(picks, pool, id, format, List.of(), out);
  }

  /** Internal: the same, in a run that has had these warnings before the query's own. */
  public static void write(
      Picks picks, Table pool, Optional<String> id, Format format, List<Notice> earlier, Writer out)
      throws IOException {
    PredictionRows rows = new PredictionRows(id, format, out);
    Table chosen = pool.rows(picks.rows().stream().mapToInt(Integer::intValue).toArray());
    rows.block(
        chosen, picks.predictions(), row -> picks.rows().get(row) + 1, Optional.of(picks.scores()));
    rows.finish(Stream.concat(earlier.stream(), picks.notices().stream()).toList());
  }

  private void finish(List<Notice> notices) throws IOException {
    if (writer != null) {
      writer.finish(notices.stream().distinct().toList());
    }
  }

  private void block(
      Table table,
      Predictions predictions,
      IntToLongFunction number,
      Optional<List<Double>> scores) {
    Optional<String> idColumn = id.map(table::column);
    boolean hasField = predictions.fields().size() == 1;
    try {
      if (writer == null) {
        List<String> columns = new ArrayList<>(List.of(idColumn.orElse("row"), "predicted"));
        predictions.classes().forEach(name -> columns.add("p_" + name));
        columns.addAll(hasField ? List.of("field_mean", "field_variance") : List.of());
        scores.ifPresent(given -> columns.add("score"));
        writer = format == Format.CSV ? RowWriter.csv(out, columns) : RowWriter.json(out, columns);
      }
      for (int row = 0; row < predictions.size(); row++) {
        List<Json> cells = new ArrayList<>();

        cells.add(
            idColumn.isPresent()
                ? new Json.Text(table.text(row, idColumn.get()))
                : new Json.Numeral((double) number.applyAsLong(row)));
        cells.add(new Json.Text(predictions.label(row)));
        for (double probability : predictions.probabilities(row)) {
          cells.add(new Json.Numeral(probability));
        }
        if (hasField) {
          cells.add(new Json.Numeral(predictions.fieldMean(row)));
          cells.add(new Json.Numeral(predictions.fieldVariance(row)));
        }
        if (scores.isPresent()) {
          cells.add(new Json.Numeral(scores.get().get(row)));
        }
        writer.row(cells);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
