package io.cavity.model.number;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.inference.Inference;
import io.cavity.inference.Observations;
import io.cavity.inference.online.OnlineFields;
import io.cavity.io.Json;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.quantity.Gauge;
import io.cavity.likelihood.quantity.Link;
import io.cavity.likelihood.quantity.Poisson;
import io.cavity.likelihood.quantity.Quantity;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.cell.Words;
import io.cavity.targets.Examples;
import io.cavity.targets.Head;
import io.cavity.targets.RunningHead;
import io.cavity.targets.Scores;
import io.cavity.targets.Target;
import io.cavity.targets.Truth;
import java.io.Reader;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A label that is a measurement or a count. It has one field.
 *
 * @param takesOnlyCounts whether its likelihood gives any other value no chance
 */
public record NumberTarget(boolean takesOnlyCounts) implements Target {
  @Override
  public NumberTarget under(Encoding encoding) {
    return this;
  }

  @Override
  public void require(String source, Encoding encoding) {}

  @Override
  public Examples read(Table table, Encoding encoding, Encoder encoder) {
    double[] values = encoder.targets(table);
    int[] rows =
        IntStream.range(0, values.length).filter(row -> !Double.isNaN(values[row])).toArray();
    for (int row : rows) {
      if (takesOnlyCounts && !Poisson.isCount(values[row])) {
        throw encoder.labelFault(
            table,
            row,
            "is not a count, and {link poisson} takes only whole numbers from 0. Correct it, or use {link interval}.");
      }
    }
    return Examples.of(table, encoding, encoder, rows, row -> exactly(values[row]));
  }

  private static Truth exactly(double value) {
    return new Truth(value + 0.0, value + 0.0); // which makes −0 equal to 0
  }

  @Override
  public int[] strata(Table table, Encoder encoder) {
    return encoder.labels(table);
  }

  @Override
  public UnaryOperator<Truth> relabelling(Encoding grown) {
    return label -> label;
  }

  @Override
  public List<String> fields() {
    return List.of("value");
  }

  @Override
  public Observations observations(Examples examples) {
    return Quantities.observations(examples);
  }

  @Override
  public ObservationModel likelihood(Wishes wishes) {
    ObservationModel likelihood =
        wishes
            .given()
            .orElseGet(
                () ->
                    wishes
                        .link()
                        .orElse(Link.INTERVAL)
                        .blank(wishes.isScaled(), wishes.tunesNoise()));
    if (!(likelihood instanceof Quantity)) {
      throw wishes.refusal("a number");
    }
    return likelihood;
  }

  @Override
  public String noun() {
    return "value";
  }

  @Override
  public String describe() {
    return "a number to predict";
  }

  @Override
  public NumberHead head(Inference.Result fit, Observations rows, List<Notice> notices) {
    Quantity likelihood = (Quantity) fit.posterior().process().likelihood();
    Gauge gauge = likelihood.gauge();
    if (gauge.wild() > 0) {
      String text =
          "The labels are between %s and %s, but for {# row} far outside. Such a label counts only as past the others. Check it among the suspects; if it is right, {link gaussian} takes it as it is.";
      notices.add(
          Notice.of(
                  Code.WILD_CELL,
                  text,
                  Words.rounded(gauge.least(), 6),
                  Words.rounded(gauge.most(), 6))
              .counting(gauge.wild()));
    }
    return new NumberHead(new Widened(likelihood, 1), Guess.of(likelihood, rows.outcomes(0)));
  }

  @Override
  public RunningHead running(Head head, Scores totals, OnlineFields fields) {
    return new RunningNumbers((NumberHead) head, (Errors) totals, fields);
  }

  @Override
  public void write(Json.Fields model) {}

  @Override
  public void write(Truth label, Json.Fields row) {
    row.put("value", label.low());
  }

  @Override
  public Truth readLabel(Json row) {
    return exactly(row.get("value").number());
  }

  /** Finds a number in a model file. */
  public static final class Reading implements Reader {
    @Override
    public Quantity likelihood(String name, Json model, Encoding encoding) {
      return Quantities.read(model, new Json.Text(name).constant(Link.values())::blank);
    }

    @Override
    public Saved read(Json model, Encoding encoding, ObservationModel likelihood) {
      Quantity quantity = (Quantity) likelihood;
      Widened widened = Widened.read(quantity, model);
      return new Saved(
          new NumberTarget(quantity instanceof Poisson),
          new NumberHead(widened, Guess.fromJson(quantity, model.get("guess"))));
    }
  }
}
