package io.cavity.pages.classes;

import static io.cavity.pages.classes.ErrorPanels.assessment;

import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Evaluation;
import io.cavity.evaluation.Gap;
import io.cavity.evaluation.GradeMetric;
import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Scored;
import io.cavity.explain.Explainer;
import io.cavity.io.Json;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.model.Relevance;
import io.cavity.pages.panel.Panels;
import io.cavity.pages.panel.SelfCheck;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.Table;
import io.cavity.targets.Answers;
import io.cavity.targets.HeldOut;
import io.cavity.targets.Scores;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What pages show of a classifier. */
public record ClassPanels(Classifier model) implements Panels {
  private static final int MOST_NAMED = 6;

  @Override
  public String noun() {
    return model.areGrades() ? "model of grades" : "classifier";
  }

  @Override
  public String label() {
    List<String> classes = model.classes();
    return classes.size() <= MOST_NAMED
        ? String.join(model.areGrades() ? " < " : ", ", classes)
        : model.model().target().describe();
  }

  @Override
  public void settings(Page page, TextTable table) {
    boolean isMany = model.classes().size() > 2 && !model.areGrades();
    if (isMany || model.hyperparameters().validation().isPresent() || model.calibration() != 1) {
      String status = isMany && isRunning() ? "learnt online" : "tuned on leave-one-out";
      table.row("calibration", Figures.brief(model.calibration()), status);
      page.inJson(json -> json.put("calibration", model.calibration()));
    }
    if (model.isReweighted()) {
      double[] priors = model.classPriors();
      for (int k = 0; k < priors.length; k++) {
        table.row("prior of " + model.classes().get(k), Figures.brief(priors[k]), "fixed");
      }
      page.inJson(json -> json.put("class_priors", priors));
    }
    page.inJson(json -> DecisionPanels.addTo(json.put("classes", model.classes()), model));
  }

  @Override
  public void summary(Page page, List<Check> checks) {
    Verdict.add(page, model, checks);
    GradePanels.errors(page, model, checks);
  }

  @Override
  public void breakdown(Page page, List<Check> checks) {
    GradePanels.cuts(page, model);
    ErrorPanels.recall(page, model.classes(), checks);
    if (!model.decision().isUsual()) {
      decision(page, Check.strictest(checks));
    }
  }

  @Override
  public void report(Page page, List<Check> checks, Optional<Table> training) {
    Check best = Check.strictest(checks);
    String rows = best.name() + (best.key().equals(Check.TEST) ? " rows" : " predictions");
    Optional<Scored> scored = scored(assessment(best));
    page.lead(
        Verdict.inWords(model, checks),
        scored.map(found -> DecisionPanels.misses(found, rows)).stream().toArray(String[]::new));
    if (isRunning()) {
      ErrorPanels.running(page, model.selfAssessment().history());
    }
    GradePanels.cuts(page, model);
    GradePanels.charts(page, model, assessment(best), rows);
    scored.ifPresent(found -> ScorePanels.addAll(page, found, rows, 1));
    ErrorPanels.recall(page, model.classes(), checks);
    decision(page, best);
    training.ifPresent(table -> Surface.add(page, model, table));
  }

  private Optional<Scored> scored(Assessment scores) {
    return scores.hasRows() && scores.rows() > 0
        ? Optional.of(Scored.of(model, scores))
        : Optional.empty();
  }

  private void decision(Page page, Check check) {
    if (assessment(check).hasRows()) {
      DecisionPanels.add(page, Scored.of(model, assessment(check)), check.name());
    } else {
      page.heading("Decision")
          .note(DecisionPanels.rule(model.decision().among(model.classes()), model.classes()));
    }
  }

  @Override
  public void suspects(Page page, Check own, int most, Optional<Table> training) {

    SuspectsPanel.add(
        page, model, assessment(own).suspects().stream().limit(most).toList(), training);
  }

  @Override
  public void scores(Page page, Scores scores, String source) {
    Assessment test = (Assessment) scores;
    Assessment own = model.selfAssessment();
    Optional<Scored> before = scored(own);
    Scored now = Scored.of(model, test);
    Grid grid = new Grid();
    for (Metric metric : Metric.values()) {
      OptionalDouble total =
          metric == Metric.LOG_LOSS ? OptionalDouble.of(own.logLoss()) : OptionalDouble.empty();
      OptionalDouble value = metric.of(now);
      if (value.stream().anyMatch(Double::isFinite)) {
        grid.row()
            .text("metric", metric.words())
            .hidden("metric", metric.toString())
            .number("value", value, 4)
            .number("in training", before.map(metric::of).orElse(total), 4)
            .number("baseline", ErrorPanels.ofGuessing(metric, model, test), 4);
      }
    }
    for (GradeMetric metric : GradePanels.metrics(model)) {
      grid.row()
          .text("metric", metric.words())
          .hidden("metric", metric.toString())
          .number("value", ErrorPanels.ofGrades(metric, test), 4)
          .number("in training", ErrorPanels.ofGrades(metric, own), 4)
          .number("baseline", baseline(metric, test), 4);
    }
    page.inJson(json -> json.put(Check.TEST, ErrorPanels.json(model, test, true)))
        .note(
            "%s: %s, %s, and a log loss of %s."
                .formatted(
                    source,
                    Figures.count(test.rows(), "row"),
                    Figures.count(test.errors(), "error"),
                    Verdict.logLoss(test)))
        .table("rows", grid)
        .explain(
            "In training is the model's own estimate from the rows that it learnt. The baseline guesses the training rows' shares of the classes. "
                + whichIsBetter())
        .inJson(json -> json.put("classes", model.classes()));
  }

  @Override
  public List<HeldOut.Measure> measures() {
    return Stream.<HeldOut.Measure>concat(
            Stream.of(Metric.values()), GradePanels.metrics(model).stream())
        .toList();
  }

  @Override
  public OptionalDouble baseline(HeldOut.Measure measure, Scores scores) {
    return measure instanceof GradeMetric metric
        ? ErrorPanels.ofGrades(metric, ((Assessment) scores).baseline())
        : ErrorPanels.ofGuessing((Metric) measure, model, (Assessment) scores);
  }

  @Override
  public void mistakes(Page page, Scores test) {
    Scored scored = Scored.of(model, (Assessment) test);
    String rows = "scored rows";
    page.lead(DecisionPanels.headline(scored, rows) + GradePanels.inWords((Assessment) test));
    mistakes(page, scored, rows, 1, true);
  }

  @Override
  public void mistakes(Page page, Evaluation result) {
    page.explain(
        whichIsBetter()
            + " Log loss and the Brier score judge the probabilities. Information is what the model adds to knowing how common each class is. Calibration error is the mean distance from the diagonal in the reliability diagram. Differences within about two standard errors may be chance.");
    Scored pooled = result.pooled();
    int repeats = result.repeats().size();
    Json confusion =
        Json.of(
            Arrays.asList(pooled.confusion()),
            row -> Json.of(Arrays.stream(row).asDoubleStream().toArray()));
    page.inJson(
        json ->
            DecisionPanels.addTo(
                json.put("classes", model.classes()).put("confusion", confusion), pooled));
    String rows = repeats > 1 ? "held-out rows of all repeats" : "held-out rows";
    page.lead(
        DecisionPanels.headline(pooled, rows)
            + GradePanels.inWords(GradeMetric.MAE.of(pooled), model.selfAssessment()));
    mistakes(page, pooled, rows, repeats, !model.decision().isUsual());
  }

  private void mistakes(
      Page page, Scored scored, String rows, int repeats, boolean printsDecision) {
    page.inJson(json -> DecisionPanels.addTo(json, model));
    ScorePanels.addAll(page, scored, rows, repeats);
    if (printsDecision) {
      DecisionPanels.add(page, scored, rows);
    } else {
      page.inHtml(html -> DecisionPanels.add(html, scored, rows));
    }
  }

  @Override
  public String samplingError(Scores test) {
    double largest = ((Assessment) test).largestSamplingError().orElse(0);
    return "The standard error of a test probability is at most " + Figures.fixed(largest, 4) + ".";
  }

  @Override
  public List<Relevance> sensitivity() {
    return model.sensitivity();
  }

  @Override
  public void gap(Grid.Row row, Gap gap) {
    row.hidden("mean_probability_gap", gap.meanProbability())
        .hidden("largest_probability_gap", gap.largestProbability());
  }

  @Override
  public void agreement(Page page, Comparison result) {
    AgreementPanels.add(page, result);
  }

  @Override
  public Explainer explainer() {
    return Explainer.of(model);
  }

  @Override
  public String standing() {
    Assessment own = model.selfAssessment();
    String labels =
        own.recall().stream()
            .map(recall -> recall.className() + " " + recall.rows())
            .collect(Collectors.joining(", ", Figures.count(own.rows(), "label") + " (", ")"));
    String kind = SelfCheck.of(model.model()).words;
    return own.recall().size() < 2
        ? "%s; a %s error needs two classes.".formatted(labels, kind)
        : "%s; %s error %s on these rows, which were chosen to be hard."
            .formatted(labels, kind, Figures.percent(own.errorRate()));
  }

  @Override
  public Optional<String> guess(Answers answers) {
    Predictions guess = (Predictions) answers;
    return Optional.of(guess.label(0))
        .filter(label -> model.selfAssessment().recall().size() > 1)
        .map(label -> label + " (" + Figures.percent(guess.probability(0, label)) + ")");
  }

  private String whichIsBetter() {
    return "Lower is better, but for information%s."
        .formatted(model.areGrades() ? ", AUC and kappa" : " and AUC");
  }

  private boolean isRunning() {
    return SelfCheck.of(model.model()) == SelfCheck.RUNNING;
  }
}
