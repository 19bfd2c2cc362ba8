package io.cavity.model.number;

import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.io.Json;
import io.cavity.likelihood.quantity.Distribution;
import io.cavity.likelihood.quantity.Quantity;
import io.cavity.numerics.Vectors;
import java.io.Serializable;
import java.util.List;

/**
 * A likelihood whose predictions have c times their variance, which makes up for tuned values that
 * fit the training rows better than new ones.
 *
 * @param factor c
 */
public record Widened(Quantity likelihood, double factor) implements Serializable {
  /** Of the penalty on ln² c. */
  private static final double PENALTY = 2;

  private static final double STEP = 0.05;
  private static final double LONGEST_STEP = 1;
  private static final double ACCURACY = 0.02;
  private static final int MOST_STEPS = 8;

  public Distribution at(Fields fields, int row) {
    return likelihood.outcome(
        fields.means()[row], factor * fields.variances()[row], factor * fields.noise(row));
  }

  public Estimates estimates(Fields fields, List<Notice> notices) {
    return new Estimates(fields, row -> at(fields, row), notices);
  }

  /** With the c of the least log loss on these rows, by Newton's method in ln c. */
  public Widened calibrated(LeaveOneOut heldOut) {
    double x = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
      double[] logs = {x - STEP, x, x + STEP};
      double[] loss =
          heldOut.sum((fields, rows) -> Vectors.of(3, k -> at(logs[k]).loss(fields.get(0), rows)));
      double slope = (loss[2] - loss[0]) / (2 * STEP) + 2 * PENALTY * x;
      double bend = Math.max(0, (loss[0] - 2 * loss[1] + loss[2]) / (STEP * STEP)) + 2 * PENALTY;
      x -= Vectors.clamp(slope / bend, -LONGEST_STEP, LONGEST_STEP);
      if (Math.abs(slope / bend) < ACCURACY) {
        break;
      }
    }
    return at(x);
  }

  private Widened at(double logarithm) {
    return new Widened(likelihood, Math.exp(logarithm));
  }

  private double loss(Fields fields, Observations rows) {
    return -Vectors.sum(
        rows.count(), i -> rows.weights()[i] * at(fields, i).logProbability(rows.outcome(0, i)));
  }

  /** Of a new outcome on the field's scale, if it were Gaussian, in nats. */
  public double entropy(double mean, double variance) {
    double noise = likelihood.outcome(mean, variance, 1).noise();
    return Math.log(2 * Math.PI * Math.E * factor * (variance + noise)) / 2;
  }

  public void write(Json.Fields model) {
    Quantities.write(likelihood, model);
    model.put("calibration", factor);
  }
}
