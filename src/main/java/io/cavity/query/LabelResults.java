package io.cavity.query;

import io.cavity.io.Json;
import io.cavity.io.WholeFile;
import io.cavity.report.RowWriter;
import io.cavity.table.Table;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The files that follow a {@link Labelling}.
 *
 * @param export gets the labelled rows as CSV to fit to, with the label last
 */
public record LabelResults(Optional<Path> model, Optional<Path> export) {
  /** A state with no labels replaces no file, so that it cannot wipe out earlier work. */
  public void save(Labelling state) {
    Predicate<Path> free = file -> state.hasLabels() || !Files.exists(file);
    export.filter(free).ifPresent(file -> WholeFile.write(file, out -> writeRows(state, out)));
    model.filter(free).ifPresent(file -> state.model().save(file));
  }

  private static void writeRows(Labelling state, Writer out) throws IOException {
    Table table = state.table();
    String label = state.encoding().labelColumn();
    List<String> columns = new ArrayList<>(table.columnNames());
    columns.removeIf(name -> name.equals(label) || state.ignored().contains(name));
    columns.add(label);
    RowWriter csv = RowWriter.csv(out, columns);
    for (int i = 0; i < table.rowCount(); i++) {
      int row = i;
      if (!table.text(row, label).isEmpty()) {
        csv.row(columns.stream().<Json>map(name -> new Json.Text(table.text(row, name))).toList());
      }
    }
    csv.finish();
  }
}
