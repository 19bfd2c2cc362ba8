package io.cavity.model.state;

import io.cavity.linalg.Lazy;
import io.cavity.model.Drift;
import io.cavity.parameter.Columns;
import io.cavity.table.encoding.Feature;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * What a model knows of its training rows' inputs, for telling how later rows differ. Safe across
 * threads.
 */
public final class Familiarity {
  private final FittedModel model;
  private final Columns columns;
  private final Lazy<Optional<Profile>> profile;
  private final Lazy<Novelty> novelty;

  public Familiarity(FittedModel model) {
    this.model = model;
    columns = FittedModel.columnsOf(model.encoding());
    profile = new Lazy<>(model.kept()::profile);
    novelty = new Lazy<>(() -> new Novelty(typical(), columns));
  }

  /** Whether the model has a sample of its rows, which older files that keep no rows lack. */
  public boolean isComplete() {
    return profile.get().isPresent();
  }

  /** That sample, or else the basis. */
  public Profile typical() {
    return profile.get().orElseGet(() -> Profile.NONE.plus(model.posterior().rows()));
  }

  public double[] novelty(double[][] rows) {
    Novelty measure = novelty.get();
    double[] all = new double[rows.length];
    model
        .posterior()
        .algebra()
        .workers()
        .forEachRun(
            rows.length,
            256,
            (from, to) -> IntStream.range(from, to).forEach(i -> all[i] = measure.of(rows[i])));
    return all;
  }

  public Drift drift(String source, Profile now) {
    List<Feature> features = model.encoding().features();
    if (now.rows() == 0 || typical().rows() == 0) {
      return new Drift(source, List.of(), OptionalDouble.empty(), false, isComplete());
    }
    int[] starts = columns.starts();
    double rows = Arrays.stream(model.kept().masses(model.encoding())).sum();
    List<Drift.Shift> shifts =
        IntStream.range(0, starts.length)
            .mapToObj(c -> new ColumnDrift(features.get(c), starts[c], starts.length, now))
            .map(
                column -> profile.get().map(column::from).orElseGet(() -> column.fromMoments(rows)))
            .toList();
    if (!isComplete() || !Novelty.canJudge(now)) {
      return new Drift(source, shifts, OptionalDouble.empty(), false, isComplete());
    }
    double share = novelty.get().novelShare(now);
    return new Drift(
        source, shifts, OptionalDouble.of(share), novelty.get().isMany(share, now), true);
  }
}
