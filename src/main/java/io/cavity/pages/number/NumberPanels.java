package io.cavity.pages.number;

import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Evaluation;
import io.cavity.evaluation.Gap;
import io.cavity.explain.Explainer;
import io.cavity.fit.Model;
import io.cavity.model.Regressor;
import io.cavity.model.number.Errors;
import io.cavity.model.number.NumberHead;
import io.cavity.model.number.NumberMetric;
import io.cavity.model.number.Suspect;
import io.cavity.model.number.Widened;
import io.cavity.pages.panel.SelfCheck;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.table.Table;
import io.cavity.targets.HeldOut;
import io.cavity.targets.Scores;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** What pages show of a number. */
public record NumberPanels(Model model) implements QuantityPanels {
  @Override
  public String noun() {
    return "regression";
  }

  @Override
  public String label() {
    return "a number";
  }

  @Override
  public Widened outcomes() {
    return ((NumberHead) model.head()).outcomes();
  }

  @Override
  public List<Suspect> suspectsAmong(Scores scores) {
    return ((Errors) scores).suspects();
  }

  @Override
  public void summary(Page page, List<Check> checks) {
    NumberVerdict.add(page, model, checks);
    new Learnt(model).add(page);
  }

  @Override
  public void report(Page page, List<Check> checks, Optional<Table> training) {
    page.lead(String.join(" ", NumberVerdict.inWords(model, checks)));
    Curve.add(page, model, training);
    Check best = Check.strictest(checks);
    mistakes(page, (Errors) best.scores(), best.name() + " predictions");
    new Learnt(model).chart(page);
  }

  @Override
  public void mistakes(Page page, Scores test) {
    page.lead(NumberVerdict.inWords(model, "predictions", (Errors) test));
    mistakes(page, (Errors) test, "predictions");
  }

  @Override
  public void mistakes(Page page, Evaluation result) {
    page.explain(
        NumberVerdict.MEASURES + " Differences within about two standard errors may be chance.");
    Errors all = (Errors) result.all();
    String words = NumberVerdict.inWords(model, "held-out predictions", all);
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
    page.inJson(json -> json.put(Check.TEST, NumberVerdict.json(test)))
        .note(source + ": " + Figures.count(test.rows(), "row") + ".")
        .inText(NumberVerdict.inWords(model, "predictions", test))
        .table("rows", grid)
        .explain(
            "In training is the model's own estimate from the rows that it learnt. The baseline guesses the mean and the quantiles of the training labels. "
                + NumberVerdict.MEASURES);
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
  public String samplingError(Scores test) {
    return Agreement.samplingError(test.predictions());
  }

  @Override
  public void gap(Grid.Row row, Gap gap) {
    Agreement.gap(row, gap);
  }

  @Override
  public void agreement(Page page, Comparison result) {
    Agreement.add(
        page,
        result,
        new Agreement.Wording(
            "predicted value",
            "CRPS judges all the quantiles, and coverage is that of the 90 % intervals.",
            "squared errors"));
  }

  @Override
  public Explainer explainer() {
    return Explainer.of(Regressor.of(model).orElseThrow());
  }
}
