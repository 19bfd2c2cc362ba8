package io.cavity.pages;

import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.io.Json;
import io.cavity.io.NoticeJson;
import io.cavity.report.Chart;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import java.util.List;

/**
 * What a theory command shows.
 *
 * @param failures where an equation or a simulation did not converge, such as "alpha 2". Those rows
 *     are marked in the table.
 */
public record TheoryResult(Shown shown, List<Notice> notices, List<String> failures)
    implements Noticed {

  /** The page already holds the grid and the chart. */
  static TheoryResult of(
      Page page, Grid grid, Chart chart, List<Notice> notices, List<String> failures) {
    Json json = NoticeJson.addTo(Json.object().put("rows", grid.json()), notices);
    Shown shown = new Shown(page.warn(notices), json, grid, chart);
    return new TheoryResult(shown, List.copyOf(notices), List.copyOf(failures));
  }
}
