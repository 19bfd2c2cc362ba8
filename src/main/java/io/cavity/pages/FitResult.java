package io.cavity.pages;

import io.cavity.Notice;
import io.cavity.Require;
import io.cavity.io.JsonText;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.report.Page;
import io.cavity.table.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A model with whatever else was measured, ready to be shown. Immutable. */
public final class FitResult {
  /** Wall-clock seconds. Fitting covers scaling, the kernel matrix, tuning and solving. */
  public record Seconds(double read, double fit, double predict) {}

  final Classifier model;
  final Optional<Assessment> exactLeaveOneOut;
  final Optional<Assessment> test;
  final Optional<Seconds> seconds;
  final int suspects;

  private FitResult(
      Classifier model,
      Optional<Assessment> exactLeaveOneOut,
      Optional<Assessment> test,
      Optional<Seconds> seconds,
      int suspects) {
    this.model = model;
    this.exactLeaveOneOut = exactLeaveOneOut;
    this.test = test;
    this.seconds = seconds;
    this.suspects = suspects;
  }

  public static FitResult of(Classifier model) {
    return new FitResult(model, Optional.empty(), Optional.empty(), Optional.empty(), 5);
  }

  public FitResult withExactLeaveOneOut(Assessment exact) {
    return new FitResult(model, Optional.of(exact), test, seconds, suspects);
  }

  public FitResult withTest(Assessment onTestRows) {
    return new FitResult(model, exactLeaveOneOut, Optional.of(onTestRows), seconds, suspects);
  }

  public FitResult withSeconds(Seconds taken) {
    return new FitResult(model, exactLeaveOneOut, test, Optional.of(taken), suspects);
  }

  /** How many suspect labels to list: 5 by default. */
  public FitResult withSuspects(int most) {
    Require.atLeast("{suspects}", 0, most);
    return new FitResult(model, exactLeaveOneOut, test, seconds, most);
  }

  /** The model's warnings, and then the test table's. */
  List<Notice> notices() {
    Stream<Notice> ofTest =
        test.stream()
            .filter(Assessment::hasRows)
            .flatMap(found -> found.predictions().notices().stream());
    return Stream.concat(model.notices().stream(), ofTest).distinct().toList();
  }

  /** The summary that {@code fit} prints. */
  public String text() {
    return new FitPage(this).summary().text();
  }

  /** What {@code show} prints: the summary, then the encoding and the origin. */
  public String detailedText() {
    return new FitPage(this).details().text();
  }

  /** The report that {@code fit --report} writes. The table is drawn on a map of two inputs. */
  public Page report(Table training) {
    return new FitPage(this).report(Optional.of(training));
  }

  /** The same without the map, for a table that is gone. */
  public Page report() {
    return new FitPage(this).report(Optional.empty());
  }

  /** One JSON object on one line, at full precision. */
  public String json() {
    return JsonText.of(FitJson.of(this));
  }
}
