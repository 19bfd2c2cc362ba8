package io.cavity.model.number;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.inference.online.OnlineFields;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.quantity.Gauge;
import io.cavity.likelihood.quantity.Quantity;
import io.cavity.numerics.Vectors;
import io.cavity.targets.RowName;
import java.util.List;
import java.util.function.Supplier;

/**
 * Teaches a field numbers or times, one at a time. The warp and the noise stay as they were tuned.
 * It learns the width of the intervals, and watches for labels that the warp was not made for. Not
 * thread-safe.
 */
public final class RunningWidth {
  /** The field keeps changing, so c rests on about so many of the latest rows. */
  private static final double MOST_ROWS = 1000;

  /** How fast a Gaussian's share outside the 90 % interval falls with ln c. */
  private static final double SLOPE = 0.17;

  private static final double LONGEST_STEP = 0.5;
  private static final double MOST_FACTOR = 1e6;

  /** Learning stops once this share of about so many of the latest labels are strays. */
  private static final double MOST_STRAYS = 0.05;

  private static final double WATCHED_ROWS = 200;

  private static final String REMEDY =
      "Online learning cannot change the label's scale. Fit again on all rows, with more {first-rows} or with {method sparse}.";

  private final OnlineFields online;
  private final Quantity likelihood;
  private double factor;
  private double rows;
  private double strayShare;
  private long strays;
  private String firstStray = "";

  public RunningWidth(Widened start, OnlineFields online) {
    this.online = online;
    likelihood = start.likelihood();
    factor = start.onward().factor();
    rows = start.onward().rows();
    strayShare = start.onward().strays();
  }

  /** Gives the row as it was predicted before. A row that is refused changes nothing. */
  public Estimates learn(double[] inputs, Outcome y, Supplier<RowName> name) {
    boolean isStray = !likelihood.admits(List.of(y));
    double share = strayShare + ((isStray ? 1 : 0) - strayShare) / WATCHED_ROWS;
    Gauge gauge = likelihood.gauge();
    if (isStray && gauge.isConstant()) {
      throw new InputException(
          Code.OUTGROWN_LABELS,
          "the label varies here, and was constant in the model's first rows. " + REMEDY);
    }
    if (share > MOST_STRAYS) {
      throw new InputException(
          Code.OUTGROWN_LABELS,
          "the label is often past a floor or ceiling of the rows that the model began with, or far outside their range. "
              + REMEDY);
    }
    Widened before = widened();
    Fields field = online.learn(inputs, List.of(isStray ? past(gauge, y) : y)).get(0);
    Estimates said = before.estimates(field, List.of());
    strayShare = share;
    if (isStray && strays++ == 0) {
      firstStray = name.get().toString();
    }
    if (rows > 0) { // Robbins and Monro's search for the c at which a tenth is missed
      rows = Math.min(MOST_ROWS, rows + y.weight());
      double excess = y.weight() * (before.missed(said.distribution(0), y) - Widened.TAILS);
      double step = Vectors.clamp(excess / (SLOPE * rows), -LONGEST_STEP, LONGEST_STEP);
      factor = Vectors.clamp(factor * Math.exp(step), 1 / MOST_FACTOR, MOST_FACTOR);
    }
    return said;
  }

  /** All that a stray can safely say: on which side of the known values it is. */
  private static Outcome past(Gauge gauge, Outcome y) {
    return y.low() > gauge.most()
        ? new Outcome(gauge.most(), Double.POSITIVE_INFINITY, y.weight())
        : new Outcome(Double.NEGATIVE_INFINITY, gauge.least(), y.weight());
  }

  private Widened widened() {
    return new Widened(likelihood, factor, new Widened.Onward(factor, rows, strayShare));
  }

  /** As it is now, with a warning of any strays. */
  public Widened snapshot(List<Notice> notices) {
    if (strays > 0) {
      String text =
          "The label is past a floor or ceiling of the rows that the model began with, or far outside their range, in {# row}, first in %s. Such a label is learnt only as lying on that side of the range, and is not predicted. If it is no mistake, fit again on all rows with {method sparse}.";
      notices.add(Notice.of(Code.OUTGROWN_LABELS, text, firstStray).counting(strays));
    }
    return widened();
  }
}
