package io.cavity.inference.sparse;

import io.cavity.inference.Inference;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.Triangles;
import io.cavity.kernel.Gram;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * The derivatives of the sparse log evidence. Its slope in a row's noise is e = (g² − r)/2, and in
 * its features d = g μ − τ A⁻¹f − 2 e f. So the weights on ∂K are L⁻ᵀD between basis and rows,
 * −L⁻ᵀD FᵀL⁻¹ within the basis, and e on the rows' diagonal.
 */
record SparseSlopes(SparseSolution solution) {
  private static final int DIAGONAL_RUN = 16;

  Inference.Evidence on(LocalShards shards) {

    List<Solution> solutions = solution.onRows(shards);
    Slopes slopes =
        solution.eachPart(shards, this::part).stream().reduce(Slopes::plus).orElseThrow();
    return new Inference.Evidence(
        solutions, slopes, solutions.stream().map(Solution::leftOut).toList());
  }

  private Slopes part(SparseSites sites, Observations data) {
    double[][] rows = data.rows();
    Algebra algebra = solution.process.algebra();
    Basis basis = solution.basis;
    int size = basis.size();
    double[][] features = new double[rows.length][];
    double[][] byFeatures = new double[rows.length][size];
    double[] byNoise = new double[rows.length];

    Consumer<SparseSites.Visit> addBlock =
        visit -> {
          algebra.multiplyTriangular(
              1, sites.inverseRoot(visit.field()).transpose(), visit.whitened());
          double[] mean = solution.weights.get(visit.field()).mean();
          double[] response = new double[size];
          for (int j = 0, i = visit.first(); j < visit.rows().length; j++, i++) {
            SparseSites.Row row = visit.rows()[j];
            double slope = (row.force() * row.force() - row.site().tilted().stiffness()) / 2;
            features[i] = visit.field() == 0 ? visit.features()[j].clone() : features[i];
            visit.whitened().read(j, 0, response);
            Vectors.add(byFeatures[i], row.force(), mean, 0, size);
            Vectors.add(byFeatures[i], -row.site().precision(), response, 0, size);
            Vectors.add(byFeatures[i], -2 * slope, features[i], 0, size);
            byNoise[i] += slope;
          }
        };
    sites.visit(data, addBlock);
    double[][] both = Vectors.stack(List.of(basis.rows(), rows));
    try (Matrix root = Triangles.matrix(algebra, basis.root());
        Matrix f = algebra.matrixOfColumns(size, features);
        Matrix d = algebra.matrixOfColumns(size, byFeatures);
        Matrix weights = algebra.matrix(both.length, size);
        Gram gram = solution.process.gram(both)) {
      algebra.solveTriangular(root.transpose(), f);
      algebra.solveTriangular(root.transpose(), d);
      algebra.multiply(-0.5, d, f.transpose(), 0, weights.rows(0, size));
      algebra.multiply(-0.5, f, d.transpose(), 1, weights.rows(0, size));
      Slopes.Weights withBasis =
          (m, into) -> {
            weights.rows(0, size).read(m, m, into);
            for (int i = 0; i < rows.length; i++) {
              into[size + i] = d.get(m, i);
            }
          };
      return gram.slopes(size, withBasis).plus(diagonal(gram, rows, byNoise));
    }
  }

  private static Slopes diagonal(Gram gram, double[][] rows, double[] byNoise) {
    List<Slopes> runs = new ArrayList<>();
    for (int from = 0; from < rows.length; from += DIAGONAL_RUN) {
      int to = Math.min(rows.length, from + DIAGONAL_RUN);
      double[] own = Arrays.copyOfRange(byNoise, from, to);
      try (Gram few = gram.on(Arrays.copyOfRange(rows, from, to))) {
        runs.add(few.slopes((j, into) -> Arrays.setAll(into, i -> i == j ? 2 * own[j] : 0)));
      }
    }
    return runs.stream().reduce(Slopes::plus).orElseThrow();
  }
}
