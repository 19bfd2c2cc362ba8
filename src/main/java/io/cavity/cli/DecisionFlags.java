package io.cavity.cli;

import io.cavity.model.ClassOptions;
import io.cavity.model.Classifier;

/** Options that change how a saved model's probabilities become a class, for this run alone. */
final class DecisionFlags extends ModelFlags {
  DecisionFlags() {
    super(20, DECISION);
  }

  Classifier applyTo(Classifier model) {
    return model.deciding(trainer().settings().get(ClassOptions.DECISION));
  }
}
