package io.cavity.fit;

import io.cavity.drift.Profile;
import io.cavity.inference.Fields;
import io.cavity.inference.Observations;
import io.cavity.inference.Posterior;
import io.cavity.io.Json;
import io.cavity.table.Encoding;
import io.cavity.targets.Examples;
import io.cavity.targets.Head;
import io.cavity.targets.Scores;
import io.cavity.targets.Target;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * The posterior, with what a model keeps of its training rows: all of them, or totals that do not
 * grow.
 */
public interface Kept {
  /** What each training row's label adds to one field: its τ, and its g. */
  record FieldSites(Fields cavities, double[] precisions, double[] forces) {}

  Posterior posterior();

  /** The solver's estimate of its error at each iteration. */
  double[] convergence();

  /** How many rows the basis has; empty if the posterior rests on all rows. */
  OptionalInt basis();

  /**
   * What the training rows' inputs were like. A file of Cavity 0.1.0 that keeps no rows does not
   * say.
   */
  Optional<Profile> profile();

  /** Of the last training rows, which may be all. */
  List<RowKey> keys(Encoding encoding);

  /** Whether the {@link #keys} are of every training row. */
  boolean knowsEveryRow();

  /** Whether it holds these very rows, and no others. */
  default boolean holdsJust(Encoding encoding, Examples rows) {
    return false;
  }

  /** Each training row, as predicted without its own label, or those of its group. */
  Scores scores(Head head);

  /** The same at the model's own hyperparameters, if those scores are at others. */
  Optional<Scores> scoresAtTunedValues(Head head, Target target);

  /** For each field, if they are known without the training table. */
  Optional<List<FieldSites>> sites();

  /** The same, reading the training rows if they are not kept. */
  List<FieldSites> sites(Supplier<Observations> training);

  /** Adds itself to a model file. */
  void write(Encoding encoding, Target target, Head head, Json.Fields model);
}
