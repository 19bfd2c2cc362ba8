package io.cavity.model.time;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.inference.Inference;
import io.cavity.inference.Observations;
import io.cavity.inference.online.OnlineFields;
import io.cavity.io.Json;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.noise.Outliers;
import io.cavity.likelihood.quantity.Gauge;
import io.cavity.likelihood.quantity.Intervals;
import io.cavity.likelihood.quantity.Link;
import io.cavity.likelihood.quantity.Quantity;
import io.cavity.likelihood.quantity.Warping;
import io.cavity.model.number.Quantities;
import io.cavity.model.number.Widened;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.Times;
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

/** A label that is the time until an event, which a censored row has only outlasted. */
public record TimeTarget() implements Target {
  @Override
  public TimeTarget under(Encoding encoding) {
    return this;
  }

  @Override
  public void require(String source, Encoding encoding) {}

  @Override
  public Examples read(Table table, Encoding encoding, Encoder encoder) {
    double[] times = encoder.targets(table);
    int[] rows =
        IntStream.range(0, times.length).filter(row -> !Double.isNaN(times[row])).toArray();
    return Examples.of(
        table,
        encoding,
        encoder,
        rows,
        row -> truth(Math.abs(times[row]), !Times.isCensored(times[row])));
  }

  private static Truth truth(double time, boolean isEvent) {
    return new Truth(time, isEvent ? time : Double.POSITIVE_INFINITY);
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
    return List.of("time");
  }

  @Override
  public Observations observations(Examples examples) {
    return Quantities.observations(examples, TimeScores.strata(examples));
  }

  @Override
  public ObservationModel likelihood(Wishes wishes) {
    ObservationModel likelihood = wishes.given().orElseGet(() -> blank(true, wishes.tunesNoise()));
    if (!(likelihood instanceof Quantity) || wishes.link().orElse(Link.INTERVAL) != Link.INTERVAL) {
      throw wishes.refusal("a time");
    }
    return likelihood;
  }

  private static Quantity blank(boolean isScaled, boolean mayVary) {
    return new Intervals.Design(
            Link.INTERVAL.toString(), Warping.TIME, new Outliers(0), isScaled, false)
        .blank();
  }

  @Override
  public String noun() {
    return "time";
  }

  @Override
  public String describe() {
    return "a time to predict";
  }

  @Override
  public TimeHead head(Inference.Result fit, Observations rows, List<Notice> notices) {
    Quantity likelihood = (Quantity) fit.posterior().process().likelihood();
    Gauge gauge = likelihood.gauge();
    if (gauge.wild() > 0) {
      String text =
          "The times end at %s, but for {# row} far later. Such a row counts only as having outlasted the others. Check it among the suspects.";
      notices.add(
          Notice.of(Code.WILD_CELL, text, Words.rounded(gauge.most(), 6)).counting(gauge.wild()));
    }
    return new TimeHead(new Widened(likelihood, 1), Followed.of(gauge, rows.outcomes(0)));
  }

  @Override
  public RunningHead running(Head head, Scores totals, OnlineFields fields) {
    return new RunningTimes((TimeHead) head, (TimeScores) totals, fields);
  }

  @Override
  public void write(Json.Fields model) {}

  @Override
  public void write(Truth label, Json.Fields row) {
    row.put("time", label.low()).put("event", label.low() == label.high());
  }

  @Override
  public Truth readLabel(Json row) {
    double time = row.get("time").number();
    Json.Malformed.unless(time >= 0, "a time is negative");
    return truth(time, row.get("event").flag());
  }

  /** Finds a time in a model file. */
  public static final class Reading implements Reader {
    @Override
    public Quantity likelihood(String name, Json model, Encoding encoding) {
      return Quantities.read(model, TimeTarget::blank);
    }

    @Override
    public Saved read(Json model, Encoding encoding, ObservationModel likelihood) {
      Widened widened = Widened.read((Quantity) likelihood, model);
      return new Saved(
          new TimeTarget(), new TimeHead(widened, Followed.fromJson(model.get("cohort"))));
    }
  }
}
