package io.cavity.pages;

import static io.cavity.report.Figures.brief;
import static io.cavity.report.Figures.count;

import io.cavity.fit.Model;
import io.cavity.fit.Origin;
import io.cavity.io.Json;
import io.cavity.kernel.ForestTerm;
import io.cavity.kernel.Kernel;
import io.cavity.pages.panel.Panels;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameters;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A model's hyperparameters, and how each came about. */
final class SettingsPanel {
  private SettingsPanel() {}

  static void add(Page page, Model model, Panels target) {
    Hyperparameters settings = model.hyperparameters();
    Origin origin = model.origin();
    TextTable table = new TextTable("lrl");
    for (Hyperparameter h : settings.all()) {
      String status =
          (h.status().isAtBound() ? "tuned, " : "") + h.status().toString().replace('_', ' ');
      if (h.owner() != Hyperparameter.Owner.DETAIL && target.lists(h)) {
        table.row(settings.nameOf(h), brief(h.value()), status);
      }
    }
    IntStream.range(0, settings.kernel().kernels().size())
        .boxed()
        .flatMap(term -> settings.kernel().constants(term).entrySet().stream())
        .distinct()
        .forEach(
            fixed -> table.row(fixed.getKey().replace('_', ' '), brief(fixed.getValue()), "fixed"));
    target.settings(page, table);
    boolean isBorrowed = model.tunedBy().filter(by -> by != origin.method()).isPresent();
    String chosen =
        " (chosen by %s%s in %s)"
            .formatted(
                isBorrowed ? "TAP's " : "", origin.criterion(), count(origin.tuningFits(), "fit"));
    Json tuning =
        Json.object()
            .put("criterion", origin.criterion().toString())
            .put("fits", origin.tuningFits())
            .put("status", byName(settings, h -> new Json.Text(h.status().toString()), false));
    page.heading("Settings" + (origin.tuningFits() == 0 ? "" : chosen))
        .table(table)
        .explain(
            "The length scale is how far apart two rows can be and still inform each other. The variance is how far the model's score may differ between rows, and the bias how far it may shift for them all. Noise, and any flip or outliers, say how unreliable it takes the labels to be.")
        .inJson(json -> json.put("hyperparameters", values(settings)).put("tuning", tuning));
  }

  static Json.Fields values(Hyperparameters settings) {
    return byName(settings, h -> new Json.Numeral(h.value()), true);
  }

  /** The first term's numbers stand at the top, and a sum or product adds all of them as terms. */
  private static Json.Fields byName(
      Hyperparameters settings, Function<Hyperparameter, Json> cell, boolean withState) {
    Json.Fields json = term(Json.object(), settings, 0, cell, withState);
    add(json, settings, h -> !h.owner().isTerm(), cell);
    List<Kernel> kernels = settings.kernel().kernels();
    if (kernels.size() > 1) {
      Function<Integer, Json> named =
          t ->
              term(
                  Json.object().put("kernel", kernels.get(t).name()), settings, t, cell, withState);
      json.put("terms", Json.of(IntStream.range(0, kernels.size()).boxed().toList(), named));
    }
    return json;
  }

  private static Json.Fields term(
      Json.Fields json,
      Hyperparameters settings,
      int term,
      Function<Hyperparameter, Json> cell,
      boolean withState) {
    Predicate<Hyperparameter> isShown =
        h ->
            h.owner() != Hyperparameter.Owner.DETAIL
                || (withState && h.name().equals(ForestTerm.COLUMN_WEIGHT));
    add(json, settings, isShown.and(h -> h.owner().isTerm() && h.term() == term), cell);
    if (withState) {
      settings.kernel().constants(term).forEach(json::put);
    }
    return json;
  }

  /** One with a value for each column becomes an object. */
  private static void add(
      Json.Fields json,
      Hyperparameters settings,
      Predicate<Hyperparameter> wanted,
      Function<Hyperparameter, Json> cell) {
    for (Hyperparameter h : settings.all().stream().filter(wanted).toList()) {
      Json.Fields byColumn = json.find(h.name()).orElseGet(Json::object).fields();
      json.put(
          h.name(),
          h.column()
              .<Json>map(column -> byColumn.put(column, cell.apply(h)))
              .orElse(cell.apply(h)));
    }
  }
}
