package io.cavity.inference.sparse;

import io.cavity.Progress;
import io.cavity.inference.Failures;
import io.cavity.inference.Fields;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.BasisPosterior;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/**
 * The fixed point of the {@link SparseEquations}. Any training row's site and leave-one-out field
 * follow from it.
 */
public final class SparseSolution {
  final SparseEquations equations;
  final List<GaussianWeights> weights;
  private final List<WhitenedWeights> whitened;
  private final List<Double> logEvidences;
  private final List<double[]> errors;

  /** Solves them. Fields share each sweep's kernel values, until they have converged. */
  public SparseSolution(
      SparseEquations equations, Shards rows, List<double[]> starts, Progress progress) {
    this.equations = equations;
    Algebra algebra = equations.algebra();
    SolverLimits limits = equations.limits();
    List<Ascent> ascents =
        algebra
            .workers()
            .map(
                starts.size(),
                k ->
                    new Ascent(
                        algebra,
                        limits,
                        equations.likelihood(),
                        equations.basis().size(),
                        starts.get(k)));
    for (int sweeps = 0; !ascents.stream().allMatch(Ascent::isDone); sweeps++) {
      if (sweeps == limits.maxIterations()) {
        throw Failures.outOfIterations(limits, equations.likelihood());
      }
      double error = ascents.stream().mapToDouble(Ascent::error).max().orElseThrow();
      progress.update(
          "Sweeping",
          Vectors.clamp(Math.log(1e-2 * error) / Math.log(1e-2 * limits.tolerance()), 0, 1)
              * Math.min(1, sweeps / 3.0));
      sweep(rows, ascents);
    }
    weights = ascents.stream().map(Ascent::trial).toList();
    whitened =
        IntStream.range(0, weights.size()).mapToObj(k -> weights.get(k).whitened(k)).toList();
    logEvidences = ascents.stream().map(Ascent::objective).toList();
    errors = ascents.stream().map(Ascent::errors).toList();
  }

  private void sweep(Shards rows, List<Ascent> ascents) {
    List<WhitenedWeights> open =
        IntStream.range(0, ascents.size())
            .filter(k -> !ascents.get(k).isDone())
            .mapToObj(k -> ascents.get(k).trial().whitened(k))
            .toList();
    Sweep sweep = new Sweep(equations.basis(), equations.likelihood(), open);
    double[] totals = rows.sum(sweep);
    equations
        .algebra()
        .workers()
        .forEach(open.size(), i -> ascents.get(open.get(i).field()).judge(sweep.totals(totals, i)));
  }

  /** The error at each sweep, for the field that needed most. */
  public double[] convergence() {
    return Collections.max(errors, Comparator.comparingInt(steps -> steps.length));
  }

  /** Online learning may fill its basis up to the capacity. */
  BasisPosterior posterior(int capacity) {
    Algebra algebra = equations.algebra();
    Basis basis = equations.basis();
    return BasisPosterior.fresh(
        algebra,
        basis,
        equations.likelihood(),
        algebra
            .workers()
            .map(weights.size(), k -> weights.get(k).weights(algebra, logEvidences.get(k))),
        capacity);
  }

  /** Each field at each of these training rows, had that row been left out. */
  List<Fields> leaveOneOut(LocalShards rows) {
    List<Fields> fields = Fields.blank(weights.size(), rows.rows().count());
    visit(rows, (visit, first) -> writeLeftOut(visit, fields, first));
    return fields;
  }

  /** The same fields, scored wherever the rows are. */
  Pass scoring(LeaveOneOut.Score score) {
    // A pass travels, so it must not hold this solution.
    Basis basis = equations.basis();
    ObservationModel likelihood = equations.likelihood();
    List<WhitenedWeights> fields = whitened;
    return algebra -> {
      SparseSites sites = new SparseSites(algebra, basis, likelihood, fields);
      return Pass.summing(
          rows -> {
            List<Fields> leftOut = Fields.blank(fields.size(), rows.count());
            sites.visit(rows, visit -> writeLeftOut(visit, leftOut, visit.first()));
            return score.of(leftOut, rows);
          },
          sites::close);
    };
  }

  /** The solution for each field, in the form that dense methods give. */
  List<Solution> onRows(LocalShards rows) {
    List<Solution> solutions = new ArrayList<>();
    int n = rows.rows().count();
    for (int k = 0; k < weights.size(); k++) {
      double[] forces = new double[n];
      solutions.add(
          new Solution(
              forces,
              new double[n],
              new double[n],
              forces,
              new double[n],
              logEvidences.get(k),
              errors.get(k)));
    }
    visit(
        rows,
        (visit, first) -> {
          Solution solution = solutions.get(visit.field());
          for (int j = 0, i = first; j < visit.rows().length; j++, i++) {
            SparseSites.Row row = visit.rows()[j];
            double stiffness = row.site().tilted().stiffness();
            solution.forces()[i] = row.force();
            solution.precisions()[i] = stiffness / (1 - row.leftOutVariance() * stiffness);
            solution.means()[i] = row.mean() + row.residual() * row.force();
            Objects.requireNonNull(solution.cavityVariances())[i] = row.leftOutVariance();
          }
        });
    return solutions;
  }

  SparseSites sites() {
    return new SparseSites(
        equations.algebra(), equations.basis(), equations.likelihood(), whitened);
  }

  /** Shows each block's sites, with the number of its first row. Calls come from many threads. */
  private void visit(LocalShards shards, ObjIntConsumer<SparseSites.Visit> visitor) {
    shards.forEach(
        (rows, first) -> {
          try (SparseSites sites = sites()) {
            sites.visit(rows, visit -> visitor.accept(visit, first + visit.first()));
          }
        });
  }

  private static void writeLeftOut(SparseSites.Visit visit, List<Fields> into, int first) {
    for (int j = 0; j < visit.rows().length; j++) {
      into.get(visit.field()).means()[first + j] = visit.rows()[j].site().cavityMean();
      into.get(visit.field()).variances()[first + j] = visit.rows()[j].leftOutVariance();
    }
  }
}
