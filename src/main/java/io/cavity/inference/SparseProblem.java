package io.cavity.inference;

import io.cavity.Progress;
import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Sparse TAP on rows in this process, as tuning sees it.
 *
 * @param candidates the rows that a basis is taken from
 * @param positives the class that each field stands for
 */
public record SparseProblem(
    Solver limits, LocalShards shards, double[][] candidates, List<Integer> positives)
    implements Tunable {
  @Override
  public double[][] rows() {
    return shards.rows();
  }

  @Override
  public List<double[]> labels() {
    return positives.stream()
        .map(k -> Vectors.of(shards.count(), i -> shards.labels()[i] == k ? 1 : -1))
        .toList();
  }

  @Override
  public double tolerance() {
    return limits.tolerance();
  }

  /** A sweep's error is a length over all weights, of which any one row feels only a little. */
  @Override
  public SparseProblem withTolerance(double tolerance) {
    return new SparseProblem(limits.withTolerance(20 * tolerance), shards, candidates, positives);
  }

  public Sparse equations(Covariance covariance, Likelihood likelihood) {
    return new Sparse(
        shards.algebra(),
        limits,
        Basis.among(shards.algebra(), covariance, likelihood.noise(), candidates),
        likelihood,
        positives);
  }

  @Override
  public Trial at(Covariance covariance, Likelihood likelihood) {
    Sparse equations = equations(covariance, likelihood);
    return new Trial() {
      @Override
      public List<Solution> solve(List<Solution.Start> starts) {
        return equations.solve(shards, start(equations, starts), Progress.NONE).onRows(shards);
      }

      @Override
      public Evidence differentiate(List<Solution.Start> starts) {
        return new SparseSlopes(equations.solve(shards, start(equations, starts), Progress.NONE))
            .on(shards);
      }

      @Override
      public void close() {}
    };
  }

  /** Weights from these rows' sites, which may have been found under other hyperparameters. */
  public Sparse.Start start(Sparse equations, List<Solution.Start> sites) {
    if (sites.isEmpty()) {
      return equations.prior();
    }
    int length = Packed.length(equations.basis().size());
    double[] all =
        shards.sum((rows, labels, first) -> naturals(equations.basis(), rows, first, sites));
    return new Sparse.Start(
        IntStream.range(0, sites.size())
            .mapToObj(k -> Arrays.copyOfRange(all, k * length, (k + 1) * length))
            .toList());
  }

  /** A site speaks of the whole field, so the part that the features miss weakens it. */
  private double[] naturals(Basis basis, double[][] rows, int first, List<Solution.Start> sites) {
    Algebra algebra = shards.algebra();
    try (BasisFeatures features =
            new BasisFeatures(algebra, basis.covariance(), basis.rows(), basis.root());
        BasisFeatures.Block block = features.of(rows)) {
      double[][] columns = new double[rows.length][basis.size()];
      IntStream.range(0, rows.length).forEach(j -> block.features().read(j, 0, columns[j]));
      double[] missed =
          Vectors.of(
              rows.length,
              j -> Math.max(0, block.variances()[j] - Vectors.dot(columns[j], columns[j])));
      return sites.stream()
          .flatMapToDouble(
              site -> {
                double[] kept =
                    Vectors.of(
                        rows.length,
                        j -> 1 / (1 + missed[j] * Math.max(0, site.precisions()[first + j])));
                try (WeightedSums sums = new WeightedSums(algebra, basis.size())) {
                  sums.add(
                      columns,
                      Vectors.of(rows.length, j -> kept[j] * site.shifts()[first + j]),
                      Vectors.of(rows.length, j -> kept[j] * site.precisions()[first + j]),
                      block.features());
                  return Arrays.stream(sums.packed());
                }
              })
          .toArray();
    }
  }
}
