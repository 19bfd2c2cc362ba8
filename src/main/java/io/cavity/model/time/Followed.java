package io.cavity.model.time;

import io.cavity.io.Json;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.quantity.Gauge;
import io.cavity.likelihood.quantity.KaplanMeier;
import io.cavity.likelihood.quantity.Sample;
import io.cavity.numerics.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What the training times show without any input: when to judge a prediction, how to make up for
 * censoring, and a guess to beat.
 *
 * @param horizons the quartiles of the events' times, but no sooner than the least positive time
 * @param survival Kaplan–Meier's, at the horizons
 * @param followed the chance of not being censored, up to the last horizon
 * @param edges between spans of time that have about as many events each
 * @param hazards the rate of events in each span. They smooth Kaplan–Meier, which has no density.
 */
public record Followed(
    double[] horizons, double[] survival, KaplanMeier followed, double[] edges, double[] hazards)
    implements Serializable {
  private static final int HORIZONS = 3;
  private static final int MOST_SPANS = 20;

  /** The curve of censoring is whole up to a thousand rows, and no longer for more. */
  private static final double ERROR = 0.999e-3;

  static Followed of(Gauge gauge, List<Outcome> outcomes) {
    List<Outcome> events = outcomes.stream().filter(y -> y.side() == 0).toList();
    Sample times = new Sample(events.isEmpty() ? List.of(Outcome.at(gauge.most())) : events);
    double[] horizons =
        Vectors.of(
            HORIZONS, k -> Math.max(gauge.least(), times.between((k + 1.0) / (HORIZONS + 1))));
    int spans = (int) Vectors.clamp(Math.sqrt(events.size()), 1, MOST_SPANS);
    double[] edges =
        IntStream.range(1, spans)
            .mapToDouble(k -> times.quantile((double) k / spans))
            .filter(edge -> edge > 0 && edge < times.quantile(1))
            .distinct()
            .toArray();
    double[] ended = new double[edges.length + 1];
    double[] lived = new double[edges.length + 1];
    for (Outcome y : outcomes) {
      Outcome span = gauge.asTime(y);
      double time = span.side() == 0 ? (span.low() + span.high()) / 2 : span.low();
      ended[Sample.rank(edges, y.low())] += span.side() == 0 ? y.weight() : 0;
      for (int k = 0; k < lived.length; k++) {
        lived[k] += y.weight() * within(edges, k, time);
      }
    }
    return new Followed(
        horizons,
        Arrays.stream(horizons).map(KaplanMeier.of(outcomes)::after).toArray(),
        KaplanMeier.ofCensoring(outcomes).thinned(horizons[HORIZONS - 1], ERROR),
        edges,
        Vectors.of(
            ended.length, k -> ended[k] * lived[k] > 0 ? ended[k] / lived[k] : 1 / gauge.most()));
  }

  /** How much of span k lies before this time. */
  private static double within(double[] edges, int k, double time) {
    double end = k < edges.length ? Math.min(time, edges[k]) : time;
    return Math.max(0, end - (k == 0 ? 0 : edges[k - 1]));
  }

  /**
   * One row's term of the Brier score, for these chances of outlasting the horizons. A row that was
   * censored too soon adds nothing, and the others are weighted up for it.
   */
  double brier(Outcome y, double[] chances) {
    double sum = 0;
    for (int k = 0; k < HORIZONS; k++) {
      if (y.high() <= horizons[k]) {
        sum += chances[k] * chances[k] / followed.before(y.low());
      } else if (y.low() >= horizons[k]) {
        sum += (1 - chances[k]) * (1 - chances[k]) / followed.before(horizons[k]);
      }
    }
    return sum / HORIZONS;
  }

  /** Of the guess, for a span of time as a likelihood sees it. */
  double loss(Outcome span) {
    double before = hazardUntil(span.low());
    double width = span.high() - span.low();
    if (span.side() != 0) {
      return before;
    }
    double density =
        width == 0
            ? hazards[Sample.rank(edges, span.low())]
            : -Math.expm1(before - hazardUntil(span.high())) / width;
    return before - Math.log(Math.max(density, Double.MIN_NORMAL));
  }

  private double hazardUntil(double time) {
    return Vectors.sum(hazards.length, k -> hazards[k] * within(edges, k, time));
  }

  Json toJson() {
    return Json.object()
        .put("horizons", horizons)
        .put("survival", survival)
        .put("censoring_times", followed.times())
        .put("followed", followed.levels())
        .put("edges", edges)
        .put("hazards", hazards);
  }

  static Followed fromJson(Json json) {
    double[] times = json.get("censoring_times").numbers();
    double[] edges = json.get("edges").numbers();
    return new Followed(
        json.list("horizons", HORIZONS).numbers(),
        json.list("survival", HORIZONS).numbers(),
        new KaplanMeier(times, json.list("followed", times.length).numbers()),
        edges,
        json.list("hazards", edges.length + 1).numbers());
  }
}
