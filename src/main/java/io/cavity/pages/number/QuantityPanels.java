package io.cavity.pages.number;

import io.cavity.fit.Model;
import io.cavity.io.Json;
import io.cavity.model.Relevance;
import io.cavity.model.number.Estimates;
import io.cavity.model.number.Suspect;
import io.cavity.model.number.Widened;
import io.cavity.pages.panel.Panels;
import io.cavity.pages.panel.SuspectTable;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.Table;
import io.cavity.targets.Answers;
import io.cavity.targets.Scores;
import io.cavity.tuning.Hyperparameter;
import java.util.List;
import java.util.Optional;

/** What pages show alike of a number and of a time. */
public interface QuantityPanels extends Panels {
  Model model();

  Widened outcomes();

  /** The worst first. */
  List<Suspect> suspectsAmong(Scores scores);

  @Override
  default boolean lists(Hyperparameter value) {
    return !Learnt.isOfWarp(value);
  }

  @Override
  default void settings(Page page, TextTable table) {
    double calibration = outcomes().factor();
    if (calibration != 1) {
      table.row("calibration", Figures.brief(calibration), "tuned on leave-one-out");
    }
    page.inJson(json -> json.put("calibration", calibration));
  }

  @Override
  default void suspects(Page page, Check own, int most, Optional<Table> training) {
    List<Suspect> suspects =
        most == 0 ? List.of() : suspectsAmong(own.scores()).stream().limit(most).toList();
    SuspectTable table = new SuspectTable("rrr", "label", "predicted (90 % interval)", "chance");
    for (Suspect each : suspects) {
      table.row(
          each.row(),
          (each.isCensored() ? "over " : "") + label(each),
          Figures.between(each.predicted(), each.low(), each.high()),
          each.probability() < 1e-6 ? "under 1e-6" : Figures.brief(each.probability(), 2));
    }
    table.add(
        page.inJson(json -> json.put("suspects", Json.of(suspects, each -> each.toJson(true)))),
        model(),
        training,
        "The chance is that of a value so far from the prediction, on either side. Among %s rows, the least is about %s even if no label is wrong, so look at those well below that."
            .formatted(
                own.scores().rows(), Figures.brief(1.0 / Math.max(1, own.scores().rows()), 1)));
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
  default Optional<String> guess(Answers answers) {
    Estimates said = (Estimates) answers;
    return Optional.of(Figures.between(said.predicted(0), said.low(0, 0.9), said.high(0, 0.9)))
        .filter(text -> model().selfAssessment().rows() > 1);
  }

  @Override
  default List<Relevance> sensitivity() {
    return Relevance.byShuffling(model());
  }

  @Override
  default String samplingError(Scores test) {
    return "";
  }
}
