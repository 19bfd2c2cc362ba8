package io.cavity.pages.panel;

import io.cavity.fit.Model;
import io.cavity.model.Relevance;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.Table;
import io.cavity.table.encoding.Feature;
import io.cavity.targets.RowName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The training rows whose labels the other rows find least probable. */
public final class SuspectTable {
  private static final int MOST_VALUES = 10;

  private final List<String> headings;
  private final String alignment;
  private final Map<RowName, List<String>> rows = new LinkedHashMap<>();

  /** For the target's own columns, each aligned by an l or an r. */
  public SuspectTable(String alignment, String... headings) {
    this.alignment = alignment;
    this.headings = List.of(headings);
  }

  public void row(RowName name, String... cells) {
    rows.put(name, List.of(cells));
  }

  /**
   * With the rows' values in the columns that matter most, if their table is at hand. Adds nothing
   * if there are no rows.
   */
  public void add(Page page, Model model, Optional<Table> training, String explanation) {
    if (rows.isEmpty()) {
      return;
    }
    List<RowName> names = List.copyOf(rows.keySet());
    Map<String, List<String>> values =
        training
            .filter(all -> names.stream().allMatch(name -> isIn(all, name)))
            .map(all -> all.rows(names.stream().mapToInt(name -> name.number() - 1).toArray()))
            .map(some -> values(model, some))
            .orElse(Map.of());
    List<String> header = new ArrayList<>(List.of(""));
    header.addAll(headings);
    header.addAll(values.keySet());
    TextTable table = new TextTable("l" + alignment + "r".repeat(values.size())).header(header);
    int i = 0;
    for (Map.Entry<RowName, List<String>> row : rows.entrySet()) {
      RowName name = row.getKey();
      List<String> cells =
          new ArrayList<>(List.of(name + name.id().map(id -> " " + id).orElse("")));
      cells.addAll(row.getValue());
      for (List<String> column : values.values()) {
        cells.add(column.get(i));
      }
      table.row(cells);
      i++;
    }
    SelfCheck own = SelfCheck.of(model);
    String when = own == SelfCheck.RUNNING ? "when they came" : "under " + own.words;
    page.heading("Suspect labels (the least believable " + when + ")")
        .table(table)
        .explain(explanation + " They may be mistakes, or just unusual cases.");
  }

  private static boolean isIn(Table table, RowName row) {
    return row.number() <= table.rowCount() && table.place(row.number() - 1).equals(row.place());
  }

  private static Map<String, List<String>> values(Model model, Table rows) {
    Map<String, List<String>> values = new LinkedHashMap<>();
    Stream.concat(
            Relevance.of(model).stream().map(Relevance::column),
            model.encoding().features().stream().map(Feature::column))
        .distinct()
        .limit(MOST_VALUES)
        .forEach(
            column ->
                values.put(column, model.encoding().encoder().cells(rows, List.of(column)).get(0)));
    return values;
  }
}
