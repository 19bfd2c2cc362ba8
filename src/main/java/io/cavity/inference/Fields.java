package io.cavity.inference;

import io.cavity.numerics.Vectors;

/** The Gaussian field at each of some rows. */
public record Fields(double[] means, double[] variances) {
  public int count() {
    return means.length;
  }

  /** z for the label +1. */
  public double margin(int row, Likelihood likelihood) {
    return likelihood.margin(means[row], variances[row]);
  }

  /** −Σ ln p(y), for labels ±1. */
  public double totalLoss(double[] labels, Likelihood likelihood) {
    return -Vectors.sum(count(), i -> likelihood.logProbability(labels[i] * margin(i, likelihood)));
  }
}
