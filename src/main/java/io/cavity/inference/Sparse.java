package io.cavity.inference;

import io.cavity.Progress;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sparse TAP: K is replaced by its low-rank part through a basis, plus what that misses of its
 * diagonal. The rows are reached only through sweeps, so the same code serves one machine and a
 * cluster.
 *
 * @param limits the tolerance, and the most sweeps
 * @param positives the class that each field stands for
 */
public record Sparse(
    Algebra algebra, Solver limits, Basis basis, Likelihood likelihood, List<Integer> positives) {
  /** Where a search starts: for each field, what the labels add to the prior. */
  public record Start(List<double[]> naturals) {
    /** The guess for this many times the rows. */
    public Start scaled(double factor) {
      return new Start(naturals.stream().map(natural -> Vectors.times(factor, natural)).toList());
    }
  }

  /**
   * Whether there is noise, but too little beside the largest variance to be told from rounding.
   */
  public boolean losesTheNoise() {
    double largest = basis.root()[0][0] * basis.root()[0][0];
    return likelihood.noise() > 0 && likelihood.noise() < 100 * Basis.RESOLUTION * largest;
  }

  /** The start at which no label has said anything. */
  public Start prior() {
    return new Start(positives.stream().map(k -> new double[Packed.length(basis.size())]).toList());
  }

  /** Fields share each sweep's kernel values, until they have converged. */
  public SparseSolution solve(Shards rows, Start start, Progress progress) {
    List<Ascent> ascents =
        algebra
            .workers()
            .map(
                positives.size(),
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

  Whitened whitened(int field, Gaussian weights) {
    return new Whitened(positives.get(field), weights.inverseRoot(), weights.whitenedMean());
  }
}
