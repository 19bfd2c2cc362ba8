package io.cavity.inference.sparse;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.BasisFeatures;
import io.cavity.inference.basis.WeightedSums;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Collections;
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
    GaussianProcess process, SolverLimits limits, Basis basis, int fields) {

  SparseEquations within(double tolerance) {
    return new SparseEquations(process, limits.withTolerance(tolerance), basis, fields);
  }

  /**
   * Says so if there is noise, but too little beside the largest variance to be told from rounding.
   */
  List<Notice> notices() {
    double largest = basis.root()[0][0] * basis.root()[0][0];
    double noise = process.likelihood().noise();
    boolean isLost = noise > 0 && noise < 100 * Basis.RESOLUTION * largest;
    String text =
        "The kernel's variance is too far above the noise for the sparse method to be exact. Use {scale standard}, a smaller {variance} or {method tap}.";
    return isLost ? List.of(Notice.of(Code.NOISE_LOST, text)) : List.of();
  }

  /**
   * Where a search starts: what these rows' sites, if there are any, add to each field's prior.
   * They may have been found under other hyperparameters.
   */
  public List<double[]> startFrom(LocalShards shards, List<Solution.Start> sites) {
    int length = Packed.length(basis.size());
    if (sites.isEmpty()) {
      return Collections.nCopies(fields, new double[length]);
    }
    double[] all = shards.sum((rows, first) -> naturals(rows.rows(), first, sites));
    IntFunction<double[]> field = k -> Arrays.copyOfRange(all, k * length, (k + 1) * length);
    return IntStream.range(0, fields).mapToObj(field).toList();
  }

  /** A site speaks of the whole field, so the part that the features miss weakens it. */
  private double[] naturals(double[][] rows, int first, List<Solution.Start> sites) {
    int n = rows.length;
    DoubleStream.Builder all = DoubleStream.builder();
    try (BasisFeatures features = new BasisFeatures(process.algebra(), basis);
        BasisFeatures.Block block = features.of(rows)) {
      double[][] byRow = block.features().toColumns();
      double[] missed = block.missed();
      for (Solution.Start site : sites) {
        double[] kept =
            Vectors.of(n, j -> 1 / (1 + missed[j] * Math.max(0, site.precisions()[first + j])));
        double[] shifts = Vectors.of(n, j -> kept[j] * site.shifts()[first + j]);
        double[] precisions = Vectors.of(n, j -> kept[j] * site.precisions()[first + j]);
        try (WeightedSums sums = new WeightedSums(process.algebra(), basis.size())) {
          sums.add(byRow, shifts, precisions, block.features());
          Arrays.stream(Packed.of(sums)).forEach(all);
        }
      }
    }
    return all.build().toArray();
  }
}
