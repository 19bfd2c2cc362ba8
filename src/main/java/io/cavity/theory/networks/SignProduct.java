package io.cavity.theory.networks;

import io.cavity.numerics.Normal;
import io.cavity.theory.Quadrature;
import java.util.List;

/**
 * The mean product of the signs of two or three correlated normals with means z and variance 1.
 *
 * <p>By Plackett's identity its derivative in a correlation is its second derivative in the two
 * means. So it is the product for independent signs, plus an integral as the correlations grow.
 *
 * @param correlations by row
 */
record SignProduct(double[] z, double[] correlations) {
  private static final List<Quadrature.Node> RULE = new Quadrature(14).over(0, 1, 1);

  static double meanSign(double z) {
    return 2 * Normal.cdf(z) - 1;
  }

  double mean() {
    double mean = 1;
    for (double margin : z) {
      mean *= meanSign(margin);
    }
    for (Quadrature.Node node : RULE) {
      // The substitution t = 1 − u² removes the singularity of a perfect correlation.
      double u = node.at();
      for (int k = 1; k < z.length; k++) {
        for (int l = 0; l < k; l++) {
          mean += 2 * u * node.weight() * correlation(k, l) * mixedSlope(k, l, 1 - u * u);
        }
      }
    }
    return mean;
  }

  /** ∂/∂z_k: the density of normal k at zero, times twice the others' mean product there. */
  double slope(int k) {
    int a = (k + 1) % z.length;
    double spreadA = Math.sqrt(1 - correlation(k, a) * correlation(k, a));
    double marginA = (z[a] - correlation(k, a) * z[k]) / spreadA;
    if (z.length == 2) {
      return 2 * Normal.density(z[k]) * meanSign(marginA);
    }
    int b = (k + 2) % 3;
    double spreadB = Math.sqrt(1 - correlation(k, b) * correlation(k, b));
    double marginB = (z[b] - correlation(k, b) * z[k]) / spreadB;
    double partial =
        (correlation(a, b) - correlation(k, a) * correlation(k, b)) / (spreadA * spreadB);
    return 2
        * Normal.density(z[k])
        * new SignProduct(new double[] {marginA, marginB}, new double[] {1, partial, partial, 1})
            .mean();
  }

  /** ∂²/∂z_k∂z_l for k ≠ l, with all correlations multiplied by t. */
  double mixedSlope(int k, int l, double t) {
    double rho = t * correlation(k, l);
    double determinant = 1 - rho * rho;
    double distance = (z[k] * z[k] - 2 * rho * z[k] * z[l] + z[l] * z[l]) / determinant;
    if (distance > 80) {
      return 0;
    }
    double jump = 2 / Math.PI * Math.exp(-distance / 2) / Math.sqrt(determinant);
    if (z.length == 2) {
      return jump;
    }
    int m = 3 - k - l;
    double withK = t * correlation(m, k);
    double withL = t * correlation(m, l);
    double onK = (withK - rho * withL) / determinant;
    double onL = (withL - rho * withK) / determinant;
    double spread = Math.sqrt(1 - onK * withK - onL * withL);
    return jump * meanSign((z[m] - onK * z[k] - onL * z[l]) / spread);
  }

  double correlation(int k, int l) {
    return correlations[k * z.length + l];
  }
}
