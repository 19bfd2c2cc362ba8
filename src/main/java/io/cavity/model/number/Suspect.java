package io.cavity.model.number;

import io.cavity.io.Json;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.quantity.Distribution;
import io.cavity.targets.RowName;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A row whose label is outside the 90 % interval of a prediction that had not seen it.
 *
 * @param isCensored whether the label is a time that the row only outlasted
 * @param probability of a value at least as far out, on either side
 * @param low with {@code high}, that interval
 */
public record Suspect(
    RowName row,
    double label,
    boolean isCensored,
    double probability,
    double predicted,
    double low,
    double high) {
  /** How many a model keeps once its rows are gone. */
  public static final int KEPT = 100;

  private static final double OUTSIDE = 0.1;

  /** Smaller chances are lost in rounding, so those rows go by their distance. */
  private static final double LEAST = 1e-12;

  public static final Comparator<Suspect> WORST_FIRST =
      Comparator.comparingDouble(Suspect::probability)
          .thenComparingDouble(
              each -> (each.high - each.low) / Math.abs(each.label - each.predicted));

  /** The row, if it is one. */
  static Stream<Suspect> of(Supplier<RowName> row, double label, Distribution said) {
    double chance = 2 * Math.min(said.atLeast(label), 1 - said.above(label));
    return of(row, Outcome.at(label), chance, said, () -> said.moments().mean());
  }

  /** The same, from the chance of an outcome so far out. */
  public static Stream<Suspect> of(
      Supplier<RowName> row,
      Outcome y,
      double chance,
      Distribution said,
      DoubleSupplier predicted) {
    if (chance >= OUTSIDE) {
      return Stream.empty();
    }
    double[] quantiles = said.twentieths();
    return Stream.of(
        new Suspect(
            row.get(),
            y.low(),
            y.side() > 0,
            Math.max(chance, LEAST),
            predicted.getAsDouble(),
            quantiles[0],
            quantiles[quantiles.length - 1]));
  }

  /** Those that are kept of some that were, and one more. */
  public static List<Suspect> worst(List<Suspect> kept, Suspect next) {
    return kept.size() == KEPT && WORST_FIRST.compare(next, kept.get(KEPT - 1)) >= 0
        ? kept
        : Stream.concat(kept.stream(), Stream.of(next)).sorted(WORST_FIRST).limit(KEPT).toList();
  }

  public Json toJson(boolean withId) {
    Json.Fields json = row.toJson(withId).put("label", label);
    return (isCensored ? json.put("censored", true) : json)
        .put("probability", probability)
        .put("predicted", predicted)
        .put("low", low)
        .put("high", high);
  }

  public static Suspect fromJson(Json json) {
    return new Suspect(
        RowName.fromJson(json),
        json.get("label").number(),
        json.find("censored").map(Json::flag).orElse(false),
        json.get("probability").number(),
        json.get("predicted").number(),
        json.get("low").number(),
        json.get("high").number());
  }
}
