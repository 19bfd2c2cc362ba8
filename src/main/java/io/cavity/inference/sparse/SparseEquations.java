package io.cavity.inference.sparse;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.inference.Failures;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.BasisFeatures;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Sparse TAP: K is replaced by its low-rank part through a basis, plus what that misses of its
 * diagonal. The rows are reached only through sweeps, so the same code serves one machine and a
 * cluster.
 *
 * @param limits the tolerance, and the most sweeps
 */
public record SparseEquations(
    Algebra algebra, SolverLimits limits, Basis basis, ObservationModel likelihood, int fields) {
  /** Where a search starts: for each field, what the labels add to the prior. */
  public record Start(List<double[]> naturals) {
    /** The guess for this many times the rows. */
    public Start scaled(double factor) {
      return new Start(naturals.stream().map(natural -> Vectors.times(factor, natural)).toList());
    }
  }

  /**
   * Says so if there is noise, but too little beside the largest variance to be told from rounding.
   */
  List<Notice> notices() {
    double largest = basis.root()[0][0] * basis.root()[0][0];
    boolean isLost =
        likelihood.noise() > 0 && likelihood.noise() < 100 * Basis.RESOLUTION * largest;
    String text =
        "The kernel's variance is too far above the noise for the sparse method to be exact. Use {scale standard}, a smaller {variance} or {method tap}.";
    return isLost ? List.of(Notice.of(Code.NOISE_LOST, text)) : List.of();
  }

  /** The start at which no label has said anything. */
  public Start prior() {
    return new Start(
        IntStream.range(0, fields).mapToObj(k -> new double[Packed.length(basis.size())]).toList());
  }

  /** The start from these rows' sites, which may have been found under other hyperparameters. */
  Start startFrom(LocalShards shards, List<Solution.Start> sites) {
    if (sites.isEmpty()) {
      return prior();
    }
    int length = Packed.length(basis.size());
    double[] all = shards.sum((rows, first) -> naturals(rows.rows(), first, sites));
    IntFunction<double[]> field = k -> Arrays.copyOfRange(all, k * length, (k + 1) * length);
    return new Start(IntStream.range(0, sites.size()).mapToObj(field).toList());
  }

  /** A site speaks of the whole field, so the part that the features miss weakens it. */
  private double[] naturals(double[][] rows, int first, List<Solution.Start> sites) {
    int n = rows.length;
    DoubleStream.Builder all = DoubleStream.builder();
    try (BasisFeatures features = new BasisFeatures(algebra, basis);
        BasisFeatures.Block block = features.of(rows)) {
      double[][] byRow = block.features().toColumns();
      double[] missed = block.missed();
      for (Solution.Start site : sites) {
        double[] kept =
            Vectors.of(n, j -> 1 / (1 + missed[j] * Math.max(0, site.precisions()[first + j])));
        double[] shifts = Vectors.of(n, j -> kept[j] * site.shifts()[first + j]);
        double[] precisions = Vectors.of(n, j -> kept[j] * site.precisions()[first + j]);
        try (WeightedSums sums = new WeightedSums(algebra, basis.size())) {
          sums.add(byRow, shifts, precisions, block.features());
          Arrays.stream(sums.packed()).forEach(all);
        }
      }
    }
    return all.build().toArray();
  }

  /** Fields share each sweep's kernel values, until they have converged. */
  public SparseSolution solve(Shards rows, Start start, Progress progress) {
    List<Ascent> ascents =
        algebra
            .workers()
            .map(
                fields,
                k -> new Ascent(algebra, limits, likelihood, basis.size(), start.naturals.get(k)));
    for (int sweeps = 0; ; sweeps++) {
      List<Integer> open =
          IntStream.range(0, ascents.size()).filter(k -> !ascents.get(k).isDone()).boxed().toList();
      if (open.isEmpty()) {
        return new SparseSolution(this, ascents);
      }
      if (sweeps == limits.maxIterations()) {
        throw Failures.outOfIterations(limits, likelihood);
      }
      double error = ascents.stream().mapToDouble(Ascent::error).max().orElseThrow();
      progress.update(
          "Sweeping",
          Vectors.clamp(Math.log(1e-2 * error) / Math.log(1e-2 * limits.tolerance()), 0, 1)
              * Math.min(1, sweeps / 3.0));
      Sweep sweep =
          new Sweep(
              basis,
              likelihood,
              open.stream().map(k -> whitened(k, ascents.get(k).trial())).toList());
      double[] totals = rows.sum(sweep);
      algebra
          .workers()
          .forEach(open.size(), i -> ascents.get(open.get(i)).judge(sweep.totals(totals, i)));
    }
  }

  WhitenedWeights whitened(int field, GaussianWeights weights) {
    return new WhitenedWeights(field, weights.inverseRoot(), weights.whitenedMean());
  }
}
