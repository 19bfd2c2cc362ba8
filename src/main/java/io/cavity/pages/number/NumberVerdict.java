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
import java.util.stream.Stream;

/** What the page of a fit opens with: how far off the model is on unseen rows, beside guessing. */
final class NumberVerdict {
  static final String MEASURES =
      "MAE is the mean size of an error, and RMSE the same with more weight on large ones. R² is the share of the label's variance that is explained. CRPS and log loss judge the whole predicted distribution. MAE, RMSE and CRPS are in the label's units. Lower is better, but R² should be near 1, and the coverage of the 90 % intervals near 90 %.";

  /** The mean error over the median, which is 1.2 for Gaussian ones. */
  private static final double SKEWED = 4;

  private NumberVerdict() {}

  static void add(Page page, Model model, List<Check> checks) {
    SelfCheck own = SelfCheck.of(model);
    Grid grid = new Grid();
    page.heading("Error");
    inWords(model, checks).forEach(page::inText);
    for (int i = 0; i < checks.size(); i++) {
      Check check = checks.get(i);
      Errors errors = (Errors) check.scores();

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

  /** Of the model's own check, and any test. */
  static List<String> inWords(Model model, List<Check> checks) {
    return Stream.of(checks.get(0), Check.strictest(checks))
        .distinct()
        .map(check -> inWords(model, check.name() + " predictions", (Errors) check.scores()))
        .toList();
  }

  /** Of such things as "test predictions". */
  static String inWords(Model model, String what, Errors errors) {
    return "The %s of %s are off by %s on average, against %s for guessing.%s Their 90 %% intervals held %s of the true values."
        .formatted(
            what,
            model.encoding().labelColumn(),
            brief(errors.mae(), 3),
            brief(errors.baseline().mae(), 3),
            skew(errors),
            percent(errors.coverage()));
  }

  /** A sentence, after a space, if the mean error says little of most rows. */
  private static String skew(Errors errors) {
    double[] sizes =
        Window.thinned(errors.hasRows() ? errors.rows() : 0)
            .mapToDouble(row -> Math.abs(errors.miss(row).residual()))
            .sorted()
            .toArray();
    return sizes.length > 0 && SKEWED * sizes[sizes.length / 2] < errors.mae()
        ? " A few rows make most of that: half are within %s."
            .formatted(brief(sizes[sizes.length / 2], 2))
        : "";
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
