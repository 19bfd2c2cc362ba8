package io.cavity.likelihood;

import io.cavity.numerics.RootSearch;

/**
 * The mass, mean and variance of p(y | h)^w N(h; m, λ), by the trapezoid rule, which converges
 * geometrically for so smooth an integrand. With t = y h, the nodes are t = b sinh u at even steps
 * of u: close together where the likelihood turns, and further apart where only a wide Gaussian is
 * left. They run outwards from the peak until nothing more can count.
 */
final class TiltedIntegral {
  /** A node this many nats below the highest adds less than rounding. */
  private static final double DEPTH = 38;

  /** b, and how far the likelihood's turn reaches, both in its own width √v. */
  private static final double BEND = 8;

  private static final double TURN = 6;

  /**
   * The longest step, in deviations of a Gaussian and in widths of the turn. Flips sharpen the
   * turn.
   */
  private static final double GAUSSIAN_STEP = 0.6;

  private static final double TURN_STEP = 0.35;
  private static final double TURN_STEP_WITH_FLIPS = 0.15;

  /** ln Z, and what the label makes of the field. */
  record Average(double logProbability, Tilted tilted) {}

  private final int sign;
  private final double weight;
  private final Likelihood likelihood;
  private final double centre;
  private final double variance;
  private final double width;

  /** The t from which the nodes run. */
  private final double origin;

  // Of the nodes so far: the highest logarithm, and under it the mass, and the mean and squared
  // spread of t − origin.
  private double top = Double.NEGATIVE_INFINITY;
  private double mass;
  private double offset;
  private double squares;

  TiltedIntegral(Likelihood likelihood, int sign, double weight, double mean, double variance) {
    this.sign = sign;
    this.weight = weight;
    this.likelihood = likelihood;
    this.centre = sign * mean;
    this.variance = variance;
    this.width = Math.sqrt(likelihood.noise());
    this.origin = likelihood.isLogConcave() ? peak() : centre;
  }

  private double peak() {
    RootSearch search = new RootSearch(centre, centre, Double.POSITIVE_INFINITY, 1e-3);
    double pull = variance * weight;
    while (true) {
      Tilted point = likelihood.tilt(1, search.x(), 0);
      double slope = 1 + pull * point.stiffness();
      if (!search.moves(
          search.x() - centre - pull * point.force(), slope, Math.sqrt(variance / slope))) {
        return search.x();
      }
    }
  }

  Average average() {
    double step = step();
    walk(step, 0);
    walk(-step, Math.expm1(-step));
    double shift = origin - centre + offset;
    double shrinkage = squares / mass / variance;
    shrinkage = likelihood.isLogConcave() ? Math.min(1, shrinkage) : shrinkage;
    return new Average(
        top + Math.log(mass * step / Math.sqrt(2 * Math.PI * variance)),
        new Tilted(
            sign * Math.max(0, shift) / variance,
            (1 - shrinkage) / variance,
            sign * (centre + Math.max(0, shift)),
            shrinkage));
  }

  /** The step in u that resolves the turn, the peak and the Gaussian's furthest tail. */
  private double step() {
    double w = weight;
    double bend = BEND * width;
    double deviation = Math.sqrt(variance);
    // A high power moves the turn outwards, and sharpens it only as its logarithm.
    double curvature = Math.min(w, 8 * Math.log(Math.E + w)) / likelihood.noise();
    double reach = TURN * deviation;
    if (likelihood.isLogConcave()) {
      curvature = Math.max(curvature, w * likelihood.tilt(1, origin, 0).stiffness());
    } else {
      curvature = Math.max(curvature, Math.min(w, 1e3) / likelihood.noise());
      reach =
          Math.min(
              Math.abs(centre) + reach + bend,
              Math.hypot(
                  reach, deviation * Math.sqrt(-2 * w * likelihood.logProbability(1, centre, 0))));
    }
    double narrowest = 1 / Math.sqrt(1 / variance + curvature);
    double wrongSide = likelihood.isLogConcave() ? TURN * narrowest - origin : 0;
    double turn =
        (likelihood.isLogConcave() ? TURN_STEP : TURN_STEP_WITH_FLIPS) / Math.hypot(BEND, TURN);
    double peak = narrowest / Math.hypot(bend, Math.max(TURN * width, wrongSide));
    double tail = deviation / Math.hypot(bend, Math.abs(origin) + reach);
    return Math.min(turn, GAUSSIAN_STEP * Math.min(peak, tail));
  }

  /**
   * From the node at which e^(u − u₀) − 1 is the first number. Offsets from the origin keep their
   * digits.
   */
  private void walk(double step, double first) {
    double slope = Math.hypot(BEND * width, origin);
    double growth = Math.expm1(step);
    for (double e = first; ; e += growth * (1 + e)) {
      double sinh = e * (e + 2) / (2 * (e + 1));
      double coshLessOne = e * e / (2 * (e + 1));
      double d = origin * coshLessOne + slope * sinh;
      double distance = origin - centre + d;
      double gaussian = -distance * distance / (2 * variance);
      double height = gaussian + weight * likelihood.logProbability(1, origin + d, 0);
      add(d, height, origin * sinh + slope * (1 + coshLessOne));
      // With flips a second peak may lie ahead, but never above the Gaussian.
      if (!((step > 0 && !likelihood.isLogConcave() ? gaussian : height) > top - DEPTH)) {
        return;
      }
    }
  }

  private void add(double d, double height, double spacing) {
    if (height > top) {
      double fade = Math.exp(top - height);
      mass *= fade;
      squares *= fade;
      top = height;
    }
    double part = spacing * Math.exp(height - top);
    double gap = d - offset;
    mass += part;
    offset += gap * part / mass;
    squares += part * gap * (d - offset);
  }
}
