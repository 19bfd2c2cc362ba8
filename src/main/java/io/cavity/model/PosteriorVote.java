package io.cavity.model;

import io.cavity.inference.Fields;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Random;

/** Draws from the posterior, which vote for the class whose field is highest. */
final class PosteriorVote {
  private static final int MEMBERS = 256;

  private final List<Fields> fields;

  /** For each member, a unit normal number for each field. All rows share them. */
  private final double[][] draws = new double[MEMBERS][];

  PosteriorVote(List<Fields> fields, long seed) {
    this.fields = fields;
    Random random = new Random(seed);
    for (int m = 0; m < MEMBERS; m += 2) {
      draws[m] = Vectors.of(fields.size(), k -> random.nextGaussian());
      draws[m + 1] = Vectors.times(-1, draws[m]);
    }
  }

  /** 1 − Σ q², where q is a class's share of the votes. */
  double[] disagreements() {
    return Vectors.of(fields.get(0).count(), fields.size() == 1 ? this::ofOneField : this::ofMany);
  }

  /** The vote of an infinite committee is known. */
  private double ofOneField(int row) {
    double variance = fields.get(0).variances()[row];
    double minority =
        variance == 0 ? 0 : Normal.cdf(-Math.abs(fields.get(0).means()[row]) / Math.sqrt(variance));
    return 2 * minority * (1 - minority);
  }

  private double ofMany(int row) {
    double[] means = Vectors.of(fields.size(), k -> fields.get(k).means()[row]);
    double[] deviations = Vectors.of(fields.size(), k -> Math.sqrt(fields.get(k).variances()[row]));
    double[] shares = new double[means.length];
    for (double[] draw : draws) {
      int best = 0;
      for (int k = 1; k < means.length; k++) {
        best =
            means[k] + deviations[k] * draw[k] > means[best] + deviations[best] * draw[best]
                ? k
                : best;
      }
      shares[best] += 1.0 / MEMBERS;
    }
    return 1 - Vectors.dot(shares, shares);
  }
}
