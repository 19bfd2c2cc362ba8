package io.cavity.model.state;

import io.cavity.inference.Posterior;
import io.cavity.model.ClassPriors;
import io.cavity.model.Origin;
import io.cavity.parameter.Columns;
import io.cavity.table.Encoding;
import io.cavity.table.Feature;
import io.cavity.tuning.Hyperparameters;
import java.util.List;

/**
 * What a fit produces and a model file holds.
 *
 * @param classPriors the rule that gave the priors, for when the shares change
 */
public record FittedModel(
    Origin origin,
    Encoding encoding,
    Hyperparameters hyperparameters,
    ClassPriors classPriors,
    ClassProbabilities probabilities,
    KeptData kept) {
  public static Columns columnsOf(Encoding encoding) {
    List<Feature> features = encoding.features();
    return new Columns(
        features.stream().map(Feature::column).toList(),
        features.stream().mapToInt(Feature::width).toArray());
  }

  public Posterior posterior() {
    return kept.posterior();
  }
}
