package io.cavity.pages.classes;

import io.cavity.io.Json;
import io.cavity.model.Assessment.Suspect;
import io.cavity.model.Classifier;
import io.cavity.model.Relevance;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.Table;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.Feature;
import io.cavity.targets.RowName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The training rows whose labels the other rows find least probable. */
final class SuspectsPanel {
  private static final int MOST_VALUES = 10;

  private SuspectsPanel() {}

  /** With the rows' values in the columns that matter most, if their table is at hand. */
  static void add(
      Page page, Classifier model, List<Suspect> suspects, String when, Optional<Table> training) {
    page.inJson(json -> json.put("suspects", Json.of(suspects, SuspectsPanel::json)));
    if (suspects.isEmpty()) {
      return;
    }
    Map<String, List<String>> values =
        training
            .filter(all -> suspects.stream().allMatch(suspect -> isIn(all, suspect.row())))
            .map(all -> all.rows(suspects.stream().mapToInt(s -> s.row().number() - 1).toArray()))
            .map(rows -> values(model, rows))
            .orElse(Map.of());
    List<String> headings = List.of("", "label", "probability", "predicted");
    TextTable table =
        new TextTable("llrl" + "r".repeat(values.size()))
            .header(Words.concat(headings, List.copyOf(values.keySet())));
    for (int i = 0; i < suspects.size(); i++) {
      Suspect s = suspects.get(i);
      String name = s.row() + s.row().id().map(text -> " " + text).orElse("");
      List<String> cells =
          new ArrayList<>(
              List.of(name, s.label(), Figures.fixed(s.probability(), 4), s.predicted()));
      for (List<String> column : values.values()) {
        cells.add(column.get(i));
      }
      table.row(cells);
    }
    page.heading("Suspect labels (the least believable " + when + ")")
        .table(table)
        .explain(
            "The other rows give these rows' labels a low probability. They may be mistakes, or just unusual cases.");
  }

  private static boolean isIn(Table table, RowName row) {
    return row.number() <= table.rowCount() && table.place(row.number() - 1).equals(row.place());
  }

  private static Map<String, List<String>> values(Classifier model, Table rows) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    Stream.concat(
            model.relevance().stream().map(Relevance::column),
            model.encoding().features().stream().map(Feature::column))
        .distinct()
        .limit(MOST_VALUES)
        .forEach(column -> values.put(column, model.encoding().encoder().cells(rows, column)));
    return values;
  }

  private static Json json(Suspect suspect) {
    Json.Fields json =
        Json.object().put("row", suspect.row().number()).put("place", suspect.row().place());
    suspect.row().id().ifPresent(id -> json.put("id", id));
    return json.put("label", suspect.label())
        .put("probability", suspect.probability())
        .put("predicted", suspect.predicted());
  }
}
