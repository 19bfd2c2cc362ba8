package io.cavity.model.state;

import io.cavity.inference.Posterior;
import io.cavity.io.Json;
import io.cavity.model.ClassPriors;
import io.cavity.model.Decision;
import io.cavity.model.Origin;
import io.cavity.model.option.Settings;
import io.cavity.parameter.Columns;
import io.cavity.table.Encoding;
import io.cavity.table.encoding.CategoryFeature;
import io.cavity.table.encoding.Feature;
import io.cavity.tuning.Hyperparameters;
import java.util.List;
import java.util.stream.Collectors;

/**
 * What a fit produces and a model file holds.
 *
 * @param classPriors the rule that gave the priors, for when the shares change
 * @param options the {@link Settings#lasting} ones
 */
public record FittedModel(
    Origin origin,
    Json options,
    Encoding encoding,
    Hyperparameters hyperparameters,
    ClassPriors classPriors,
    Decision decision,
    ClassProbabilities probabilities,
    KeptData kept) {
  public static Columns columnsOf(Encoding encoding) {
    List<Feature> features = encoding.features();
    return new Columns(
        features.stream().map(Feature::column).toList(),
        features.stream().mapToInt(Feature::width).toArray(),
        features.stream()
            .filter(CategoryFeature.class::isInstance)
            .map(Feature::column)
            .collect(Collectors.toSet()));
  }

  /** Those that it was fitted with, as far as they outlast the fit. */
  public Settings settings() {
    return Settings.NONE
        .restoring(options)
        .with(Settings.METHOD, origin.method())
        .with(Settings.CLASS_PRIORS, classPriors)
        .with(Settings.DECISION, decision);
  }

  public Posterior posterior() {
    return kept.posterior();
  }

  public FittedModel withOrigin(Origin other) {
    return new FittedModel(
        other, options, encoding, hyperparameters, classPriors, decision, probabilities, kept);
  }

  public FittedModel deciding(Decision other) {
    return new FittedModel(
        origin,
        options,
        encoding,
        hyperparameters,
        classPriors,
        other,
        probabilities.deciding(other.among(encoding.classes())),
        kept);
  }
}
