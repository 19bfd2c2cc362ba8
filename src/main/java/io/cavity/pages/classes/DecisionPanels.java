package io.cavity.pages.classes;

import io.cavity.evaluation.Scored;
import io.cavity.evaluation.Threshold;
import io.cavity.io.Json;
import io.cavity.model.Classifier;
import io.cavity.model.Decision;
import io.cavity.numerics.Vectors;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The parts of a result that say what comes of acting on some predictions. */
final class DecisionPanels {
  private DecisionPanels() {}

  /** What matters most, in a sentence or two. {@code rows} says in words which rows they are. */
  static String headline(Scored scored, String rows) {
    String cost =
        scored.rule().hasCosts()
            ? "The mistakes cost %s; the cheapest single answer for all rows would cost %s. "
                .formatted(amount(scored.cost()), amount(blindCost(scored)))
            : "";
    return cost + misses(scored, rows);
  }

  /** The same without the cost. */
  static String misses(Scored scored, String rows) {
    int[][] counts = scored.confusion();
    if (scored.rule().positive().isEmpty()) {
      int worst = Vectors.argMax(Vectors.of(counts.length, k -> -scored.recall(k).orElse(2)));
      return "In the %s, the class missed most is %s: %s of its %s (%s)."
          .formatted(
              rows,
              scored.classes().get(worst),
              Arrays.stream(counts[worst]).sum() - counts[worst][worst],
              Figures.count(Arrays.stream(counts[worst]).sum(), "row"),
              Figures.percent(1 - scored.recall(worst).orElse(1)));
    }
    int k = scored.rule().positive().getAsInt();
    String name = scored.classes().get(k);
    int all = Arrays.stream(counts[k]).sum();
    int flagged = Arrays.stream(counts).mapToInt(row -> row[k]).sum();
    return "In the %s, the model misses %s of the %s of %s%s. Of the %s that it calls %s, %s %s not%s."
        .formatted(
            rows,
            all - counts[k][k],
            Figures.count(all, "row"),
            name,
            shortfall(scored.recall(k)),
            flagged,
            name,
            flagged - counts[k][k],
            flagged - counts[k][k] == 1 ? "is" : "are",
            shortfall(scored.precision(k)));
  }

  private static String shortfall(OptionalDouble share) {
    return share.isPresent() ? " (" + Figures.percent(1 - share.getAsDouble()) + ")" : "";
  }

  private static double blindCost(Scored scored) {
    double[] stakes =
        Vectors.of(
            scored.classes().size(),
            k -> scored.rule().cost(k) * scored.weight(row -> row.truth() == k));
    return Arrays.stream(stakes).sum() - Vectors.maxAbs(stakes);
  }

  static String amount(double cost) {
    return cost >= 1e4 ? Figures.fixed(cost, 0) : Figures.brief(cost);
  }

  /** How the predicted class is chosen, in a sentence. */
  static String rule(Decision.Rule rule, List<String> classes) {
    String costs =
        IntStream.range(0, classes.size())
            .mapToObj(k -> Figures.brief(rule.cost(k)) + " for " + classes.get(k))
            .collect(Collectors.joining(", "));
    String chosen =
        rule.threshold().isPresent()
            ? "%s is predicted from a probability of %s up."
                .formatted(
                    classes.get(rule.positive().orElseThrow()),
                    Figures.brief(rule.threshold().getAsDouble()))
            : rule.hasCosts()
                ? "The class of least expected cost is predicted."
                : "The most probable class is predicted.";
    return rule.hasCosts() ? "A missed row costs " + costs + ". " + chosen : chosen;
  }

  /** The decision, the precision of each class, and the table of thresholds. */
  static void add(Page page, Scored scored, String rows) {
    Grid byClass = new Grid();
    for (int k = 0; k < scored.classes().size(); k++) {
      byClass
          .row()
          .text("class", scored.classes().get(k))
          .percent("recall", scored.recall(k))
          .percent("precision", scored.precision(k));
    }
    page.heading("Decision (" + rows + ")")
        .note(
            rule(scored.rule(), scored.classes())
                + (scored.rule().hasCosts()
                    ? " The mistakes cost " + amount(scored.cost()) + "."
                    : ""))
        .table(byClass.table())
        .explain(
            "Recall is the share of a class that is found. Precision is the share of the rows put in a class that are of it.");
    scored
        .rule()
        .positive()
        .ifPresent(
            k ->
                page.heading("Thresholds for " + scored.classes().get(k) + " (" + rows + ")")
                    .table(thresholds(scored).table())
                    .explain(
                        "Each line is what would come of predicting this class from that probability up. Choose by what each mistake costs: the line that looks best here owes some of that to chance."));
  }

  private static Grid thresholds(Scored scored) {
    Grid grid = new Grid();
    double inUse = scored.rule().threshold().orElse(scored.classes().size() == 2 ? 0.5 : -1);
    for (Threshold line : Threshold.table(scored)) {
      Grid.Row row =
          grid.row()
              .brief("threshold", line.probability())
              .count("misses", line.misses())
              .count("false alarms", line.falseAlarms())
              .percent("recall", line.recall())
              .percent("precision", line.precision())
              .percent("error rate", line.errorRate());
      if (scored.rule().hasCosts()) {
        row.digits("cost", line.cost(), 6);
      }
      row.remark(line.probability() == inUse ? "in use" : "");
    }
    return grid;
  }

  /** Adds the same for scripts. */
  static Json.Fields addTo(Json.Fields json, Scored scored) {
    Json.Fields precision = Json.object();
    for (int k = 0; k < scored.classes().size(); k++) {
      String name = scored.classes().get(k);
      scored.precision(k).ifPresent(share -> precision.put(name, share));
    }
    json.put("precision", precision);
    if (scored.rule().hasCosts()) {
      json.put("cost", scored.cost());
    }
    return scored.rule().positive().isPresent()
        ? json.put("thresholds", thresholds(scored).json())
        : json;
  }

  /** Adds a model's decision, unless it is the usual one. */
  static Json.Fields addTo(Json.Fields json, Classifier model) {
    if (model.decision().isUsual()) {
      return json;
    }
    Decision.Rule rule = model.decision().among(model.classes());
    Json.Fields decision = Json.object();
    rule.positive().ifPresent(k -> decision.put("positive", model.classes().get(k)));
    rule.threshold().ifPresent(probability -> decision.put("threshold", probability));
    Json.Fields costs = Json.object();
    IntStream.range(0, model.classes().size())
        .forEach(k -> costs.put(model.classes().get(k), rule.cost(k)));
    return json.put("decision", rule.hasCosts() ? decision.put("costs", costs) : decision);
  }
}
