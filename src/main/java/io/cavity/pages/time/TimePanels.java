package io.cavity.pages.time;

import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Evaluation;
import io.cavity.evaluation.Gap;
import io.cavity.explain.Explainer;
import io.cavity.fit.Model;
import io.cavity.model.Survival;
import io.cavity.model.number.Suspect;
import io.cavity.model.number.Widened;
import io.cavity.model.time.TimeHead;
import io.cavity.model.time.TimeMetric;
import io.cavity.model.time.TimeScores;
import io.cavity.pages.number.Agreement;
import io.cavity.pages.number.Learnt;
import io.cavity.pages.number.QuantityPanels;
import io.cavity.pages.panel.SelfCheck;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.table.Table;
import io.cavity.table.encoding.Role;
import io.cavity.targets.HeldOut;
import io.cavity.targets.Scores;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** What pages show of a time. */
public record TimePanels(Model model) implements QuantityPanels {
  @Override
  public String noun() {
    return "survival model";
  }

  @Override
  public String label() {
    return model
        .encoding()
        .columnFor(Role.EVENT)
        .map(column -> "a time, with its event in " + column)
        .orElse("a time, of an event in every row");
  }

  @Override
  public Widened outcomes() {
    return ((TimeHead) model.head()).outcomes();
  }

  @Override
  public List<Suspect> suspectsAmong(Scores scores) {
    return ((TimeScores) scores).suspects();
  }

  @Override
  public void summary(Page page, List<Check> checks) {
    TimeVerdict.add(page, model, checks);
    page.note(reach((TimeScores) checks.get(0).scores()));
    new Learnt(model).add(page);
  }

  /** Where the data end, and extrapolation starts. */
  private String reach(TimeScores own) {
    double last = outcomes().likelihood().gauge().most();
    long later =
        IntStream.range(0, own.hasRows() ? own.rows() : 0)
            .filter(row -> own.predictions().median(row) > last)
            .count();
    return "The last time that the fit was tuned on is %s. Later times are extrapolated%s."
        .formatted(
            Figures.brief(last),
            later == 0
                ? ""
                : ", as are %s of these rows' medians"
                    .formatted(Figures.percent((double) later / own.rows())));
  }

  @Override
  public void report(Page page, List<Check> checks, Optional<Table> training) {
    page.lead(String.join(" ", TimeVerdict.inWords(model, checks)));
    Check best = Check.strictest(checks);
    TimeScores scores = (TimeScores) best.scores();
    SurvivalCharts.add(page, scores, model.encoding().labelColumn(), best.name() + " predictions");
    new Learnt(model).chart(page);
  }

  private void mistakes(Page page, TimeScores scores, String what) {
    page.lead(TimeVerdict.inWords(model, what, scores));
    SurvivalCharts.add(page, scores, model.encoding().labelColumn(), what);
  }

  @Override
  public void mistakes(Page page, Scores test) {
    mistakes(page, (TimeScores) test, "predictions");
  }

  @Override
  public void mistakes(Page page, Evaluation result) {
    page.explain(
        TimeVerdict.MEASURES + " Differences within about two standard errors may be chance.");
    TimeScores pooled = (TimeScores) HeldOut.pooled(result.repeats().get(0));
    SurvivalCharts.add(page, pooled, model.encoding().labelColumn(), "held-out predictions");
  }

  @Override
  public void scores(Page page, Scores scores, String source) {
    TimeScores test = (TimeScores) scores;
    Grid grid = new Grid();
    for (TimeMetric metric : TimeMetric.values()) {
      if (metric.of(test).isPresent()) {
        grid.row()
            .text("metric", metric.words())
            .hidden("metric", metric.toString())
            .number("value", metric.of(test), 4)
            .number("in training", metric.of((TimeScores) model.selfAssessment()), 4)
            .number("baseline", metric.of(test.baseline()), 4);
      }
    }
    page.inJson(json -> json.put(Check.TEST, TimeVerdict.json(test)))
        .note(
            "%s: %s and %s."
                .formatted(
                    source,
                    Figures.count(test.rows(), "row"),
                    Figures.count(test.events(), "event")))
        .inText(TimeVerdict.inWords(model, "predictions", test))
        .table("rows", grid)
        .explain(
            "In training is the model's own estimate from the rows that it learnt. The baseline is their Kaplan–Meier curve. "
                + TimeVerdict.MEASURES);
  }

  @Override
  public List<HeldOut.Measure> measures() {
    return List.of(TimeMetric.values());
  }

  @Override
  public OptionalDouble baseline(HeldOut.Measure measure, Scores scores) {
    return ((TimeMetric) measure).of(((TimeScores) scores).baseline());
  }

  @Override
  public String standing() {
    TimeScores own = (TimeScores) model.selfAssessment();
    return "%s with %s; %s Brier score %s, against %s for guessing."
        .formatted(
            Figures.count(own.rows(), "time"),
            Figures.count(own.events(), "event"),
            SelfCheck.of(model).words,
            Figures.fixed(own.brier(), 3),
            Figures.fixed(own.baseline().brier(), 3));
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
        new Agreement.Wording("chance of outlasting its time", TimeVerdict.MEASURES, "log losses"));
  }

  @Override
  public Explainer explainer() {
    return Explainer.of(Survival.of(model).orElseThrow());
  }
}
