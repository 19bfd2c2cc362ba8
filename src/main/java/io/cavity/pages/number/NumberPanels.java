package io.cavity.pages.number;

import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Gap;

import io.cavity.evaluation.Evaluation;
import io.cavity.explain.Explainer;
import io.cavity.fit.Model;
import io.cavity.io.Json;
import io.cavity.model.Regressor;
import io.cavity.model.Relevance;
import io.cavity.model.number.Errors;
import io.cavity.model.number.Estimates;
import io.cavity.model.number.NumberHead;
import io.cavity.model.number.NumberMetric;
import io.cavity.model.number.Suspect;
import io.cavity.pages.panel.Panels;
import io.cavity.pages.panel.SelfCheck;
import io.cavity.pages.panel.SuspectTable;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.Table;
import io.cavity.targets.Answers;
import io.cavity.targets.HeldOut;
import io.cavity.targets.Scores;
import io.cavity.tuning.Hyperparameter;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** What pages show of a number. */
public record NumberPanels(Model model) implements Panels {
  @Override
  public String noun() {
    return "regression";
  }

  @Override
  public String label() {
    return "a number";
  }

  @Override
  public boolean lists(Hyperparameter value) {
    return !Learnt.isOfWarp(value);
  }

  @Override
  public void settings(Page page, TextTable table) {
    double calibration = ((NumberHead) model.head()).outcomes().factor();
    if (calibration != 1) {
      table.row("calibration", Figures.brief(calibration), "tuned on leave-one-out");
    }
    page.inJson(json -> json.put("calibration", calibration));
  }

  @Override
  public void summary(Page page, List<Check> checks) {
    Verdict.add(page, model, checks);
    new Learnt(model).add(page);
  }

  @Override
  public void report(Page page, List<Check> checks, Optional<Table> training) {
    page.lead(String.join(" ", Verdict.inWords(model, checks)));
    Curve.add(page, model, training);
    Check best = Check.strictest(checks);
    mistakes(page, (Errors) best.scores(), best.name() + " predictions");
    new Learnt(model).chart(page);
  }

  @Override
  public void mistakes(Page page, Scores test) {
    page.lead(Verdict.inWords(model, "predictions", (Errors) test));
    mistakes(page, (Errors) test, "predictions");
  }

  @Override
  public void mistakes(Page page, Evaluation result) {
    page.explain(Verdict.MEASURES + " Differences within about two standard errors may be chance.");
    Errors all = (Errors) result.all();
    String words = Verdict.inWords(model, "held-out predictions", all);
    mistakes(page.lead(words).inText(words), all, "held-out predictions");
  }

  private void mistakes(Page page, Errors errors, String what) {

    if (errors.hasRows() && errors.rows() > 0) {
      MissPanels.add(page, errors, model.encoding().labelColumn(), what);
    } else {
      page.heading("Predicted against observed")
          .explain(
              "This model keeps the totals of its errors, and not its rows. For charts of them, score it on a table with labels, and ask for a report.");
    }
  }

  @Override
  public void suspects(Page page, Check own, int most, Optional<Table> training) {
    List<Suspect> suspects =
        most == 0 ? List.of() : ((Errors) own.scores()).suspects().stream().limit(most).toList();
    SuspectTable table = new SuspectTable("rrr", "label", "predicted (90 % interval)", "chance");
    for (Suspect each : suspects) {
      table.row(
          each.row(),
          label(each),
          Figures.between(each.predicted(), each.low(), each.high()),
          each.probability() < 1e-6 ? "under 1e-6" : Figures.brief(each.probability(), 2));
    }
    table.add(
        page.inJson(json -> json.put("suspects", Json.of(suspects, each -> each.toJson(true)))),
        model,
        training,
        "The chance is that of a value so far from the prediction, on either side. Among %s rows, the least is about %s even if no label is wrong, so look at those well below that."
            .formatted(
                own.scores().rows(), Figures.brief(1.0 / Math.max(1, own.scores().rows()), 1)));
  }

  @Override
  public void scores(Page page, Scores scores, String source) {
    Errors test = (Errors) scores;
    Grid grid = new Grid();
    for (NumberMetric metric : NumberMetric.values()) {
      if (metric.of(test).isPresent()) {
        boolean isInUnits = metric.isInUnits();
        grid.row()
            .text("metric", metric.words())
            .hidden("metric", metric.toString())
            .figure("value", metric.of(test), isInUnits)
            .figure("in training", metric.of((Errors) model.selfAssessment()), isInUnits)
            .figure("baseline", metric.of(test.baseline()), isInUnits);
      }
    }
    page.inJson(json -> json.put(Check.TEST, Verdict.json(test)))
        .note(source + ": " + Figures.count(test.rows(), "row") + ".")
        .inText(Verdict.inWords(model, "predictions", test))
        .table("rows", grid)
        .explain(
            "In training is the model's own estimate from the rows that it learnt. The baseline guesses the mean and the quantiles of the training labels. "
                + Verdict.MEASURES);
  }

  @Override
  public List<HeldOut.Measure> measures() {
    return List.of(NumberMetric.values());
  }

  @Override
  public OptionalDouble baseline(HeldOut.Measure measure, Scores scores) {
    return ((NumberMetric) measure).of(((Errors) scores).baseline());
  }

  /** As its cell has it, unless that is long. */
  private static String label(Suspect row) {
    String whole = Figures.exact(row.label());
    return whole.length() <= 10
        ? whole
        : Figures.within(
            row.label(), Math.min(row.high() - row.low(), Math.abs(row.label())) / 100);
  }

  @Override
  public void forecast(Grid.Row row, double ratio) {
    Errors now = (Errors) model.selfAssessment();
    row.digits("RMSE", ratio * now.rmse(), 3).digits("MAE", ratio * now.mae(), 3);
  }

  @Override
  public String standing() {
    Errors own = (Errors) model.selfAssessment();
    return "%s; %s predictions are off by %s on average, against %s for guessing."
        .formatted(
            Figures.count(own.rows(), "value"),
            SelfCheck.of(model).words,
            Figures.brief(own.mae(), 3),
            Figures.brief(own.baseline().mae(), 3));
  }

  @Override
  public Optional<String> guess(Answers answers) {
    Estimates said = (Estimates) answers;
    return Optional.of(Figures.between(said.predicted(0), said.low(0, 0.9), said.high(0, 0.9)))
        .filter(text -> model.selfAssessment().rows() > 1);
  }

  @Override
  public List<Relevance> sensitivity() {
    return Relevance.byShuffling(model);
  }

  @Override
  public String samplingError(Scores test) {
    return Agreement.samplingError(test.predictions());
  }

  @Override
  public void gap(Grid.Row row, Gap gap) {
    Agreement.gap(row, gap);
  }

  @Override
  public void agreement(Page page, Comparison result) {
    Agreement.add(page, result);
  }

  @Override
  public Explainer explainer() {
    return Explainer.of(Regressor.of(model).orElseThrow());
  }
}
