package io.cavity.model.number;

import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.io.Json;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.quantity.Distribution;
import io.cavity.likelihood.quantity.Quantity;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import java.io.Serializable;
import java.util.List;

/**
 * A likelihood whose predictions have c times their variance, which makes up for tuned values that
 * fit the training rows better than new ones.
 *
 * @param factor c
 */
public record Widened(Quantity likelihood, double factor, Onward onward) implements Serializable {
  /**
   * What online learning goes on from.
   *
   * @param factor the c of rows that all have the usual noise
   * @param rows how many rows it rests on; 0 if it is not to be learnt
   * @param strays the share of the latest labels that the likelihood did not admit
   */
  record Onward(double factor, double rows, double strays) implements Serializable {}

  /** The chance outside the 90 % interval. */
  static final double TAILS = 0.1;

  /** How many rows the prior on c is worth. */
  private static final double PRIOR_ROWS = 20;

  /** How many standard errors the interval's share of the rows may be off. */
  private static final double SLACK = 3;

  private static final double LEAST_SLACK = 0.005;

  /** On far fewer rows, values that were tuned on a part of them overstate ln c about twice. */
  private static final double MANY_ROWS = 5000;

  /**
   * The noise itself is unsure on few rows, which widens intervals as it does under Student's t.
   */
  private static final double UNSURE_ROWS = 8;

  /** Of the penalty on ln² c. */
  private static final double PENALTY = 2;

  private static final double STEP = 0.05;
  private static final double LONGEST_STEP = 1;
  private static final double ACCURACY = 0.02;
  private static final int MOST_STEPS = 8;

  /** With a c that stays as it is. */
  public Widened(Quantity likelihood, double factor) {
    this(likelihood, factor, new Onward(factor, 0, 0));
  }

  /** From the content of a model file. */
  public static Widened read(Quantity likelihood, Json model) {
    double[] onward = model.list("calibration_online", 3).numbers();
    return new Widened(
        likelihood, model.get("calibration").number(), new Onward(onward[0], onward[1], onward[2]));
  }

  public Distribution at(Fields fields, int row) {
    return likelihood.outcome(
        fields.means()[row], factor * fields.variances()[row], factor * fields.noise(row));
  }

  public Estimates estimates(Fields fields, List<Notice> notices) {
    return new Estimates(fields, row -> at(fields, row), notices);
  }

  /**
   * With the c of the least log loss on these rows, or the nearest at which their 90 % intervals
   * are not plainly wrong. The two differ where a few rows are far off, as when a basis misses a
   * jump.
   */
  public Widened calibrated(LeaveOneOut heldOut) {
    Trial own = covering(heldOut, likeliest(heldOut), SLACK);
    LeaveOneOut even =
        score -> heldOut.sum((fields, rows) -> score.of(List.of(fields.get(0).copy()), rows));
    double evenly = likelihood.hasNoiseField() ? covering(even, own.x, 1).x : own.x;
    return new Widened(
        likelihood, Math.exp(own.x), new Onward(Math.exp(evenly), PRIOR_ROWS + own.rows, 0));
  }

  /** A value of ln c, and the weight of the rows that it rests on. */
  private record Trial(double x, double rows) {}

  /** ln c, by Newton's method, with two corrections for few rows. */
  private double likeliest(LeaveOneOut heldOut) {
    double x = 0;
    double count = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
      double[] logs = {x - STEP, x, x + STEP};
      double[] loss =
          heldOut.sum(
              (fields, rows) ->
                  Vectors.of(4, k -> k < 3 ? at(logs[k]).loss(fields.get(0), rows) : rows.count()));
      count = loss[3];
      double slope = (loss[2] - loss[0]) / (2 * STEP) + 2 * PENALTY * x;
      double bend = Math.max(0, (loss[0] - 2 * loss[1] + loss[2]) / (STEP * STEP)) + 2 * PENALTY;
      x -= Vectors.clamp(slope / bend, -LONGEST_STEP, LONGEST_STEP);
      if (Math.abs(slope / bend) < ACCURACY) {
        break;
      }
    }
    // A stream has held out no row yet, and learns its own c.
    return count == 0
        ? 0
        : x * (1 + count / (count + MANY_ROWS)) / 2 + Math.log1p(UNSURE_ROWS / count);
  }

  /**
   * Moves ln c until the share that is missed is within so many standard errors of a tenth. It
   * takes secants, on a scale on which Gaussian residuals give a line of slope ½. Residuals that
   * stop short give a far steeper one, so a step that passes an earlier trial goes half way to it.
   */
  private Trial covering(LeaveOneOut heldOut, double start, double errors) {
    double x = start;
    double move = 0;
    double before = 0;
    double weight = 0;
    double narrow = Double.NEGATIVE_INFINITY;
    double wide = Double.POSITIVE_INFINITY;
    for (int step = 0; step < 2 * MOST_STEPS; step++) {
      Widened trial = at(x);
      double[] sums = heldOut.sum((fields, rows) -> trial.misses(fields.get(0), rows));
      weight = sums[1];
      double missed = sums[0] / weight;
      double slack =
          Math.max(LEAST_SLACK, errors * Math.sqrt(TAILS * (1 - TAILS) * sums[2]) / weight);
      if (!(Math.abs(missed - TAILS) > slack + LEAST_SLACK / 2)) {
        break;
      }
      double now = reach(missed);
      double slope = step == 0 ? 0.5 : Math.max(0.1, (now - before) / move);
      double wanted = reach(Vectors.clamp(missed, TAILS - slack, TAILS + slack));
      narrow = missed > TAILS ? x : narrow;
      wide = missed > TAILS ? wide : x;
      double next = x + Vectors.clamp((wanted - now) / slope, -LONGEST_STEP, LONGEST_STEP);
      move = (next >= narrow && next <= wide ? next : (narrow + wide) / 2) - x;
      x += move;
      before = now;
    }
    return new Trial(x, weight);
  }

  /** ln of the deviations past which a Gaussian has this much in its two tails. */
  private static double reach(double missed) {
    return Math.log(-Normal.quantile(Vectors.clamp(missed, 1e-4, 0.99) / 2));
  }

  /** Σ w {@link #missed}, Σ w and Σ w². */
  private double[] misses(Fields fields, Observations rows) {
    double[] w = rows.weights();
    return new double[] {
      Vectors.sum(w.length, i -> w[i] * missed(at(fields, i), rows.outcome(0, i))),
      Vectors.sum(w.length, i -> w[i]),
      Vectors.dot(w, w)
    };
  }

  /**
   * How much of an outcome lies outside the 90 % interval. One that is rounded, censored or at a
   * floor spans many quantiles, and counts by their share.
   */
  double missed(Distribution said, Outcome written) {
    Outcome y = likelihood.meant(written);
    double step = y.low() == y.high() ? likelihood.gauge().step() : 0;
    double from = 1 - said.above(step > 0 ? y.low() - step : Math.nextDown(y.low()));
    double to = y.side() > 0 ? 1 : 1 - said.above(y.high());
    double inside = Math.min(to, 1 - TAILS / 2) - Math.max(from, TAILS / 2);
    return to - from > 1e-9 ? 1 - Math.max(0, inside) / (to - from) : inside > -1e-9 ? 0 : 1;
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
    model
        .put("calibration", factor)
        .put("calibration_online", new double[] {onward.factor, onward.rows, onward.strays});
  }
}
