package io.cavity.model;

import io.cavity.inference.Posterior;
import io.cavity.table.Encoding;
import io.cavity.tuning.Hyperparameters;

/** What a fit produces and a model file holds, short of the {@link Link} to class probabilities. */
record Parts(
    Origin origin,
    Encoding encoding,
    Hyperparameters hyperparameters,
    ClassPriors classPriors,
    Knowledge knowledge) {
  int classCount() {
    return encoding.classes().size();
  }

  /** Up to two classes share one field, and more have one each. */
  static int fieldCount(int classes) {
    return classes <= 2 ? 1 : classes;
  }

  Posterior posterior() {
    return knowledge.posterior();
  }
}
