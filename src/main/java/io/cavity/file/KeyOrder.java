package io.cavity.file;

import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.kernel.StatefulKernel;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Puts a copy of a model's keys in the order over which its checksum was taken. */
final class KeyOrder {
  /**
   * The order in which versions 1 to 3 wrote an object's keys, by the key that it stands under.
   * Classes' names were sorted. Saved files depend on this table, so it never changes.
   */
  private static final Map<String, String> WRITTEN =
      Map.ofEntries(
          Map.entry(
              "model",
              "origin options encoding dialect kernel calibration class_priors class_weight decision"
                  + " monte_carlo fields rows basis errors calibration_curvature tally latest profile"),
          Map.entry(
              "origin",
              "source cavity method tune tuning_fits tolerance max_iterations seed backend notices warnings"),
          Map.entry("notices", "code wording place count"),
          Map.entry("options", "tolerance max-iterations seed samples"),
          Map.entry(
              "encoding",
              "columns label id exact_values classes exact_labels missing features left_out"),
          Map.entry(
              "features",
              "column type zero one boolean mean median deviation standardised marks_missing unit order"
                  + " levels counts added exact pooled"),
          Map.entry("left_out", "column reason"),
          Map.entry("dialect", "delimiter decimal charset lacks_header"),
          Map.entry("kernel", "formula states link hyperparameters probes degrees"),
          Map.entry("states", "views spreads whitening"),
          Map.entry("views", "knots ranks anchor median reach gain"),
          Map.entry("hyperparameters", "kind name term column value status"),
          Map.entry("decision", "costs positive threshold"),
          Map.entry("monte_carlo", "log_evidence error"),
          Map.entry(
              "fields",
              "log_evidence errors weights precisions loo_means loo_variances group_means"
                  + " group_variances mean covariance"),
          Map.entry("rows", "row place id class inputs weight group"),
          Map.entry("basis", "capacity rows root redundancies bar"),
          Map.entry("tally", "loss milestones rows missed correct suspects weight correct_weight"),
          Map.entry("suspects", "row place id label probability predicted"),
          Map.entry("profile", "rows units lows highs sample groups"));

  private KeyOrder() {}

  static Json sorted(Json model) {
    return ordered(model, "model", name -> List.of());
  }

  static Json beforeVersion4(Json model) {
    Json ordered =
        ordered(model, "model", name -> List.of(WRITTEN.getOrDefault(name, "").split(" ")));
    Json.Fields kernel = ordered.get("kernel").fields();
    if (kernel.find("states").isPresent()) {
      kernel.put("states", asPlugInsWrite(kernel));
    } else {
      List<String> firstRelease = List.of("formula", "degrees", "hyperparameters");
      ordered.fields().put("kernel", ordered(kernel, firstRelease, kernel::get));
    }
    return ordered;
  }

  /** Only a plug-in knows the order of its state's keys. */
  private static Json asPlugInsWrite(Json kernel) {
    List<Json> states = kernel.get("states").items();
    try {
      List<Kernel> terms = KernelFormula.parse(kernel.get("formula").text()).kernels();
      return Json.of(
          IntStream.range(0, states.size()).boxed().toList(),
          i ->
              terms.get(i) instanceof StatefulKernel term
                      && !Kernels.builtInNames().contains(term.name())
                      && term.restored(states.get(i)) instanceof StatefulKernel restored
                  ? like(restored.state(), states.get(i))
                  : states.get(i));
    } catch (RuntimeException absentOrDamaged) {
      return kernel.get("states");
    }
  }

  /** The pattern if it holds the same values, whatever their order. */
  private static Json like(Json pattern, Json json) {
    return JsonText.of(sorted(pattern)).equals(JsonText.of(sorted(json))) ? pattern : json;
  }

  private static Json ordered(Json json, String name, Function<String, List<String>> orders) {
    if (json instanceof Json.Fields fields) {
      return ordered(fields, orders.apply(name), key -> ordered(fields.get(key), key, orders));
    }
    return json instanceof Json.Items items
        ? Json.of(items.values(), item -> ordered(item, name, orders))
        : json;
  }

  /** Keys that the order lacks are sorted. */
  private static Json ordered(
      Json.Fields fields, List<String> order, Function<String, Json> value) {
    Json.Fields ordered = Json.object();
    fields.keys().stream()
        .sorted(Comparator.<String>comparingInt(order::indexOf).thenComparing(key -> key))
        .forEach(key -> ordered.put(key, value.apply(key)));
    return ordered;
  }
}
