package io.cavity.pages;

import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Curves;
import io.cavity.evaluation.Evaluation;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.published.Finding;
import io.cavity.report.Chart;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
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
    chart.save(file);
  }
}
