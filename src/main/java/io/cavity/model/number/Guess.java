package io.cavity.model.number;

import io.cavity.io.Json;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.Tilted;
import io.cavity.likelihood.noise.Ladder;
import io.cavity.likelihood.quantity.Quantity;
import io.cavity.likelihood.quantity.Sample;
import io.cavity.numerics.Vectors;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What can be said of any row from the training labels alone: their mean and quantiles, and for a
 * density, the one Gaussian field that suits them all.
 */
public record Guess(
    double mean, double[] twentieths, Quantity likelihood, double fieldMean, double fieldVariance)
    implements Serializable {
  private static final int LABELS = 100;
  private static final int ROUNDS = 60;

  /**
   * The share of the model's noise that is kept, so that the field has nearly all of the spread.
   */
  private static final double QUIET = 0.01;

  static Guess of(Quantity likelihood, List<Outcome> outcomes) {
    Sample sample = new Sample(outcomes.isEmpty() ? List.of(Outcome.at(0)) : outcomes);
    List<RowTerm> terms =
        IntStream.range(0, LABELS)
            .mapToObj(
                k -> likelihood.of(Outcome.at(sample.quantile((k + 0.5) / LABELS)).noisier(QUIET)))
            .toList();
    double[] anchors = terms.stream().mapToDouble(RowTerm::anchor).toArray();
    double mean = Vectors.mean(anchors);
    double variance = Vectors.variance(anchors) + likelihood.noise();
    for (int round = 0; round < ROUNDS; round++) { // expectation maximisation
      Tilted[] all = new Tilted[LABELS];
      for (int k = 0; k < LABELS; k++) {
        all[k] = terms.get(k).tilt(mean, variance);
      }
      double[] means = Vectors.of(LABELS, k -> all[k].mean());
      mean = Vectors.mean(means);
      variance =
          Vectors.variance(means)
              + variance * Vectors.sum(LABELS, k -> all[k].shrinkage()) / LABELS;
    }
    double[] twentieths = Vectors.of(Ladder.TWENTIETHS, k -> sample.quantile(Ladder.twentieth(k)));
    return new Guess(sample.mean(), twentieths, likelihood, mean, variance);
  }

  Miss miss(Outcome y) {
    return Miss.of(
        y.low(),
        mean,
        twentieths,
        -likelihood.outcome(fieldMean, fieldVariance, QUIET).logProbability(y));
  }

  Json toJson() {
    return Json.object()
        .put("mean", mean)
        .put("twentieths", twentieths)
        .put("field_mean", fieldMean)
        .put("field_variance", fieldVariance);
  }

  static Guess fromJson(Quantity likelihood, Json json) {
    return new Guess(
        json.get("mean").number(),
        json.list("twentieths", Ladder.TWENTIETHS).numbers(),
        likelihood,
        json.get("field_mean").number(),
        json.get("field_variance").number());
  }
}
