package io.cavity.theory.setting;

import io.cavity.Require;
import io.cavity.numerics.Vectors;

/**
 * The network ŷ = a·σ(Wᵀx/√d + b), trained on Σ ℓ(y, ŷ) + λ Σ g(row of W) + d λ_a ‖a‖²/2.
 *
 * @param a the second layer, or where its training starts; its length is the number k of units
 * @param b the biases, likewise
 * @param lambdaA λ_a. Without it a trained second layer could grow while W shrinks.
 */
public record TwoLayerNetwork(
    Activation activation,
    Loss loss,
    Penalty penalty,
    double lambda,
    double[] a,
    boolean trainsA,
    double lambdaA,
    double[] b,
    boolean trainsB) {
  /** The quadrature grows exponentially with the units. */
  public static final int MOST_UNITS = 5;

  public TwoLayerNetwork {
    Require.positive("{lambda}", lambda);
    Require.between("The number of units (a)", 1, MOST_UNITS, a.length);
    Require.that(b.length == a.length, "The length of b", a.length + ", as a's is", b.length);
    boolean finite = Double.isFinite(Vectors.maxAbs(a) + Vectors.maxAbs(b));
    Require.that(finite, "Each a and b", "finite", Double.NaN);
    Require.notNegative("lambda_a", lambdaA);
    Require.that(!trainsA || lambdaA > 0, "With train_a, lambda_a", "above 0", lambdaA);
  }

  public int units() {
    return a.length;
  }

  public boolean isRidge() {
    return penalty == Penalty.Norm.L2;
  }

  public boolean hasCorners() {
    return !activation.rounded(1).equals(activation) || !loss.rounded(1).equals(loss);
  }

  /** Whether the risk is known to have a single minimum. */
  public boolean isConvex() {
    return activation == Activation.Smooth.LINEAR
        && !trainsA
        && (loss instanceof Loss.Margin || loss instanceof Loss.Square);
  }

  /** With corners rounded over this width. */
  public TwoLayerNetwork rounded(double width) {
    return with(activation.rounded(width), loss.rounded(width), lambda);
  }

  TwoLayerNetwork with(Activation sigma, Loss ell, double strength) {
    return new TwoLayerNetwork(sigma, ell, penalty, strength, a, trainsA, lambdaA, b, trainsB);
  }

  /** ŷ for these fields of the units, under a second layer. */
  public double output(double[] second, double[] fields) {
    double sum = 0;
    for (int j = 0; j < fields.length; j++) {
      sum += second[j] * activation.value(fields[j]);
    }
    return sum;
  }
}
