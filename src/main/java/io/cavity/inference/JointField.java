package io.cavity.inference;

import io.cavity.numerics.Vectors;
import java.util.Arrays;

/**
 * One field at several rows, as a Gaussian from which their labels' sites can be taken out again.
 * What is left of a group is N(μ − C g, C), with C = (Σ⁻¹ − diag τ)⁻¹. No τ is divided by, so a
 * label that says nothing costs no digits.
 *
 * @param means μ
 * @param covariance Σ, which is overwritten
 * @param priors each row's variance before any label
 */
public record JointField(double[] means, double[][] covariance, double[] priors) {
  /**
   * How many times its prior a variance may grow. Only flips and rounding take it past the prior.
   */
  private static final double MOST_GROWTH = 1e3;

  /** The field at each row alone. */
  public Fields marginals() {
    return new Fields(means, Vectors.of(means.length, i -> Math.max(0, covariance[i][i])));
  }

  /** Of a weighted sum over the rows. */
  public double varianceOf(double[] weights) {
    return Vectors.sum(weights.length, i -> weights[i] * Vectors.dot(covariance[i], weights));
  }

  /** The field at some of the rows. */
  public JointField slice(int from, int to) {
    return new JointField(
        Arrays.copyOfRange(means, from, to),
        Vectors.rows(to - from, i -> Arrays.copyOfRange(covariance[from + i], from, to)),
        Arrays.copyOfRange(priors, from, to));
  }

  /**
   * Takes out every row's site, given by its precision τ and its force g, where the sites are on
   * the field plus a noise u of variance s that all these rows share. Given the field h, that noise
   * has the precision P = 1/s + Σ τ and the mean s Σ g − τ·(h − μ)/P.
   */
  public Fields without(double[] precisions, double[] forces, double shared) {
    if (shared == 0) {
      return without(precisions, forces);
    }
    int size = means.length;
    double firmness = 1 / shared + Arrays.stream(precisions).sum();
    double[] links = Vectors.of(size, i -> Vectors.dot(covariance[i], precisions) / firmness);
    double common = (1 + Vectors.dot(links, precisions)) / firmness;
    double lift = shared * Arrays.stream(forces).sum();
    Fields noisy =
        new JointField(
                Vectors.of(size, i -> means[i] + lift),
                Vectors.rows(
                    size,
                    i -> Vectors.of(size, j -> covariance[i][j] - links[i] - links[j] + common)),
                Vectors.of(size, i -> priors[i] + shared))
            .without(precisions, forces);
    return new Fields(
        noisy.means(), Vectors.of(size, i -> Math.max(0, noisy.variances()[i] - shared)));
  }

  private Fields without(double[] precisions, double[] forces) {
    int size = means.length;
    double[] left = means.clone();
    double[] variances = Vectors.of(size, i -> covariance[i][i]);
    // Negative precisions go first, so that what is left is always a valid Gaussian.
    int[] order = Vectors.order(precisions);
    for (int step = 0; step < size; step++) {
      int i = order[step];
      if (variances[i] > 0) {
        double[] link = covariance[i];
        double share =
            Math.max(1 - precisions[i] * variances[i], variances[i] / (MOST_GROWTH * priors[i]));
        double gain = precisions[i] / share;
        Vectors.add(
            left, -(forces[i] + precisions[i] * (means[i] - left[i])) / share, link, 0, size);
        for (int later = step + 1; later < size; later++) {
          Vectors.add(covariance[order[later]], gain * link[order[later]], link, 0, size);
        }
        Arrays.setAll(variances, j -> variances[j] + gain * link[j] * link[j]);
      }
    }
    return new Fields(left, Vectors.of(size, i -> Math.max(0, variances[i])));
  }
}
