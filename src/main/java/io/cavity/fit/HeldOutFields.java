package io.cavity.fit;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.inference.dense.Refits;
import io.cavity.inference.dense.Solver;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.Validation;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The fields at each training row, had it been left out with the rest of its group.
 *
 * @param atTunedValues the papers' estimate, at the model's own hyperparameters
 * @param honest at values that the row had no say in, where that makes a difference
 */
record HeldOutFields(LeaveOneOut atTunedValues, LeaveOneOut honest) {

  /** The method is solved on all rows at the values of each part, and gives that part's fields. */
  static HeldOutFields of(
      Inference.Result fit,
      Hyperparameters values,
      TrainingSet data,
      Function<GaussianProcess, Inference.Result> solver,
      List<Notice> notices) {
    Observations rows = data.observations();
    LeaveOneOut plain = byGroup(fit, rows);
    GaussianProcess own = fit.posterior().process();
    List<Share> shares = Share.all(values, data, own.algebra());
    if (shares.isEmpty() || plain.fields().isEmpty()) {
      return new HeldOutFields(plain, plain);
    }
    try {
      List<List<Fields>> byPart =
          own.workers()
              .map(
                  shares.size(),
                  p -> byGroup(solver.apply(shares.get(p).process), rows).fields().orElseThrow());
      List<Fields> merged = Share.merged(shares, byPart, own, plain.fields().get());
      return new HeldOutFields(plain, LeaveOneOut.of(() -> merged, rows));
    } catch (ConvergenceException unsolved) {
      notices.add(
          Notice.of(
              Code.FLATTERED,
              "The equations have no solution at values tuned on two thirds of the rows. So leave-one-out holds the model's own values, which flatters it. Judge it by evaluate, or by {test}."));
      return new HeldOutFields(plain, plain);
    }
  }

  /** The honest fields by a refit without each row or group, with these noises or none. */
  static List<Fields> refitted(
      Solver solver,
      Hyperparameters values,
      TrainingSet data,
      DensePosterior whole,
      double[] noises,
      Progress progress) {
    GaussianProcess own = whole.process();
    List<Share> shares = Share.all(values, data, own.algebra());
    GaussianProcess[] byRow = new GaussianProcess[data.examples().count()];
    Arrays.fill(byRow, own);
    shares.forEach(share -> Arrays.stream(share.rows).forEach(i -> byRow[i] = share.process));
    List<Fields> fields =
        new Refits(whole, solver, data.observations().noisier(noises)).run(i -> byRow[i], progress);
    return Share.merged(shares, Collections.nCopies(shares.size(), fields), own, fields);
  }

  boolean differ() {
    return !honest.equals(atTunedValues);
  }

  HeldOutFields map(UnaryOperator<LeaveOneOut> change) {
    LeaveOneOut plain = change.apply(atTunedValues);
    return new HeldOutFields(plain, differ() ? change.apply(honest) : plain);
  }

  static LeaveOneOut byGroup(Inference.Result fit, Observations rows) {
    Optional<List<Fields>> cavities =
        rows.hasGroups() ? fit.leaveOneOut().fields() : Optional.empty();
    return cavities
        .map(found -> LeaveOneOut.of(() -> fit.posterior().leavingGroupsOut(rows, found), rows))
        .orElse(fit.leaveOneOut());
  }

  /** Some of a fit's rows, with values that were tuned without them. */
  private record Share(int[] rows, GaussianProcess process) {

    /** Rows that tuning never saw are in none. */
    static List<Share> all(Hyperparameters tuned, TrainingSet data, Algebra algebra) {
      List<Validation.Part> parts = tuned.validation().map(Validation::parts).orElse(List.of());
      if (parts.isEmpty()) {
        return List.of();
      }
      int[] own = tuned.validation().orElseThrow().partsOf(data.keys(), data.observations());
      Columns columns = TrainingSet.columnsOf(data.encoding());
      return IntStream.range(0, parts.size())
          .mapToObj(
              p ->
                  new Share(
                      IntStream.range(0, own.length).filter(i -> own[i] == p).toArray(),
                      onOneScale(
                          tuned.without(parts.get(p), columns).process(algebra, columns), tuned)))
          .filter(share -> share.rows.length > 0)
          .toList();
    }

    private static GaussianProcess onOneScale(GaussianProcess part, Hyperparameters whole) {
      return part.under(part.likelihood().onScaleOf(whole.observationModel()));
    }

    /**
     * The model's own fields, with each share's rows taken from that share's. The noise may have
     * been tuned: a scale-free field is put in its units, and any other keeps its share's.
     */
    static List<Fields> merged(
        List<Share> shares, List<List<Fields>> byShare, GaussianProcess tuned, List<Fields> own) {
      List<Fields> all = own.stream().map(Fields::copy).toList();
      boolean isScaleFree = tuned.likelihood().isScaleFree();
      double[] noises = Vectors.of(own.get(0).count(), i -> 1);
      for (int k = 0; k < all.size(); k++) {

        for (int p = 0; p < shares.size(); p++) {
          double noise = shares.get(p).process.likelihood().noise();
          double scale = isScaleFree && noise > 0 ? tuned.likelihood().noise() / noise : 1;
          for (int i : shares.get(p).rows) {
            noises[i] = noise / tuned.likelihood().noise();
            all.get(k).means()[i] = Math.sqrt(scale) * byShare.get(p).get(k).means()[i];
            all.get(k).variances()[i] = scale * byShare.get(p).get(k).variances()[i];
          }
        }
      }
      return isScaleFree ? all : Fields.noisier(all, noises);
    }
  }
}
