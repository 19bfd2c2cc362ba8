package io.cavity.theory.setting;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.exception.MathIllegalArgumentException;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;

/**
 * Inputs x = W* (√ρ ⊙ c)/√d + √η N(0, I), where a latent c and the label come from a few clusters.
 *
 * @param rho ρ, the strength of each of the k* spikes
 * @param overlaps T = W*ᵀW* / d
 * @param eta η, the variance of the input noise
 * @param gaussian if c is Gaussian, its law. The clusters are then the nodes of its quadrature.
 */
public record SpikedData(
    List<Cluster> clusters,
    double[] rho,
    double[][] overlaps,
    double eta,
    Optional<GaussianLatent> gaussian) {
  private static final int MOST_SPIKES = 12;
  private static final int MOST_CLUSTERS = 256;

  public SpikedData {
    clusters = List.copyOf(clusters);
    Require.positive("{eta}", eta);
    Require.between("The number of spikes (rho)", 1, MOST_SPIKES, rho.length);
    Arrays.stream(rho).forEach(strength -> Require.notNegative("{rho}", strength));
    int size = rho.length;
    int count = clusters.size();
    Require.that(
        count <= MOST_CLUSTERS, "The number of clusters", "at most " + MOST_CLUSTERS, count);
    for (Cluster cluster : clusters) {
      double[] c = cluster.latent();
      Require.that(c.length == size, "The length of each c", size + ", as rho's is", c.length);
      boolean finite = Double.isFinite(Vectors.maxAbs(c) + cluster.label());
      Require.that(finite, "Each c and y", "finite", Double.NaN);
      Require.positive("A cluster's p", cluster.probability());
    }
    double total = clusters.stream().mapToDouble(Cluster::probability).sum();
    Require.that(Math.abs(total - 1) < 1e-6, "The sum of the clusters' p", "1", total);
    if (overlaps.length != size || !isCovariance(overlaps)) {
      throw new InputException(
          Code.BAD_VALUE,
          "T must be a symmetric, positive definite matrix of %s by %s.",
          size,
          size);
    }
  }

  private static boolean isCovariance(double[][] matrix) {
    try {
      return new CholeskyDecomposition(MatrixUtils.createRealMatrix(matrix))
          .getSolver()
          .isNonSingular();
    } catch (MathIllegalArgumentException asymmetricOrIndefinite) {
      return false;
    }
  }

  /** One spike, with c = y = +1 at this probability and −1 otherwise. */
  public static SpikedData twoClusters(double rho, double eta, double pPlus) {
    Require.that(pPlus > 0 && pPlus < 1, "{p-plus}", "between 0 and 1", pPlus);
    Cluster plus = new Cluster(new double[] {1}, 1, pPlus);
    Cluster minus = new Cluster(new double[] {-1}, -1, 1 - pPlus);
    return new SpikedData(
        List.of(plus, minus), new double[] {rho}, new double[][] {{1}}, eta, Optional.empty());
  }

  /** The number k* of hidden directions. */
  public int spikes() {
    return rho.length;
  }

  /** A cluster's centre along the spikes, √ρ ⊙ c. */
  public double[] signal(Cluster cluster) {
    return Vectors.of(spikes(), s -> Math.sqrt(rho[s]) * cluster.latent()[s]);
  }

  /** The probability of a label above 0. */
  public double positiveShare() {
    return clusters.stream().mapToDouble(c -> c.label() > 0 ? c.probability() : 0).sum();
  }

  /** Whether every label is ±1, so that there is an error rate. */
  public boolean isBinary() {
    return clusters.stream().allMatch(cluster -> Math.abs(cluster.label()) == 1);
  }
}
