package io.cavity.pages;

import io.cavity.io.Json;
import io.cavity.published.Finding;
import io.cavity.report.Page;
import java.util.ArrayList;
import java.util.List;

/** What {@code reproduce} shows. */
final class FindingsPage {
  private FindingsPage() {}

  static Page of(List<Finding> findings) {
    Page page =
        new Page("Published results, computed afresh")
            .explain(
                "Columns marked published are the papers' figures; Cavity has just computed the others. LOO is the leave-one-out estimate that comes free with a fit, and exact LOO comes from a real refit without each row. Errors are counts of rows.");
    List<Json> rows = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (Finding finding : findings) {
      page.heading(finding.title()).table(finding.grid().table());
      finding.notes().forEach(page::note);
      finding.notes().forEach(note -> notes.add(finding.experiment() + ": " + note));
      for (Json row : finding.grid().json().items()) {
        rows.add(Json.object().put("experiment", finding.experiment().toString()).putAll(row));
      }
    }
    return page.inJson(json -> json.put("rows", new Json.Items(rows)).put("notes", notes));
  }
}
