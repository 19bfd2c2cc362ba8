package io.cavity.pages;

import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Curves;
import io.cavity.evaluation.Evaluation;
import io.cavity.evaluation.Forecast;
import io.cavity.evaluation.Scan;
import io.cavity.explain.Explainer;
import io.cavity.fit.Model;
import io.cavity.io.JsonText;
import io.cavity.model.Drift;
import io.cavity.published.Finding;
import io.cavity.report.Page;
import io.cavity.table.Table;
import io.cavity.targets.Scores;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A result as the command line shows it: as text or HTML through its page, or as JSON. */
public final class Shown {
  private final Page page;

  Shown(Page page) {
    this.page = page;
  }

  public static Shown of(Evaluation evaluation) {
    return new Shown(EvaluationPage.of(evaluation));
  }

  public static Shown of(Comparison comparison) {
    return new Shown(ComparisonPage.of(comparison));
  }

  public static Shown of(Curves curves) {
    return new Shown(CurvesPage.of(curves));
  }

  public static Shown of(List<Finding> findings) {
    return new Shown(FindingsPage.of(findings));
  }

  public static Shown of(Scan scan) {
    return new Shown(ScanPage.of(scan));
  }

  public static Shown of(Forecast forecast) {
    return new Shown(ForecastPage.of(forecast));
  }

  /** A model's test on new rows, with their drift. */
  public static Shown of(Model model, Scores test, Drift drift) {
    return new Shown(ScorePage.of(model, test, drift));
  }

  /** Why each row of a table gets its answer. This column may name the rows. */
  public static Shown ofRows(Model model, Table table, Optional<String> id, Progress progress) {
    Optional<String> column = id.map(table::column);
    List<Notice> notices = new ArrayList<>(model.familiarity().caveats());
    notices.addAll(model.predict(table).notices());
    Drift.of(model, table).notice().ifPresent(notices::add);
    progress.warn(notices);
    Explainer explainer = Targets.panelsOf(model).explainer().progress(progress);
    return new Shown(ExplanationPage.of(explainer.explain(table), table, column, notices));
  }

  /** What each column does to a model's answers. */
  public static Shown ofEffects(Model model, Progress progress) {
    Explainer explainer = Targets.panelsOf(model).explainer().progress(progress);
    return new Shown(EffectsPage.of(model, explainer.effects(), explainer.notices()));
  }

  public Page page() {
    return page;
  }

  /** One object on one line, whose {@code rows} are those of the main table. */
  public String json() {
    return JsonText.of(page.json());
  }

  /** The main table, at full precision. */
  public String csv() {
    return page.csv();
  }

  /** Writes the main chart as SVG or PNG, by the file's extension. */
  public void plot(Path file) {
    page.plot(file);
  }
}
