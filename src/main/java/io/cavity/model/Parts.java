package io.cavity.model;

import io.cavity.inference.Posterior;
import io.cavity.table.Encoding;
import io.cavity.tuning.Hyperparameters;

/** What a fit produces and a model file holds, short of the {@link Link} to class probabilities. */
record Parts(
    Origin origin,
    Encoding encoding,
    Hyperparameters hyperparameters,
    Examples examples,
    Posterior posterior) {
  int classCount() {
    return encoding.classes().size();
  }
}
