package io.cavity.inference.noise;

import io.cavity.inference.Fields;
import io.cavity.inference.basis.Triangles;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.stream.IntStream;

/**
 * TAP for η in weight space, at one size of its prior. Row i's likelihood is the first field's Z_i,
 * as a function of η.
 */
final class NoiseSites {
  private static final int ROUNDS = 6;
  private static final double DAMPING = 0.75;

  /** Gauss–Hermite's rule of seven points, for a standard normal. */
  private static final double[] NODES = {
    -3.7504397177257425,
    -2.366759410734541,
    -1.1544053947399682,
    0,
    1.1544053947399682,
    2.366759410734541,
    3.7504397177257425
  };

  private static final double[] MASSES = {
    5.482688559722182e-4,
    0.03075712396758652,
    0.2401231786050127,
    0.4571428571428571,
    0.2401231786050127,
    0.03075712396758652,
    5.482688559722182e-4
  };

  /** The logarithm of a row's likelihood, if its noise is so many times the usual. */
  interface Evidence {
    double at(int row, double times);
  }

  private final Algebra algebra;
  private final double[][] features;
  private final double[] precisions;
  private final double[] shifts;

  /** The weights' posterior mean. */
  double[] weights = new double[0];

  /** η at each row without that row's site. */
  Fields cavities;

  /** Each row has some features f, whose weights have the prior N(0, I). */
  NoiseSites(Algebra algebra, double[][] features, Evidence evidence) {
    this.algebra = algebra;
    this.features = features;
    // Where the field is well known, a Gaussian residual says this much of its own variance.
    precisions = Vectors.of(features.length, i -> 0.25);
    shifts = new double[features.length];
    cavities = solve();
    for (int round = 0; round < ROUNDS; round++) {
      double share = round == 0 ? 1 : DAMPING;
      algebra
          .workers()
          .forEachRun(
              features.length,
              256,
              (from, to) -> IntStream.range(from, to).forEach(i -> renew(i, evidence, share)));
      cavities = solve();
    }
  }

  /** The likelihood is flat where η is low, so a precision could be negative. It is kept at 0. */
  private void renew(int row, Evidence evidence, double share) {
    double mean = cavities.means()[row];
    double variance = cavities.variances()[row];
    double width = Math.sqrt(variance);
    double[] logs =
        Vectors.of(NODES.length, k -> evidence.at(row, NoiseField.factor(mean + width * NODES[k])));
    double top = logs[Vectors.argMax(logs)];
    double[] masses =
        Vectors.shares(Vectors.of(logs.length, k -> MASSES[k] * Math.exp(logs[k] - top)));
    double move = Vectors.dot(masses, NODES);
    double shrinkage = Vectors.sum(NODES.length, k -> masses[k] * Math.pow(NODES[k] - move, 2));
    double precision = (1 / Vectors.clamp(shrinkage, 0.2, 1) - 1) / variance;
    double shift = move / width + precision * (mean + width * move);
    precisions[row] += share * (precision - precisions[row]);
    shifts[row] += share * (shift - shifts[row]);
  }

  private Fields solve() {
    int size = features[0].length;
    int n = features.length;
    double[][] scaled = Vectors.rows(n, i -> Vectors.times(Math.sqrt(precisions[i]), features[i]));
    try (Matrix weighed = algebra.matrixOfColumns(size, scaled);
        Matrix all = algebra.matrixOfColumns(size, features);
        Matrix lower = algebra.zeros(size, size)) {
      algebra.square(1, weighed, 0, lower);
      lower.addToDiagonal(1);
      algebra.cholesky(lower);
      double[][] root = Triangles.lower(Triangles.of(lower));
      algebra.solveTriangular(lower, all);
      double[] half = algebra.times(all, shifts);
      weights = Triangles.solveTransposed(root, half, size);
      double[] means = algebra.times(all.transpose(), half);
      double[] variances = algebra.columnSquares(all);
      double[] left = Vectors.of(n, i -> variances[i] / (1 - precisions[i] * variances[i]));
      return new Fields(
          Vectors.of(n, i -> means[i] - left[i] * (shifts[i] - precisions[i] * means[i])), left);
    }
  }
}
