package io.cavity.inference.exact;

import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Solution;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.kernel.Gram;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/**
 * A mean-field posterior as the Gaussian q from which particles set out. It is over the latent
 * values u, in the order in which they are drawn:
 *
 * <pre>
 * u = L w, whose prior is w ~ N(0, I)
 * q ∝ prior × Π t_i, with ln t_i = a_i d_i − ½ τ_i d_i² and d = u − ū
 * w = w̄ + G e and d = B e, for e ~ N(0, I) under q</pre>
 *
 * For signs with Gaussian noise, u is the field plus its noise, and an outcome is a step in u.
 * Otherwise it is the field. Any guide gives the right answer, and a good one gives it sooner.
 */
final class Guide implements AutoCloseable {
  /** The share of each row's variance that keeps a singular K factorable. */
  private static final double JITTER = 1e-10;

  /**
   * The share of each τ that is kept where labels may be flipped. The posterior then has far tails,
   * which a narrow guide would miss unnoticed.
   */
  private static final double WITH_FLIPS = 0.2;

  /** The training rows in turn, those whose labels say most first. */
  final int[] order;

  /** The likelihood of u, and how much of the noise u holds. */
  final ObservationModel likelihood;

  final double noise;

  final List<Outcome> outcomes;
  final double[] weights;
  final double[] precisions;
  final double[] means;

  /** The rows of B, up to the diagonal. */
  final double[][] rows;

  /** ln ∫ prior × Π t. */
  final double logMass;

  /** L. */
  final Matrix root;

  private final GaussianProcess process;
  private final Algebra algebra;
  private final Matrix spread;

  Guide(DensePosterior guide, int field, List<Outcome> outcomes) {
    process = guide.process();
    algebra = process.algebra();
    Solution sites = guide.solutions().get(field);
    double[] cavity = sites.leftOut().variances();
    int n = outcomes.size();
    order = Vectors.order(Vectors.of(n, i -> -Math.abs(sites.precisions()[i]) * cavity[i]));
    ObservationModel whole = process.unshared().likelihood();
    boolean areSigns = whole.isScaleFree();
    boolean areSteps = areSigns && outcomes.stream().allMatch(y -> y.weight() == 1);
    likelihood = areSteps ? whole.withNoise(0).orElse(whole) : whole;
    noise = whole.noise() - likelihood.noise();
    this.outcomes = Arrays.stream(order).mapToObj(outcomes::get).toList();
    weights = Vectors.pick(sites.weights(), order);
    // Noise in u takes its part of each site's variance 1/τ. A negative τ could leave no valid q.
    double kept = likelihood.isLogConcave() || !areSigns ? 1 : WITH_FLIPS;
    double[] own = Vectors.of(n, i -> kept * Math.max(0, sites.precisions()[order[i]]));
    precisions = Vectors.of(n, i -> own[i] / Math.max(1e-6, 1 - noise * own[i]));
    root = priorRoot(Vectors.rows(n, i -> guide.rows()[order[i]]));
    means = algebra.triangularTimes(root, centre());
    spread = spread();
    rows = rowsOfB();
    logMass = Vectors.sum(n, i -> Math.log(spread.get(i, i))) - Vectors.dot(weights, means) / 2;
  }

  private Matrix priorRoot(double[][] ordered) {
    try (Gram gram = process.gram(ordered)) {
      Matrix k = algebra.zeros(ordered.length, ordered.length);
      gram.fill(k, 0);
      process.shared().select(order).addTo(k);
      k.addToDiagonal(Math.max(noise, JITTER * Vectors.maxAbs(gram.diagonal()) + 1e-100));
      return factored(k);
    }
  }

  /** G, with G Gᵀ = (I + Lᵀ T L)⁻¹. */
  private Matrix spread() {
    int n = order.length;
    try (Matrix scaled = lower(root, i -> Math.sqrt(precisions[i]))) {
      Matrix a = algebra.zeros(n, n);
      algebra.square(1, scaled.transpose(), 0, a);
      a.addToDiagonal(1);
      algebra.invertTriangular(factored(a));
      algebra.squareTriangular(a);
      return factored(a);
    }
  }

  /** A triangle with each row scaled, and zeros above it. */
  private Matrix lower(Matrix triangle, IntToDoubleFunction scale) {
    int n = order.length;
    double[][] columns = triangle.toColumns();
    Arrays.setAll(
        columns, j -> Vectors.of(n, i -> i < j ? 0 : scale.applyAsDouble(i) * columns[j][i]));
    return algebra.matrixOfColumns(n, columns);
  }

  private Matrix factored(Matrix symmetric) {
    if (!algebra.cholesky(symmetric)) {
      symmetric.close();
      throw process.under(likelihood).stuck();
    }
    return symmetric;
  }

  private double[][] rowsOfB() {
    int n = order.length;
    try (Matrix b = lower(spread, i -> 1)) {
      algebra.multiplyTriangular(1, root, b);
      double[][] columns = b.toColumns();
      return Vectors.rows(n, i -> Vectors.of(i + 1, j -> columns[j][i]));
    }
  }

  /** w̄ = Lᵀ a. */
  double[] centre() {
    return algebra.triangularTimes(root.transpose(), weights);
  }

  /** Turns columns of e into w − w̄. */
  void colour(Matrix draws) {
    algebra.multiplyTriangular(1, spread, draws);
  }

  @Override
  public void close() {
    root.close();
    spread.close();
  }
}
