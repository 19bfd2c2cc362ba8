package io.cavity.theory.networks;

import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;

/** Two or three correlated fields. Whether their signs s vote for y is a + b Σs + c Πs. */
record FullLikelihood(int units) implements VoteLikelihood {
  /** Z is a difference of terms near 1, so it is held above their rounding error. */
  private static final double FLOOR = 1e-10;

  private record Expansion(double constant, double ofSum, double ofProduct) {
    double probability(double[] z, double product) {
      double sum = Vectors.sum(z.length, k -> SignProduct.meanSign(z[k]));
      return Vectors.clamp(constant + ofSum * sum + ofProduct * product, 0, 1);
    }
  }

  private Expansion expansion(int label) {
    if (units == 3) {
      return new Expansion(0.5, label / 4.0, -label / 4.0);
    }
    return label == 0 ? new Expansion(0.5, 0, -0.5) : new Expansion(0.25, label / 4.0, 0.25);
  }

  @Override
  public Response respond(int label, double[] fields, double[] covariance) {
    SignProduct signs = signs(fields, covariance);
    Expansion vote = expansion(label);
    double[] z = signs.z();
    double probability = FLOOR + vote.probability(z, signs.mean());
    double[] first =
        Vectors.of(
            units, k -> 2 * vote.ofSum * Normal.density(z[k]) + vote.ofProduct * signs.slope(k));
    double[] second = new double[entries()];
    for (int k = 0; k < units; k++) {
      // Z ignores the scale of a field, so Σ_l ρ_kl ∂²Z/∂z_k∂z_l = −z_k ∂Z/∂z_k.
      second[diagonal(k)] = -z[k] * first[k];
      for (int l = 0; l < units; l++) {
        if (l != k) {
          second[k * units + l] = vote.ofProduct * signs.mixedSlope(k, l, 1);
          second[diagonal(k)] -= signs.correlation(k, l) * second[k * units + l];
        }
      }
    }
    double[] spreads = spreads(covariance);
    double[] slopes = Vectors.of(units, k -> first[k] / (probability * spreads[k]));
    double[] curvature = outer(slopes);
    for (int i = 0; i < curvature.length; i++) {
      curvature[i] -= second[i] / (probability * spreads[row(i)] * spreads[column(i)]);
    }
    return new Response(Math.log(probability), slopes, curvature);
  }

  @Override
  public int predict(double[] fields, double[] covariance) {
    SignProduct signs = signs(fields, covariance);
    double product = signs.mean();
    double plus = expansion(1).probability(signs.z(), product);
    double minus = expansion(-1).probability(signs.z(), product);
    if (1 - plus - minus > Math.max(plus, minus)) {
      return 0;
    }
    return plus >= minus ? 1 : -1;
  }

  /** The chance that two draws from the belief vote differently. */
  double disagreement(double[] fields, double[] covariance) {
    SignProduct signs = signs(fields, covariance);
    double product = signs.mean();
    double plus = expansion(1).probability(signs.z(), product);
    double minus = expansion(-1).probability(signs.z(), product);
    return 1 - plus * plus - minus * minus - Math.pow(1 - plus - minus, 2);
  }

  private SignProduct signs(double[] fields, double[] covariance) {
    double[] spreads = spreads(covariance);
    return new SignProduct(
        Vectors.of(units, k -> fields[k] / spreads[k]),
        Vectors.of(entries(), i -> covariance[i] / (spreads[row(i)] * spreads[column(i)])));
  }

  private double[] spreads(double[] covariance) {
    return Vectors.of(units, k -> Math.sqrt(covariance[diagonal(k)]));
  }

  @Override
  public double[] covariance(double[] precision) {
    double[][] symmetric = new double[units][units];
    for (int i = 0; i < entries(); i++) {
      symmetric[row(i)][column(i)] = (precision[i] + precision[column(i) * units + row(i)]) / 2;
    }
    EigenDecomposition modes = new EigenDecomposition(MatrixUtils.createRealMatrix(symmetric));
    double[] covariance = new double[entries()];
    for (int m = 0; m < units; m++) {
      double[] mode = modes.getEigenvector(m).toArray();
      // Where the units have not specialised, an eigenvalue scatters about zero.
      double variance = 1 / (1 + Math.max(-0.5, modes.getRealEigenvalue(m)));
      for (int i = 0; i < entries(); i++) {
        covariance[i] += variance * mode[row(i)] * mode[column(i)];
      }
    }
    return covariance;
  }

  @Override
  public boolean isDiagonal() {
    return false;
  }
}
