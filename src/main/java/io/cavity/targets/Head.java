package io.cavity.targets;

import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.inference.LeaveOneOut;
import io.cavity.io.Json;
import java.util.List;
import java.util.Optional;

/** From a model's fields to its answers, and from those to their scores. Immutable. */
public interface Head {
  Answers answer(List<Fields> fields, List<Notice> notices);

  /** The answers at these fields, beside the labels of their rows. */
  Scores score(List<Fields> fields, Examples truth, List<Notice> notices);

  /**
   * The same, fitted to what the held-out fields make of their rows.
   *
   * @param isValidated whether many values were tuned, and these fields are honest all the same
   */
  default Head calibrated(LeaveOneOut heldOut, boolean isValidated) {
    return this;
  }

  /** The totals alone, of rows that are elsewhere. */
  Scores total(LeaveOneOut heldOut);

  /** Of an outcome in one field that has this mean and variance, in nats. */
  double entropy(double mean, double variance);

  /** A warning if the held-out rows were predicted no better than by guessing. */
  Optional<Notice> noSignal(Scores heldOut);

  /** Adds its numbers to a model file. */
  void write(Json.Fields model);

  /** Adds the totals of a model that keeps no rows, with the ids of any rows that they name. */
  void writeTotals(Scores totals, boolean withIds, Json.Fields model);

  Scores readTotals(Json model);
}
