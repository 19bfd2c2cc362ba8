package io.cavity.theory.replica;

import static org.apache.commons.math3.linear.MatrixUtils.createRealMatrix;

import io.cavity.numerics.Vectors;
import io.cavity.theory.setting.TwoLayerNetwork;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * Averages over one input's weights w, which maximise B·w − wᵀq̂ w/2 − λ g(w) in a Gaussian field
 * B. The ridge has them in closed form, and any other penalty by quadrature.
 */
final class TwoLayerPenaltySide {
  private static final int MOST_STEPS = 5000;

  private final TwoLayerNetwork network;
  private final SpikedGrid grid;
  private final RealMatrix spread;
  private final double[][] curvature;
  private final double steepest;
  private final double momentum;

  /** χ = E ∂w/∂B, and q = E w wᵀ. */
  final RealMatrix chi;

  final RealMatrix q;

  /** The mean penalty E g(w), without its strength λ. */
  final double penalty;

  /** False if there is no maximum. Then the curvature has been raised, to let a search go on. */
  final boolean isBounded;

  TwoLayerPenaltySide(
      TwoLayerNetwork network, RealMatrix qHat, RealMatrix fieldCovariance, SpikedGrid grid) {
    this.network = network;
    this.grid = grid;
    int k = network.units();
    double[] eigenvalues = Symmetric.eigenvalues(qHat);
    double floor =
        network.isRidge() ? -0.95 * network.lambda() : 1e-3 * Math.abs(eigenvalues[0]) + 1e-12;
    RealMatrix raised = Symmetric.map(qHat, value -> Math.max(value, floor));
    isBounded = eigenvalues[k - 1] >= floor;
    curvature = raised.getData();
    steepest = Math.max(eigenvalues[0], floor);
    double rootOfRatio = Math.sqrt(Math.max(eigenvalues[k - 1], floor) / steepest);
    momentum = (1 - rootOfRatio) / (1 + rootOfRatio);
    spread = Symmetric.root(fieldCovariance);
    if (network.isRidge()) {
      chi = Symmetric.map(raised, value -> 1 / (value + network.lambda()));
      q = Symmetric.of(chi.multiply(fieldCovariance).multiply(chi));
      penalty = q.getTrace() / 2;
      return;
    }
    double[][] squared = new double[k][k];
    double[][] byNoise = new double[k][k];
    double sum = 0;
    for (int i = 0; i < grid.weights().length; i++) {
      double[] w = maximiser(spread.operate(grid.nodes().get(i)));
      Symmetric.addOuter(squared, grid.weights()[i], w, w);
      Symmetric.addOuter(byNoise, grid.weights()[i], w, grid.nodes().get(i));
      sum += grid.weights()[i] * network.penalty().value(w);
    }
    chi = Symmetric.of(createRealMatrix(byNoise).multiply(Symmetric.inverseOfRoot(spread)));
    q = createRealMatrix(squared);
    penalty = sum;
  }

  /** By Nesterov's proximal steps, whose best momentum follows from the eigenvalues. */
  private double[] maximiser(double[] field) {
    double[] w = new double[field.length];
    double[] ahead = w;
    for (int step = 0; step < MOST_STEPS; step++) {
      double[] uphill = ahead.clone();
      for (int j = 0; j < w.length; j++) {
        uphill[j] += (field[j] - Vectors.dot(curvature[j], ahead)) / steepest;
      }
      double[] next = network.penalty().proximal(uphill, network.lambda() / steepest);
      if (Vectors.maxAbs(Vectors.minus(next, ahead)) <= 1e-13 * Vectors.maxAbs(next)) {
        return next;
      }
      ahead = Vectors.plus(next, momentum, Vectors.minus(next, w));
      w = next;
    }
    return w;
  }

  /** E K ⊗ K, where K = ∂w/∂B. */
  RealMatrix responseSquared() {
    int k = network.units();
    double[][] sum = new double[k * k][k * k];
    if (network.isRidge()) {
      Symmetric.addKroneckerSquare(sum, 1, chi.getData());
      return createRealMatrix(sum);
    }
    double nudge = 1e-6 * spread.getFrobeniusNorm();
    for (int i = 0; i < grid.weights().length; i++) {
      double[] field = spread.operate(grid.nodes().get(i));
      double[] w = maximiser(field);
      double[][] response = new double[k][];
      for (int j = 0; j < k; j++) {
        double[] nudged = field.clone();
        nudged[j] += nudge;
        response[j] = Vectors.times(1 / nudge, Vectors.minus(maximiser(nudged), w));
      }
      Symmetric.addKroneckerSquare(sum, grid.weights()[i], response);
    }
    return createRealMatrix(sum);
  }
}
