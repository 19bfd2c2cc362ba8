package io.cavity.inference;

import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import java.util.List;

/**
 * Fields known through M basis rows, in O(M²) numbers. With K_MM = L Lᵀ, a row has the features f =
 * L⁻¹k_M(x), whose weights have the prior N(0, I). What the features miss of the row's variance,
 * k(x, x) − ‖f‖², keeps its prior.
 *
 * <p>A triangle is given by its columns, each from the diagonal down.
 */
public final class BasisPosterior extends Posterior {
  /**
   * The Gaussian weights of one field.
   *
   * @param mean μ
   * @param covariance the lower triangle of Σ
   */
  public record Weights(double[] mean, double[][] covariance, double logEvidence) {}

  private final double[][] root;
  private final List<Weights> weights;

  public BasisPosterior(
      Algebra algebra,
      Covariance covariance,
      Likelihood likelihood,
      double[][] basis,
      double[][] root,
      List<Weights> weights) {
    super(algebra, covariance, likelihood, basis, weights.size());
    this.root = root;
    this.weights = List.copyOf(weights);
  }

  @Override
  Predictor predictor() {
    return new BasisPredictor(this);
  }

  /** The triangle L. */
  public double[][] root() {
    return root;
  }

  public List<Weights> weights() {
    return weights;
  }

  @Override
  public double logEvidence() {
    return weights.stream().mapToDouble(Weights::logEvidence).sum();
  }
}
