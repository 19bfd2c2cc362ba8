package io.cavity.pages;

import io.cavity.Notice;
import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Curves;
import io.cavity.evaluation.Evaluation;
import io.cavity.evaluation.Forecast;
import io.cavity.evaluation.Scan;
import io.cavity.explain.Effect;
import io.cavity.explain.Explanation;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Drift;
import io.cavity.published.Finding;
import io.cavity.report.Chart;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.report.Pictures;
import io.cavity.table.Table;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A result as the command line shows it: as text or HTML through its page, or as JSON. */
public final class Shown {
  private final Page page;
  private final Json json;
  private final @Nullable Grid grid;
  private final @Nullable Chart chart;

  Shown(Page page, Json json) {
    this(page, json, null, null);
  }

  /** A result with one main table and one main chart. */
  Shown(Page page, Json json, @Nullable Grid grid, @Nullable Chart chart) {
    this.page = page;
    this.json = json;
    this.grid = grid;
    this.chart = chart;
  }

  public static Shown of(Evaluation evaluation) {
    return EvaluationPage.of(evaluation);
  }

  public static Shown of(Comparison comparison) {
    return ComparisonPage.of(comparison);
  }

  public static Shown of(Curves curves) {
    return CurvesPage.of(curves);
  }

  public static Shown of(List<Finding> findings) {
    return FindingsPage.of(findings);
  }

  public static Shown of(Scan scan) {
    return ScanPage.of(scan);
  }

  public static Shown of(Forecast forecast) {
    return ForecastPage.of(forecast);
  }

  /** A model's test on new rows, with their drift. */
  public static Shown of(Classifier model, Assessment test, Drift drift) {
    return ScorePage.of(model, test, drift);
  }

  /**
   * The explanations of a table's rows, which this column may name, with the warnings to show
   * beside them.
   */
  public static Shown ofRows(
      List<Explanation> explanations, Table table, Optional<String> id, List<Notice> notices) {
    return ExplanationPage.of(explanations, table, id, notices);
  }

  /** The effects of a model's columns, with the warnings to show beside them. */
  public static Shown ofEffects(Classifier model, List<Effect> effects, List<Notice> notices) {
    return EffectsPage.of(model, effects, notices);
  }

  public Page page() {
    return page;
  }

  /** One object on one line, whose {@code rows} are those of the main table. */
  public String json() {
    return JsonText.of(json);
  }

  /** The main table, at full precision. */
  public String csv() {
    if (grid == null) {
      throw new IllegalStateException("This result has no main table to write as CSV.");
    }
    StringWriter out = new StringWriter();
    try {
      grid.csv(out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString();
  }

  /** Writes the main chart as SVG or PNG, by the file's extension. */
  public void plot(Path file) {
    if (chart == null) {
      throw new IllegalStateException("This result has no main chart to plot.");
    }
    Pictures.save(chart, file);
  }
}
