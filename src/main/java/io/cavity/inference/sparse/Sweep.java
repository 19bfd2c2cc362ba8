package io.cavity.inference.sparse;

import io.cavity.inference.Observations;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.WeightedSums;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;

/** One sweep of sparse TAP: for each field, what all labels say under the present weights. */
record Sweep(Basis basis, ObservationModel likelihood, List<WhitenedWeights> fields)
    implements Pass {
  private static final int SCALARS = 4;

  /** A row far from the boundary adds less than rounding to A, and is left out of the product. */
  private static final double NEGLIGIBLE = 1e-16;

  /**
   * One field's totals.
   *
   * @param sums Σ g u and Σ τ u uᵀ, {@link Packed}
   * @param gain the rows' part of the objective
   * @param capped how many rows have no cavity
   * @param contradicted how many rows, if there is no noise, the field cannot explain
   * @param ignored the slope of the gain in ln σ² that steps do not follow, as they keep τ above 0
   */
  record Totals(double[] sums, double gain, double capped, double contradicted, double ignored) {}

  Totals totals(double[] all, int field) {
    int end = (field + 1) * stride();
    double[] sums = Arrays.copyOfRange(all, end - stride(), end - SCALARS);
    return new Totals(sums, all[end - 4], all[end - 3], all[end - 2], all[end - 1]);
  }

  private static double worthAdding(SparseSites.Row row) {
    double precision = row.site().precision();
    return Math.abs(precision) * row.variance() < NEGLIGIBLE ? 0 : precision;
  }

  SparseSites sites(Algebra algebra) {
    return new SparseSites(algebra, basis, likelihood, fields);
  }

  private int stride() {
    return Packed.length(basis.size()) + SCALARS;
  }

  @Override
  public Sum open(Algebra algebra) {
    SparseSites sites = sites(algebra);
    List<WeightedSums> sums =
        fields.stream().map(field -> new WeightedSums(algebra, basis.size())).toList();
    double[][] scalars = new double[fields.size()][SCALARS];
    return new Sum() {
      @Override
      public void add(Observations rows) {
        sites.visit(
            rows, visit -> addBlock(visit, sums.get(visit.field()), scalars[visit.field()]));
      }

      @Override
      public double[] total() {
        return Vectors.join(
            Vectors.rows(sums.size(), k -> Vectors.join(Packed.of(sums.get(k)), scalars[k])));
      }

      @Override
      public void close() {
        sites.close();
        sums.forEach(WeightedSums::close);
      }
    };
  }

  private static void addBlock(SparseSites.Visit visit, WeightedSums sums, double[] scalars) {
    SparseSites.Row[] block = visit.rows();
    for (SparseSites.Row row : block) {
      scalars[0] += row.gain();
      scalars[1] += row.site().capped() ? 1 : 0;
      scalars[2] += row.isContradicted() ? 1 : 0;
      scalars[3] += (row.site().precision() - row.site().tilted().precision()) * row.variance() / 2;
    }
    double[] forces = Vectors.of(block.length, j -> block[j].force());
    double[] precisions = Vectors.of(block.length, j -> worthAdding(block[j]));
    sums.add(visit.columns(), forces, precisions, visit.whitened());
  }
}
