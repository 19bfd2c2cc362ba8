package io.cavity.theory.networks;

import io.cavity.numerics.Vectors;

/** Independent fields, so that V is diagonal: Z = κ + (1 − 2κ) P(most units agree with y). */
record TreeLikelihood(int units, double flip) implements VoteLikelihood {
  @Override
  public Response respond(int label, double[] fields, double[] variances) {
    Vote vote = vote(label, fields, variances);
    double explained = (1 - 2 * flip) * vote.chance();
    double share = flip == 0 ? 1 : explained / (flip + explained);
    double[] slopes = vote.slopes();
    double[] curvature = new double[units];
    for (int k = 0; k < units; k++) {
      slopes[k] *= label * share / Math.sqrt(variances[k]);
      // The field's variance V − V² r stays positive, though rounding far in the tail may deny it.
      curvature[k] = Math.min(slopes[k] * (slopes[k] + fields[k] / variances[k]), 1 / variances[k]);
    }
    return new Response(
        flip == 0 ? vote.logChance() : Math.log(flip + explained), slopes, curvature);
  }

  @Override
  public int predict(double[] fields, double[] variances) {
    boolean positive = units == 1 ? fields[0] >= 0 : vote(1, fields, variances).chance() >= 0.5;
    return positive ? 1 : -1;
  }

  /** The logarithm of the chance that the prediction is not the clean label. */
  double doubt(double[] fields, double[] variances) {
    return vote(-predict(fields, variances), fields, variances).logChance();
  }

  private Vote vote(int label, double[] fields, double[] variances) {
    return new Vote(Vectors.of(units, k -> label * fields[k] / Math.sqrt(variances[k])));
  }

  @Override
  public double[] covariance(double[] precision) {
    return Vectors.of(units, k -> 1 / (1 + Math.max(0, precision[k])));
  }

  @Override
  public boolean isDiagonal() {
    return true;
  }
}
