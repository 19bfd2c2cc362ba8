package io.cavity.pages;

import io.cavity.Notice;
import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Curves;
import io.cavity.evaluation.Evaluation;
import io.cavity.evaluation.Forecast;
import io.cavity.evaluation.Scan;
import io.cavity.explain.Effect;
import io.cavity.explain.Explanation;
import io.cavity.fit.Model;
import io.cavity.io.JsonText;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Drift;
import io.cavity.pages.classes.EffectsPage;
import io.cavity.pages.classes.ExplanationPage;
import io.cavity.published.Finding;
import io.cavity.report.Page;
import io.cavity.table.Table;
import io.cavity.targets.Scores;
import java.nio.file.Path;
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
  public static Shown of(Classifier model, Assessment test, Drift drift) {
    return of(model.model(), test, drift);
  }

  public static Shown of(Model model, Scores test, Drift drift) {
    return new Shown(ScorePage.of(model, test, drift));
  }

  /**
   * The explanations of a table's rows, which this column may name, with the warnings to show
   * beside them.
   */
  public static Shown ofRows(
      List<Explanation> explanations, Table table, Optional<String> id, List<Notice> notices) {
    return new Shown(ExplanationPage.of(explanations, table, id, notices));
  }

  /** The effects of a model's columns, with the warnings to show beside them. */
  public static Shown ofEffects(Classifier model, List<Effect> effects, List<Notice> notices) {
    return new Shown(EffectsPage.of(model, effects, notices));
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
