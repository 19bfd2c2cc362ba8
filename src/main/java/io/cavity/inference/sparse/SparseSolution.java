package io.cavity.inference.sparse;

import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.BasisPosterior;
import io.cavity.inference.basis.BasisWeights;
import io.cavity.inference.sparse.SparseSites.Row;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The fixed point of the {@link SparseEquations}. Any training row's site and leave-one-out field
 * follow from it.
 */
public final class SparseSolution {
  final GaussianProcess process;
  final Basis basis;
  final List<GaussianWeights> weights;
  private final Sweep last;
  private final List<Double> logEvidences;
  private final List<double[]> errors;

  /** Solves them. Fields share each sweep's kernel values, until they have converged. */
  public SparseSolution(
      SparseEquations equations, Shards rows, List<double[]> starts, Progress progress) {
    basis = equations.basis();
    process = equations.process();
    SolverLimits limits = equations.limits();
    List<Ascent> ascents =
        process.workers().map(starts.size(), k -> new Ascent(equations, starts.get(k)));
    for (int sweeps = 0; !ascents.stream().allMatch(Ascent::isDone); sweeps++) {
      if (sweeps == limits.maxIterations()) {
        throw process.outOfIterations(limits);
      }
      double error = ascents.stream().mapToDouble(Ascent::error).max().orElseThrow();
      double share = Math.log(1e-2 * error) / Math.log(1e-2 * limits.tolerance());
      progress.update("Sweeping", Vectors.clamp(share, 0, 1) * Math.min(1, sweeps / 3.0));
      sweep(rows, ascents);
    }
    weights = ascents.stream().map(Ascent::trial).toList();
    last = sweepOf(ascents, ascent -> true);
    logEvidences = ascents.stream().map(Ascent::objective).toList();
    errors = ascents.stream().map(Ascent::errors).toList();
  }

  private Sweep sweepOf(List<Ascent> ascents, Predicate<Ascent> chosen) {
    IntStream fields = IntStream.range(0, ascents.size()).filter(k -> chosen.test(ascents.get(k)));
    return new Sweep(
        basis,
        process.likelihood(),
        fields.mapToObj(k -> ascents.get(k).trial().whitened(k)).toList());
  }

  private void sweep(Shards rows, List<Ascent> ascents) {
    Sweep sweep = sweepOf(ascents, ascent -> !ascent.isDone());
    List<WhitenedWeights> open = sweep.fields();
    double[] totals = rows.sum(sweep);
    IntConsumer judge = i -> ascents.get(open.get(i).field()).judge(sweep.totals(totals, i));
    process.workers().forEach(open.size(), judge);
  }

  /** The error at each sweep, for the field that needed most. */
  public double[] convergence() {
    return Solution.longest(errors.stream());
  }

  /** Online learning may fill its basis up to the capacity. */
  BasisPosterior posterior(int capacity) {

    return BasisPosterior.fresh(
        process, basis, process.workers().map(weights.size(), this::weightsOf), capacity);
  }

  private BasisWeights weightsOf(int k) {
    GaussianWeights own = weights.get(k);
    return BasisWeights.of(process.algebra(), own.mean(), own.inverseRoot(), logEvidences.get(k));
  }

  /** Each field at each of these training rows, had that row been left out. */
  List<Fields> leaveOneOut(LocalShards rows) {
    return Fields.joinEach(eachPart(rows, SparseSites::leftOut));
  }

  /** The same fields, scored wherever the rows are. */
  Pass scoring(LeaveOneOut.Score score) {
    // A pass travels, so it must not hold this solution.
    Sweep state = last;
    return algebra -> {
      SparseSites sites = state.sites(algebra);
      return Pass.summing(rows -> score.of(sites.leftOut(rows), rows), sites::close);
    };
  }

  /** The solution for each field, in the form that dense methods give. */
  List<Solution> onRows(LocalShards shards) {
    List<List<List<Row>>> parts = eachPart(shards, SparseSites::of);
    return IntStream.range(0, weights.size())
        .mapToObj(k -> solution(k, parts.stream().flatMap(part -> part.get(k).stream()).toList()))
        .toList();
  }

  private Solution solution(int field, List<Row> rows) {
    double[] forces = SparseSites.each(rows, Row::force);
    double[] precisions = SparseSites.each(rows, Row::wholePrecision);
    double[] means = SparseSites.each(rows, row -> row.mean() + row.residual() * row.force());
    double[] variances = SparseSites.each(rows, Row::leftOutVariance);
    return new Solution(
        forces, precisions, means, forces, variances, logEvidences.get(field), errors.get(field));
  }

  /** What a task gives for each part of some training rows, from their sites. */
  <T> List<T> eachPart(LocalShards shards, BiFunction<SparseSites, Observations, T> task) {
    return shards.map(
        rows -> {
          try (SparseSites sites = last.sites(process.algebra())) {
            return task.apply(sites, rows);
          }
        });
  }
}
