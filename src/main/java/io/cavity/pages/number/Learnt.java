package io.cavity.pages.number;

import static io.cavity.report.Figures.brief;

import io.cavity.fit.Model;
import io.cavity.inference.noise.NoiseField;
import io.cavity.io.Json;
import io.cavity.likelihood.quantity.Gauge;
import io.cavity.likelihood.quantity.Intervals;
import io.cavity.likelihood.quantity.Quantity;
import io.cavity.likelihood.quantity.Warp;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.tuning.Hyperparameter;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** What a model has learnt of its label and its noise, in words. */
public final class Learnt {
  /** A warp that changes the size of errors by less than this factor is nothing to a reader. */
  private static final double LEAST_BEND = 1.2;

  /** With this share of Laplace noise, the tails are clearly heavier than a Gaussian's. */
  private static final double HEAVY = 0.4;

  private final Model model;
  private final Quantity likelihood;
  private final Gauge gauge;

  public Learnt(Model model) {
    this.model = model;
    likelihood = (Quantity) model.hyperparameters().observationModel();
    gauge = likelihood.gauge();
  }

  /** Whether this is one of the raw values of a warp, which only the JSON lists. */
  public static boolean isOfWarp(Hyperparameter h) {
    return h.owner() == Hyperparameter.Owner.LIKELIHOOD && h.name().startsWith("warp_");
  }

  public void add(Page page) {
    TextTable table = new TextTable("ll");
    warp().ifPresent(warp -> table.row("warp", inWords(warp)));
    if (gauge.step() > 0) {
      table.row("rounding", "the values come in steps of " + brief(gauge.step()));
    }
    if (gauge.hasFloor()) {
      table.row("floor", "many values are %s, and none is predicted lower".formatted(least()));
    }
    if (gauge.hasCeiling()) {
      table.row("ceiling", "many values are %s, and none is predicted higher".formatted(most()));
    }
    for (Hyperparameter h : model.hyperparameters().all()) {
      if (h.name().equals("outliers") && h.value() > 0) {
        table.row(
            "outliers",
            h.value() < HEAVY
                ? "few: the noise is close to Gaussian"
                : "the noise has heavy tails, so a wild value moves the model little");
      }
    }
    table.row("noise", model.noiseField().map(this::inWords).orElseGet(this::evenNoise));
    Json.Fields facts = Json.object().put("noise_field", model.noiseField().isPresent());
    if (gauge.step() > 0) {
      facts.put("step", gauge.step());
    }
    if (gauge.hasFloor()) {
      facts.put("floor", gauge.least());
    }
    if (gauge.hasCeiling()) {
      facts.put("ceiling", gauge.most());
    }
    page.heading("What was learnt of " + model.encoding().labelColumn())
        .table(table)
        .inJson(json -> json.putAll(facts));
  }

  private String least() {
    return Figures.exact(gauge.least());
  }

  private String most() {
    return Figures.exact(gauge.most());
  }

  /** Empty if the link has none. */
  private Optional<Warp> warp() {
    return likelihood instanceof Intervals intervals
            && model.hyperparameters().all().stream().anyMatch(Learnt::isOfWarp)
        ? Optional.of(intervals.warp())
        : Optional.empty();
  }

  /** An error on the field's scale is larger in the label's units where the warp is flatter. */
  private String inWords(Warp warp) {
    double[] body = gauge.body();
    double median = body[body.length / 2];
    double[] ends = {body[1], body[body.length - 2]};
    double width = ends[1] - ends[0];
    String places =
        DoubleStream.of(ends)
            .filter(
                y -> Math.abs(Math.log(warp.slope(median) / warp.slope(y))) > Math.log(LEAST_BEND))
            .mapToObj(
                y ->
                    "%s times as large near %s"
                        .formatted(brief(warp.slope(median) / warp.slope(y), 2), place(y, width)))
            .collect(Collectors.joining(" and "));
    return places.isEmpty()
        ? "hardly any: errors are alike for low and high values"
        : "errors are %s as near %s"
            .formatted(
                places.replaceFirst("(and \\S+ times) as large", "$1"), place(median, width));
  }

  private static String place(double value, double width) {
    return Figures.within(value, Math.min(Math.abs(value), width) / 30);
  }

  private String inWords(NoiseField field) {
    double[] factors = field.factors(model.posterior().process().algebra(), field.rows());
    Arrays.sort(factors);
    int tenth = factors.length / 10;
    double ratio = Math.sqrt(factors[factors.length - 1 - tenth] / factors[tenth]);
    return "depends on the inputs: noisy rows have %s times that of quiet ones"
        .formatted(brief(ratio, 2));
  }

  private String evenNoise() {
    return model.origin().method().streams() && likelihood.hasNoiseField()
        ? "the same at every row, because a noise field cannot be learnt online"
        : "does not depend on the inputs";
  }
}
