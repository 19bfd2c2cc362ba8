package io.cavity.pages;

import io.cavity.Require;
import io.cavity.io.JsonText;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.report.Page;
import io.cavity.table.Table;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A model with whatever else was measured, ready to be shown. Immutable. */
public final class FitResult {
  /** Wall-clock seconds. Fitting covers scaling, the kernel matrix, tuning and solving. */
  public record Seconds(double read, double fit, double predict) {}

  private final Classifier model;
  private final Optional<Assessment> exactLeaveOneOut;
  private final Optional<Assessment> test;
  private final Map<String, Double> seconds;
  private final int suspects;

  private FitResult(
      Classifier model,
      Optional<Assessment> exactLeaveOneOut,
      Optional<Assessment> test,
      Map<String, Double> seconds,
      int suspects) {
    this.model = model;
    this.exactLeaveOneOut = exactLeaveOneOut;
    this.test = test;
    this.seconds = seconds;
    this.suspects = suspects;
  }

  public static FitResult of(Classifier model) {
    return new FitResult(model, Optional.empty(), Optional.empty(), Map.of(), 5);
  }

  public FitResult withExactLeaveOneOut(Assessment exact) {
    return new FitResult(model, Optional.of(exact), test, seconds, suspects);
  }

  public FitResult withTest(Assessment onTestRows) {
    return new FitResult(model, exactLeaveOneOut, Optional.of(onTestRows), seconds, suspects);
  }

  public FitResult withSeconds(Seconds taken) {
    Map<String, Double> steps = new LinkedHashMap<>();
    steps.put("read", taken.read);
    steps.put("fit", taken.fit);
    steps.put("predict", taken.predict);
    return new FitResult(model, exactLeaveOneOut, test, steps, suspects);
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

  /** One JSON object on one line, at full precision. */
  public String json() {
    return JsonText.of(page().json(seconds));
  }

  private FitPage page() {
    return new FitPage(model, exactLeaveOneOut, test, suspects);
  }
}
