package io.cavity.pages;

import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Evaluation;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.published.Finding;
import io.cavity.report.Page;
import java.util.List;

/** A result as the command line shows it: as text or HTML through its page, or as JSON. */
public final class Shown {
  private final Page page;
  private final Json json;

  Shown(Page page, Json json) {
    this.page = page;
    this.json = json;
  }

  public static Shown of(Evaluation evaluation) {
    return EvaluationPage.of(evaluation);
  }

  public static Shown of(Comparison comparison) {
    return ComparisonPage.of(comparison);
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
}
