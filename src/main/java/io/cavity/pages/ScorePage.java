package io.cavity.pages;

import io.cavity.Place;
import io.cavity.fit.Model;
import io.cavity.model.Drift;
import io.cavity.pages.panel.Panels;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.targets.Scores;

/** What {@code score} shows. */
final class ScorePage {

  private ScorePage() {}

  static Page of(Model model, Scores test, Drift drift) {
    Panels target = Targets.panelsOf(model);
    String source = Place.fileName(drift.source());
    Page page =
        new Page(
                "A %s for %s, scored on %s"
                    .formatted(target.noun(), model.encoding().labelColumn(), source))
            .warn(test.predictions().notices())
            .warn(drift.notices())
            .inJson(json -> json.put("target", model.encoding().label().kind().toString()));
    target.scores(page.heading("Scores"), test, source);
    drift(page, drift);
    target.mistakes(page, test);
    return page;
  }

  private static void drift(Page page, Drift drift) {
    Grid grid = new Grid();
    for (Drift.Shift shift : drift.moved()) {
      grid.row()
          .text("column", shift.column())
          .number("distance", shift.distance(), 2)
          .percent("outside", shift.outside())
          .text("training", shift.training())
          .text("now", shift.now());
    }
    page.heading("Drift").inJson(json -> json.put("drift", grid.json()));
    if (grid.isEmpty()) {
      page.note("No column has left its training range or distribution.");
    } else {
      page.table(grid.table())
          .explain(
              "Distance is the largest gap between the shares of rows below a value, or in a category. Outside is the share beyond the training range, or of a new category.");
    }
    if (drift.novelShare().isPresent()) {
      double share = drift.novelShare().getAsDouble();
      page.note(Figures.percent(share) + " of the rows are novel, where about 5 % is usual.")
          .inJson(json -> json.put("novel_share", share));
    }
  }
}
