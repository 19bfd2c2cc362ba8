package io.cavity.pages;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.fit.Model;
import io.cavity.query.Picks;
import io.cavity.report.ParquetLines;
import io.cavity.report.RowWriter;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.targets.Answers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams predictions as {@code predict} prints them: one line for every data row, in order. */
public final class PredictionRows {

  private final RowWriter.Opener opener;
  private @Nullable RowWriter writer;
  private long written;

  private PredictionRows(RowWriter.Opener opener) {
    this.opener = opener;
  }

  /**
   * Writes nothing until the first block has been predicted. It adds the table's warnings to those
   * of the run so far.
   */
  public static void write(
      Model model,
      TableReader data,
      RowLayout layout,
      List<Notice> notices,
      RowWriter.Opener opener)
      throws IOException {
    notices.addAll(prepare(model, layout));
    PredictionRows rows = new PredictionRows(opener);
    notices.addAll(
        model.predict(
            data.keeping(layout.copied()),
            block ->
                rows.block(layout.outputs(model, block, rows.written), block.answers().size())));
    rows.finish(notices);
  }

  /** Refuses a model that cannot predict, and says what else it lacks. */
  static List<Notice> prepare(Model model, RowLayout layout) {
    if (model.posterior().rows().length == 0) {
      throw new InputException(
          Code.TOO_FEW_ROWS,
          "The model has learnt no row, so it has nothing to predict from. Give it some with update.");
    }
    return layout.novelty() ? model.familiarity().caveats() : List.of();
  }

  /**
   * Writes the rows that a query chose, each with its score, in a run that has had these warnings.
   */
  public static void write(
      Picks picks, Table pool, RowLayout layout, List<Notice> earlier, RowWriter.Opener opener)
      throws IOException {
    PredictionRows rows = new PredictionRows(opener);
    Table chosen = pool.rows(picks.rows().stream().mapToInt(Integer::intValue).toArray());
    rows.block(
        layout.outputs(
            chosen,
            picks.predictions(),
            row -> picks.rows().get(row) + 1,
            List.of(Answers.Column.ofNumbers("score", picks.scores()::get))),
        chosen.rowCount());
    rows.finish(Stream.concat(earlier.stream(), picks.notices().stream()).toList());
  }

  private void finish(List<Notice> notices) throws IOException {
    if (writer != null) {
      writer.finish(notices.stream().distinct().toList());
    }
  }

  private void block(List<RowLayout.Output> outputs, int count) {
    try {
      if (writer == null) {
        writer = opener.open(outputs.stream().map(RowLayout.Output::type).toList());
      }
      for (int row = 0; row < count; row++, written++) {
        int at = row;
        if (writer instanceof ParquetLines typed) {
          typed.out().row(outputs.stream().map(output -> output.value(at)).toList());
        } else {
          writer.row(outputs.stream().map(output -> output.cell(at)).toList());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
