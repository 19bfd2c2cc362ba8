package io.cavity.drift;

import io.cavity.Notice;
import io.cavity.inference.Posterior;
import io.cavity.linalg.Lazy;
import io.cavity.linalg.Workers;
import io.cavity.parameter.Columns;
import io.cavity.table.encoding.Feature;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * What a model knows of its training rows' inputs, for telling how later rows differ. Safe across
 * threads.
 */
public final class Familiarity {
  private final List<Feature> features;
  private final Columns columns;
  private final Posterior posterior;
  private final Lazy<Optional<Profile>> profile;
  private final DoubleSupplier weight;
  private final Lazy<Novelty> novelty;

  /** The weight of the training rows is asked for only if they have no profile. */
  public Familiarity(
      List<Feature> features,
      Columns columns,
      Posterior posterior,
      Supplier<Optional<Profile>> profile,
      DoubleSupplier weight) {
    this.features = features;
    this.columns = columns;
    this.posterior = posterior;
    this.profile = new Lazy<>(profile);
    this.weight = weight;
    novelty = new Lazy<>(() -> new Novelty(typical(), columns));
  }

  /** A warning if the model has no sample of its rows, as older files that keep no rows do not. */
  public List<Notice> caveats() {
    return profile.get().isPresent() ? List.of() : List.of(Departure.WITHOUT_PROFILE);
  }

  /** That sample, or else the basis. */
  public Profile typical() {
    return profile.get().orElseGet(() -> Profile.NONE.plus(posterior.rows(), columns.width()));
  }

  /** For each encoded row, the share of the training rows that are less unusual than it. */
  public double[] novelty(double[][] rows) {
    Novelty measure = novelty.get();
    double[] all = new double[rows.length];
    Workers workers = posterior.process().algebra().workers();
    workers.forEachRun(
        rows.length,
        256,
        (from, to) -> IntStream.range(from, to).forEach(i -> all[i] = measure.of(rows[i])));
    return all;
  }

  /** The blanks are how many cells of each column were missing from these rows, and filled in. */
  public Departure drift(String source, Profile now, Map<String, Long> blanks) {
    Optional<Profile> then = profile.get();
    if (now.rows() == 0 || typical().rows() == 0) {
      return new Departure(source, List.of(), OptionalDouble.empty(), false, then.isPresent());
    }
    int[] starts = columns.starts();
    List<ColumnDrift.Change> changes =
        IntStream.range(0, starts.length)
            .mapToObj(c -> new ColumnDrift(features.get(c), starts[c], starts.length, now, blanks))
            .map(
                c ->
                    then.map(rows -> c.from(rows, columns))
                        .orElseGet(() -> c.fromMoments(weight.getAsDouble())))
            .toList();
    if (then.isEmpty() || !Novelty.canJudge(now)) {
      return new Departure(source, changes, OptionalDouble.empty(), false, then.isPresent());
    }
    double share = novelty.get().novelShare(now);
    return new Departure(
        source, changes, OptionalDouble.of(share), novelty.get().isMany(share, now), true);
  }
}
