package io.cavity.pages.number;

import io.cavity.explain.Explainer;
import io.cavity.fit.Model;
import io.cavity.model.Regressor;
import io.cavity.model.Relevance;
import io.cavity.model.number.Errors;
import io.cavity.model.number.Estimates;
import io.cavity.model.number.NumberHead;
import io.cavity.model.number.NumberMetric;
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
  public void report(Page page, List<Check> checks, Optional<Table> training) {}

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
        .note(
            "%s: %s. %s"
                .formatted(
                    source,
                    Figures.count(test.rows(), "row"),
                    Verdict.inWords(model, "predictions", test)))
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
    return "";
  }

  @Override
  public Explainer explainer() {
    return Explainer.of(Regressor.of(model).orElseThrow());
  }
}
