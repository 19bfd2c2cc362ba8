package io.cavity.pages.classes;

import io.cavity.io.Json;
import io.cavity.model.Assessment.Suspect;
import io.cavity.model.Classifier;
import io.cavity.pages.panel.SuspectTable;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import io.cavity.table.Table;
import java.util.List;
import java.util.Optional;

/** The training rows whose labels the other rows find least probable. */
final class SuspectsPanel {
  private SuspectsPanel() {}

  static void add(Page page, Classifier model, List<Suspect> suspects, Optional<Table> training) {
    page.inJson(json -> json.put("suspects", Json.of(suspects, SuspectsPanel::json)));
    SuspectTable table = new SuspectTable("lrl", "label", "probability", "predicted");
    suspects.forEach(
        s -> table.row(s.row(), s.label(), Figures.fixed(s.probability(), 4), s.predicted()));
    table.add(
        page, model.model(), training, "The other rows give these rows' labels a low probability.");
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
