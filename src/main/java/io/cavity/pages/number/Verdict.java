package io.cavity.pages.number;

import static io.cavity.report.Figures.brief;
import static io.cavity.report.Figures.percent;

import io.cavity.fit.Model;
import io.cavity.io.Json;
import io.cavity.model.number.Errors;
import io.cavity.model.number.NumberMetric;
import io.cavity.pages.panel.Panels.Check;
import io.cavity.pages.panel.SelfCheck;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import java.util.List;

/** What the page of a fit opens with: how far off the model is on unseen rows, beside guessing. */
final class Verdict {
  static final String MEASURES =
      "MAE is the mean size of an error, and RMSE the same with more weight on large ones. R² is the share of the label's variance that is explained. CRPS and log loss judge the whole predicted distribution. MAE, RMSE and CRPS are in the label's units. Lower is better, but R² should be near 1, and the coverage of the 90 % intervals near 90 %.";

  private Verdict() {}

  static void add(Page page, Model model, List<Check> checks) {
    SelfCheck own = SelfCheck.of(model);
    Grid grid = new Grid();
    page.heading("Error");
    for (int i = 0; i < checks.size(); i++) {
      Check check = checks.get(i);
      Errors errors = (Errors) check.scores();
      if (i == 0 || check.key().equals(Check.TEST)) {
        page.note(inWords(model, check.name() + " predictions", errors));
      }
      figures(grid.row().remark(check.name()), errors)
          .blank("standard error")
          .number("standard error", errors.logLossError(), 3)
          .count("rows", errors.rows());
      // Refits are of the same rows as the estimate above them, so the two share one guess.
      if (i > 0 || checks.size() == 1 || checks.get(1).key().equals(Check.TEST)) {
        figures(grid.row().remark("guessing"), errors.baseline());
      }
      page.inJson(json -> json.put(check.key(), json(errors)));
    }
    if (own != SelfCheck.RUNNING) {
      page.inJson(json -> json.put("loo_at_tuned_values", json((Errors) model.atTunedValues())));
    }
    page.table(grid.table())
        .explain(
            SelfCheck.caveatOf(model)
                + " Guessing gives every row the mean and the quantiles of the training labels. "
                + MEASURES);
  }

  /** Of such things as "test predictions". */
  static String inWords(Model model, String what, Errors errors) {
    return "The %s of %s are off by %s on average, against %s for guessing. Their 90 %% intervals held %s of the true values."
        .formatted(
            what,
            model.encoding().labelColumn(),
            brief(errors.mae(), 3),
            brief(errors.baseline().mae(), 3),
            percent(errors.coverage()));
  }

  private static Grid.Row figures(Grid.Row row, Errors errors) {
    return row.brief("RMSE", errors.rmse())
        .brief("MAE", errors.mae())
        .blank("R²")
        .number("R²", errors.r2(), 3)
        .brief("CRPS", errors.crps())
        .percent("coverage", errors.coverage())
        .number("log loss", errors.logLoss(), 3);
  }

  static Json json(Errors errors) {
    Json.Fields json = totals(errors);
    errors.logLossError().ifPresent(error -> json.put("log_loss_error", error));
    return json.put("baseline", totals(errors.baseline()));
  }

  private static Json.Fields totals(Errors errors) {
    Json.Fields json = Json.object().put("rows", errors.rows());
    for (NumberMetric metric : NumberMetric.values()) {
      metric.of(errors).ifPresent(value -> json.put(metric.toString(), value));
    }
    return errors.isWeighted() ? json.put("weight", errors.weight()) : json;
  }
}
