package io.cavity.pages;

import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.explain.Explanation;
import io.cavity.io.Json;
import io.cavity.report.Chart;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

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
    Page page = new Page("Reasons for the rows of " + Place.fileName(table.source())).warn(notices);
    for (Explanation first : explanations.stream().limit(1).toList()) {
      page.explain(
          "Each row starts from the mean %1$s of the training rows. Every column then adds its share, its Shapley value, and the sum is the row's own %1$s. A share compares the row's value with the whole mix of values in training, so even the commonest one can count.%2$s These are the model's reasons, which need not be causes."
              .formatted(first.claim().unit(), first.claim().hint()));
    }
    List<Json> rows = new ArrayList<>();
    for (Explanation each : explanations) {
      Optional<String> name = idColumn.map(column -> table.text(each.row(), column));
      page.heading(
              "Row %s%s: predicted %s"
                  .formatted(
                      each.row() + 1,
                      name.map(text -> " (" + text + ")").orElse(""),
                      each.claim().predicted()))
          .note(each.sentence());
      List<Explanation.Contribution> ranked =
          each.contributions().stream()
              .sorted(Comparator.comparingDouble(part -> -Math.abs(part.amount())))
              .toList();
      int listed = listed(ranked);
      List<Explanation.Contribution> top = ranked.subList(0, Math.min(MOST_BARS, listed));
      page.table(table(each, ranked, listed));
      ranked.stream()
          .filter(part -> !part.words().isEmpty())
          .forEach(part -> page.note(inWords(each, part)));
      if (rows.size() < MOST_CHARTS) {
        page.chart(
            Chart.bars(
                "What each column adds",
                "column",
                top.stream().map(Explanation.Contribution::column).toList(),
                each.claim().score(),
                Chart.column(top, Explanation.Contribution::amount)));
      }
      rows.add(json(each, name));
    }
    return page.inJson(json -> json.put("rows", new Json.Items(rows)));
  }

  private static int listed(List<Explanation.Contribution> ranked) {
    int count = USUAL_COLUMNS;
    while (count < ranked.size()
        && Math.abs(rest(ranked, count)) > Math.abs(ranked.get(0).amount())) {
      count++;
    }
    return ranked.size() <= count + 1 ? ranked.size() : count;
  }

  private static double rest(List<Explanation.Contribution> ranked, int listed) {
    return ranked.stream().skip(listed).mapToDouble(Explanation.Contribution::amount).sum();
  }

  private static TextTable table(
      Explanation each, List<Explanation.Contribution> ranked, int listed) {
    TextTable table =
        new TextTable("lrrl")
            .header(List.of("", "value", each.claim().unit(), "in training"))
            .row("mean of all rows", "", each.claim().spell(each.base()), "");
    ranked.stream()
        .limit(listed)
        .forEach(
            part ->
                table.row(
                    part.column(),
                    part.words().isEmpty() ? part.value() : Place.shorten(part.value()),
                    signed(each, part.amount()),
                    part.standing()));
    if (listed < ranked.size()) {
      table.row(
          "sum of %s smaller ones".formatted(ranked.size() - listed),
          "",
          signed(each, rest(ranked, listed)),
          "");
    }
    return table.row("this row", "", each.claim().spell(each.score()), "");
  }

  private static String inWords(Explanation each, Explanation.Contribution text) {
    return text.words().stream()
        .map(word -> word.text() + " " + signed(each, word.amount()))
        .collect(Collectors.joining(", ", "What single words of " + text.column() + " add: ", "."));
  }

  private static String signed(Explanation each, double value) {
    String text = each.claim().spell(value);
    return text.startsWith("-") ? text : "+" + text;
  }

  private static Json json(Explanation each, Optional<String> id) {
    Json.Fields contributions = Json.object();
    Json.Fields values = Json.object();
    each.contributions().forEach(part -> contributions.put(part.column(), part.amount()));
    each.contributions().forEach(part -> values.put(part.column(), part.value()));
    Json.Fields words = Json.object();
    each.contributions().stream()
        .filter(part -> !part.words().isEmpty())
        .forEach(
            part ->
                words.put(
                    part.column(),
                    Json.of(
                        part.words(),
                        word ->
                            Json.object().put("word", word.text()).put("amount", word.amount()))));
    Json.Fields json = Json.object().put("row", each.row() + 1);
    id.ifPresent(text -> json.put("id", text));
    return json.putAll(each.claim().json())
        .put("base", each.base())
        .put("contributions", contributions)
        .put("values", values)
        .put("words", words)
        .put("sentence", each.sentence());
  }
}
