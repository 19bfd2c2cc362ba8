package io.cavity.pages.number;

import static io.cavity.report.Figures.brief;

import io.cavity.fit.Model;
import io.cavity.inference.noise.NoiseField;
import io.cavity.io.Json;
import io.cavity.likelihood.quantity.Gauge;
import io.cavity.likelihood.quantity.Intervals;
import io.cavity.likelihood.quantity.Poisson;
import io.cavity.likelihood.quantity.Quantity;
import io.cavity.likelihood.quantity.Warp;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.tuning.Hyperparameter;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** What a model has learnt of its label and its noise, in words. */
public final class Learnt {
  /** A warp that changes the size of errors by less than this factor is nothing to a reader. */
  private static final double LEAST_BEND = 1.2;

  /** With this share of Laplace noise, the tails are clearly heavier than a Gaussian's. */
  private static final double HEAVY = 0.7;

  private static final int STEPS = 200;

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
    if (gauge.spike().share() > 0) {
      table.row(
          "spike",
          "many values are exactly %s, which has a probability of its own"
              .formatted(brief(gauge.spike().value())));
    }
    for (Hyperparameter h : model.hyperparameters().all()) {
      if (h.name().equals("outliers") && h.value() > 0) {
        table.row(
            "outliers",
            h.value() < HEAVY
                ? "few: the noise is not far from Gaussian"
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

  /** Adds nothing if the link has no warp. */
  public void chart(Page page) {
    warp()
        .filter(warp -> gauge.least() < gauge.most())
        .ifPresent(
            warp ->
                page.heading("The warp")
                    .explain(
                        "The model works on a warped scale, on which its noise is the same for low and high values. Where this line is steep, small differences matter and intervals are narrow. The dashed line would be no warp.")
                    .chart(chart(warp)));
  }

  private Chart chart(Warp warp) {
    Window window = Window.around(gauge.body(), new double[] {gauge.least(), gauge.most()});
    double[] values =
        Vectors.of(
            STEPS + 1,
            i ->
                window.isWide()
                    ? window.low() * Math.pow(window.high() / window.low(), (double) i / STEPS)
                    : window.low() + (window.high() - window.low()) * i / STEPS);
    double[] warped = Arrays.stream(values).map(warp::at).toArray();
    double rate = (warped[STEPS] - warped[0]) / (values[STEPS] - values[0]);
    return new Chart(
            "The learnt warp",
            window.axis(model.encoding().labelColumn()),
            Chart.Axis.linear("the model's scale"))
        .add(
            "no warp",
            Chart.Style.GUIDE,
            0,
            values,
            Vectors.of(STEPS + 1, i -> warped[0] + rate * (values[i] - values[0])))
        .add("learnt", Chart.Style.LINE, 0, values, warped);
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
    double low = body[1];
    double high = body[body.length - 2];
    DoubleUnaryOperator size = y -> warp.slope(median) / warp.slope(y);
    return DoubleStream.of(low, high)
            .map(size)
            .allMatch(times -> Math.max(times, 1 / times) < LEAST_BEND)
        ? "hardly any: errors are alike for low and high values"
        : DoubleStream.of(low, median, high)
            .distinct()
            .mapToObj(y -> brief(size.applyAsDouble(y), 2) + "× near " + place(y, high - low))
            .collect(Collectors.joining(", ", "errors vary with the value: ", ""));
  }

  private String place(double value, double width) {
    return Figures.within(value, Math.max(gauge.step(), Math.min(Math.abs(value), width) / 30));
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
    if (likelihood instanceof Poisson) {
      return "a count's own: its variance is its rate";
    }
    if (!likelihood.hasNoiseField()) {
      return "taken to be the same at every row";
    }
    return model.origin().method().streams()
        ? "the same at every row, because a noise field cannot be learnt online"
        : "does not depend on the inputs";
  }
}
