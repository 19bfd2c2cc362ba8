package io.cavity.pages;

import io.cavity.Require;
import io.cavity.fit.Model;
import io.cavity.io.JsonText;
import io.cavity.model.Relevance;
import io.cavity.report.Page;
import io.cavity.table.Table;
import io.cavity.targets.Scores;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A model with whatever else was measured, ready to be shown. Immutable. */
public record FitResult(
    Model model,
    Optional<Scores> exactLeaveOneOut,
    Optional<Scores> test,
    Map<String, Double> seconds,
    int suspects) {

  public static FitResult of(Model.Holder fitted) {
    return of(fitted.model());
  }

  public static FitResult of(Model model) {
    return new FitResult(model, Optional.empty(), Optional.empty(), Map.of(), 5);
  }

  public FitResult withExactLeaveOneOut(Scores exact) {
    return new FitResult(model, Optional.of(exact), test, seconds, suspects);
  }

  public FitResult withTest(Scores onTestRows) {
    return new FitResult(model, exactLeaveOneOut, Optional.of(onTestRows), seconds, suspects);
  }

  /** The wall-clock seconds of each step, in the map's order. */
  public FitResult withSeconds(Map<String, Double> steps) {
    return new FitResult(model, exactLeaveOneOut, test, new LinkedHashMap<>(steps), suspects);
  }

  /** How many suspect labels to list: 5 by default. */
  public FitResult withSuspects(int most) {
    Require.atLeast("{suspects}", 0, most);
    return new FitResult(model, exactLeaveOneOut, test, seconds, most);
  }

  /** The summary that {@code fit} prints. */
  public String text() {
    return page().summary(seconds).text();
  }

  /** What {@code show} prints: the summary, then the encoding and the origin. */
  public String detailedText() {
    return page().details(seconds).text();
  }

  /** The report that {@code fit --report} writes. The table is drawn on a map of two inputs. */
  public Page report(Table training) {
    return page().report(Optional.of(training));
  }

  /** The same without the map, for a table that is gone. */
  public Page report() {
    return page().report(Optional.empty());
  }

  /** The columns' shares, as the report draws them. */
  public List<Relevance> relevance() {
    return ModelPanels.ranking(model, Targets.panelsOf(model));
  }

  /** One JSON object on one line, at full precision. */
  public String json() {
    return JsonText.of(page().json(seconds));
  }

  private FitPage page() {
    return new FitPage(model, exactLeaveOneOut, test, suspects);
  }
}
