package io.cavity.model.number;

import io.cavity.inference.Observations;
import io.cavity.io.Json;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.OutcomeTable;
import io.cavity.likelihood.quantity.Gauge;
import io.cavity.likelihood.quantity.Quantity;
import io.cavity.likelihood.quantity.Spike;
import io.cavity.table.encoding.Numbers;
import io.cavity.targets.Examples;
import io.cavity.targets.Truth;
import java.util.List;
import java.util.stream.IntStream;

/** What numbers and times have in common on the way into a fit, and in a model file. */
public final class Quantities {
  /** Makes a likelihood that has seen no outcome. */
  public interface Blank {
    Quantity of(boolean isScaled, boolean hasNoiseField);
  }

  private Quantities() {}

  /** Each row is a level of its own. */
  public static Observations observations(Examples examples) {
    double[] values = examples.labels().stream().mapToDouble(Truth::low).toArray();
    return observations(examples, Numbers.fifths(values));
  }

  public static Observations observations(Examples examples, int[] strata) {
    List<Truth> labels = examples.labels();
    return new Observations(
        examples.inputs(),
        IntStream.range(0, labels.size()).toArray(),
        new OutcomeTable(List.of(row -> outcome(labels.get(row))), strata),
        examples.weights(),
        examples.groupNumbers());
  }

  public static Outcome outcome(Truth label) {
    return new Outcome(label.low(), label.high(), 1);
  }

  public static void write(Quantity likelihood, Json.Fields model) {
    Gauge gauge = likelihood.gauge();
    model.put(
        "gauge",
        Json.object()
            .put("scaled", likelihood.isScaled())
            .put("noise_may_vary", likelihood.hasNoiseField())
            .put("weight", gauge.weight())
            .put("least", gauge.least())
            .put("most", gauge.most())
            .put("mean", gauge.mean())
            .put("deviation", gauge.deviation())
            .put("body", gauge.body())
            .put("gap", gauge.gap())
            .put("wild", gauge.wild())
            .put("spike", new double[] {gauge.spike().value(), gauge.spike().share()})
            .put("step", gauge.step())
            .put("floor", gauge.hasFloor())
            .put("ceiling", gauge.hasCeiling())
            .put("ended", gauge.ended()));
  }

  public static Quantity read(Json model, Blank blank) {
    Json json = model.get("gauge");
    double[] spike = json.list("spike", 2).numbers();
    Gauge gauge =
        new Gauge(
            json.get("weight").number(),
            json.get("least").number(),
            json.get("most").number(),
            json.get("mean").number(),
            json.get("deviation").number(),
            json.list("body", Gauge.NONE.body().length).numbers(),
            json.get("gap").number(),
            json.get("step").number(),
            json.get("floor").flag(),
            json.get("ceiling").flag(),
            json.get("ended").number(),
            json.get("wild").integer(),
            new Spike(spike[0], spike[1]));
    return blank.of(json.get("scaled").flag(), json.get("noise_may_vary").flag()).with(gauge);
  }
}
