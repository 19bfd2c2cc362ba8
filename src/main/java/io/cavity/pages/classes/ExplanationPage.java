package io.cavity.pages.classes;

import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.explain.Explanation;
import io.cavity.io.Json;
import io.cavity.report.Chart;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What {@code explain} shows for rows. */
final class ExplanationPage {
  /**
   * So many of a row's columns are listed, and more while the rest add up to more than the largest.
   */
  private static final int USUAL_COLUMNS = 8;

  private static final int MOST_BARS = 15;

  /** Of the rows, so many get a chart. */
  private static final int MOST_CHARTS = 20;

  private ExplanationPage() {}

  static Page of(
      List<Explanation> explanations, Table table, Optional<String> id, List<Notice> notices) {
    Optional<String> idColumn = id.map(table::column);
    Page page =
        new Page("Reasons for the rows of " + Place.fileName(table.source()))
            .warn(notices)
            .explain(
                "Each row starts from the mean log odds of the training rows. Every column then adds its share, its Shapley value, and the sum is the row's own log odds. A share compares the row's value with the whole mix of values in training, so even the commonest one can count. Adding 0.7 doubles the odds. These are the model's reasons, which need not be causes.");
    List<Json> rows = new ArrayList<>();
    for (Explanation each : explanations) {
      Optional<String> name = idColumn.map(column -> table.text(each.row(), column));
      page.heading(
              "Row %s%s: predicted %s"
                  .formatted(
                      each.row() + 1,
                      name.map(text -> " (" + text + ")").orElse(""),
                      each.predicted()))
          .note(each.sentence());
      List<Explanation.Contribution> ranked =
          each.contributions().stream()
              .sorted(Comparator.comparingDouble(part -> -Math.abs(part.logOdds())))
              .toList();
      int listed = listed(ranked);
      List<Explanation.Contribution> top = ranked.subList(0, Math.min(MOST_BARS, listed));
      page.table(table(each, ranked, listed));
      if (rows.size() < MOST_CHARTS) {
        page.chart(
            Chart.bars(
                "What each column adds",
                "column",
                top.stream().map(Explanation.Contribution::column).toList(),
                "log odds of " + each.className(),
                Chart.column(top, Explanation.Contribution::logOdds)));
      }
      rows.add(json(each, name));
    }
    return page.inJson(json -> json.put("rows", new Json.Items(rows)));
  }

  private static int listed(List<Explanation.Contribution> ranked) {
    int count = USUAL_COLUMNS;
    while (count < ranked.size()
        && Math.abs(rest(ranked, count)) > Math.abs(ranked.get(0).logOdds())) {
      count++;
    }
    return ranked.size() <= count + 1 ? ranked.size() : count;
  }

  private static double rest(List<Explanation.Contribution> ranked, int listed) {
    return ranked.stream().skip(listed).mapToDouble(Explanation.Contribution::logOdds).sum();
  }

  private static TextTable table(
      Explanation each, List<Explanation.Contribution> ranked, int listed) {
    TextTable table =
        new TextTable("lrrl")
            .header(List.of("", "value", "log odds", "in training"))
            .row("mean of all rows", "", Figures.fixed(each.base(), 2), "");
    ranked.stream()
        .limit(listed)
        .forEach(
            part ->
                table.row(part.column(), part.value(), signed(part.logOdds()), part.standing()));
    if (listed < ranked.size()) {
      table.row(
          "sum of %s smaller ones".formatted(ranked.size() - listed),
          "",
          signed(rest(ranked, listed)),
          "");
    }
    return table.row("this row", "", Figures.fixed(each.logOdds(), 2), "");
  }

  private static String signed(double value) {
    String text = Figures.fixed(value, 2);
    return text.startsWith("-") ? text : "+" + text;
  }

  private static Json json(Explanation each, Optional<String> id) {
    Json.Fields contributions = Json.object();
    Json.Fields values = Json.object();
    each.contributions().forEach(part -> contributions.put(part.column(), part.logOdds()));
    each.contributions().forEach(part -> values.put(part.column(), part.value()));
    Json.Fields json = Json.object().put("row", each.row() + 1);
    id.ifPresent(text -> json.put("id", text));
    return json.put("class", each.className())
        .put("predicted", each.predicted())
        .put("probability", each.probability())
        .put("log_odds", each.logOdds())
        .put("base", each.base())
        .put("rate", each.rate())
        .put("contributions", contributions)
        .put("values", values)
        .put("sentence", each.sentence());
  }
}
