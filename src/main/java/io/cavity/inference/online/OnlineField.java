package io.cavity.inference.online;

import io.cavity.inference.basis.BasisWeights;
import io.cavity.inference.basis.Triangles;
import io.cavity.likelihood.Tilted;
import io.cavity.numerics.Vectors;
import java.util.Arrays;

/** The weights N(μ, Σ) of one field on an {@link OnlineBasis}, changed in place. */
final class OnlineField {
  private double[] mean;
  private double[][] covariance;
  private int size;
  private double logEvidence;

  OnlineField(BasisWeights weights, int room) {
    mean = weights.mean();
    covariance = Triangles.symmetric(weights.covariance());
    size = mean.length;
    logEvidence = weights.logEvidence();
    reserve(room);
  }

  static OnlineField prior(int size, int room) {
    double[][] identity = Vectors.rows(size, j -> Vectors.of(size - j, i -> i == 0 ? 1 : 0));
    return new OnlineField(new BasisWeights(new double[size], identity, 0), room);
  }

  /** A copy of this field, or with the sign −1 of its negative. */
  BasisWeights weights(double sign) {
    return new BasisWeights(
        Vectors.of(size, m -> sign * mean[m]), Triangles.pack(covariance, size), logEvidence);
  }

  void reserve(int room) {
    mean = Arrays.copyOf(mean, room);
    covariance = Triangles.resized(covariance, room);
  }

  /** μ, followed by numbers that mean nothing. */
  double[] mean() {
    return mean;
  }

  /** Σ f, with room for one more number. */
  double[] response(double[] features) {
    double[] response = new double[size + 1];
    for (int j = 0; j < size; j++) {
      Vectors.add(response, features[j], covariance[j], 0, size);
    }
    return response;
  }

  /** Adds a weight at its prior. */
  void extend() {
    for (int j = 0; j < size; j++) {
      covariance[j][size] = 0;
      covariance[size][j] = 0;
    }
    covariance[size][size] = 1;
    mean[size++] = 0;
  }

  /** μ ← μ + g t and Σ ← Σ − r t tᵀ. */
  void absorb(Tilted site, double logProbability, double[] response) {
    Vectors.add(mean, site.force(), response, 0, size);
    // With √|r| on both sides, Σ stays symmetric to the last bit.
    double[] scaled = Vectors.times(Math.sqrt(Math.abs(site.stiffness())), response);
    for (int j = 0; j < size; j++) {
      Vectors.add(covariance[j], -Math.signum(site.stiffness()) * scaled[j], scaled, 0, size);
    }
    logEvidence += logProbability;
  }

  /** Rotates the weights, and integrates out the last. */
  void forget(Rotations rotations) {
    rotations.apply(mean);
    for (int step = 0; step < rotations.cosines().length; step++) {
      rotations.apply(step, covariance, 0, size);
    }
    size--;
    for (int j = 0; j < size; j++) {
      rotations.apply(covariance[j]);
    }
    Triangles.mirror(covariance, size);
  }
}
