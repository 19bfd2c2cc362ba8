package io.cavity.pages.time;

import io.cavity.explain.Explainer;
import io.cavity.fit.Model;
import io.cavity.model.Relevance;
import io.cavity.model.Survival;
import io.cavity.pages.panel.Panels;
import io.cavity.report.Page;
import io.cavity.table.Table;
import io.cavity.targets.HeldOut;
import io.cavity.targets.Scores;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** What pages show of a time. */
public record TimePanels(Model model) implements Panels {
  enum Brier implements HeldOut.Measure {
    BRIER;

    @Override
    public String words() {
      return "Brier score";
    }

    @Override
    public OptionalDouble over(List<HeldOut> folds) {
      return OptionalDouble.of(HeldOut.pooled(folds).summary().error().value());
    }
  }

  @Override
  public String noun() {
    return "survival model";
  }

  @Override
  public String label() {
    return "a time";
  }

  @Override
  public List<HeldOut.Measure> measures() {
    return List.of(Brier.BRIER);
  }

  @Override
  public void summary(Page page, List<Check> checks) {
    checks.forEach(
        check -> page.note(check.name() + " " + check.scores().summary().error().text()));
  }

  @Override
  public void report(Page page, List<Check> checks, Optional<Table> training) {}

  @Override
  public String standing() {
    return model.selfAssessment().rows() + " values.";
  }

  @Override
  public void scores(Page page, Scores test, String source) {
    page.note(source + " " + test.summary().error().text());
  }

  @Override
  public List<Relevance> sensitivity() {
    return List.of(new Relevance("x1", 1));
  }

  @Override
  public String samplingError(Scores test) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Explainer explainer() {
    return Explainer.of(Survival.of(model).orElseThrow());
  }
}
