package io.cavity.likelihood.noise;

import io.cavity.likelihood.Tilted;
import io.cavity.numerics.RootSearch;
import io.cavity.numerics.Vectors;

/**
 * The mass, mean and variance of p(y | h)^w N(h; m, λ), to about nine digits from about 15 nodes.
 *
 * <p>The nodes are h = c + a tanh(u/2) + b sinh u at even steps δ of u. They crowd at c ± a, which
 * are the integrand's peaks or the term's turns, and spread out geometrically from there.
 *
 * <p>The trapezoid rule's error is the integrand's Fourier transform at 2π/δ and its multiples. The
 * same sums of its first two derivatives give the first of those, so it is taken off, and about its
 * square is left. If that is too much, δ is halved.
 */
final class Walk {
  /** What nine digits of a narrow peak leave of a wide cavity. */
  static final double ROUGHNESS = 1e-7;

  /** A node this many nats below the highest is the last. */
  private static final double DEPTH = 21;

  /** The first δ, and the width within which the nodes are nearly even, in the finest feature's. */
  private static final double STEP = 0.26;

  private static final double EVEN = 4.5;

  /** The largest share of the mass that may be taken off. */
  private static final double RIPPLE = 3e-5;

  private static final int MOST_HALVINGS = 10;

  /** A term turns gently for a peak that is up to so many grains wide. */
  private static final double GENTLE = 2;

  /** So many deviations from a peak, a turn no longer matters. */
  private static final double REACH = 8;

  /** ln Z, and what the term makes of the field. */
  record Average(double logZ, Tilted tilted) {}

  /** Of the integrand, with its logarithm there. */
  private record Peak(double at, double height, double width) {}

  private final Pointwise term;
  private final double weight;
  private final double mean;
  private final double variance;
  private final Peak peak;

  // c, a and b.
  private double centre;
  private double half;
  private double spread;

  /** The highest logarithm so far, which the sums are relative to, and its field. */
  private double top;

  private double summit;

  /** Σ f, Σ f d and Σ f d², with d = h − the peak; their second derivatives in u; and Σ f′. */
  private final double[] sums = new double[7];

  Walk(Pointwise term, double weight, double mean, double variance) {
    this.term = term;
    this.weight = weight;
    this.mean = mean;
    this.variance = variance;
    double inside = Math.max(0, term.depth(term.anchor()));
    double low = term.anchor() - inside;
    double high = term.anchor() + inside;
    Peak near = peakFrom(term.depth(mean) > 0 ? mean : Vectors.clamp(mean, low, high));
    Peak far = term.isLogConcave() ? near : peakFrom(mean);
    peak = far.height > near.height ? far : near;
    top = peak.height;
    summit = peak.at;
    Peak other = far.height > near.height ? near : far;
    double reach = REACH * (term.depth(peak.at) > 0 ? Math.sqrt(variance) : peak.width);
    boolean meetsLow = Math.abs(low - peak.at) < reach;
    boolean meetsHigh = Math.abs(high - peak.at) < reach;
    double grain = GENTLE * term.grain();
    if (Math.abs(far.at - near.at) > peak.width && other.height > top - 2 * DEPTH) {
      crowd(near.at, far.at, Math.min(Math.min(near.width, far.width), grain));
    } else if (!meetsLow && !meetsHigh) {
      crowd(peak.at, peak.at, peak.width);
    } else if (peak.width > grain) {
      crowd(meetsLow ? low : high, meetsHigh ? high : low, grain / 2);
    } else {
      crowd(peak.at, peak.at, peak.width / Math.hypot(1, peak.width / grain));
    }
  }

  /** Roughly: the nodes need no more. */
  private Peak peakFrom(double start) {
    RootSearch search =
        new RootSearch(start, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, 0.3);
    while (true) {
      double h = search.x();
      Log point = term.at(h);
      double bend = 1 / variance + weight * Math.max(0, point.bend());
      double width = 1 / Math.sqrt(bend);
      // Newton's steps are short at the foot of a wall too, where the peak may still be far off.
      double scale = Math.min(width, term.grain() / (term.depth(h) > 0 ? 3 : 1));
      if (!search.moves((h - mean) / variance - weight * point.slope(), bend, scale)) {
        return new Peak(h, height(h, point), width);
      }
    }
  }

  private double height(double h, Log point) {
    return weight * point.value() - (h - mean) * (h - mean) / (2 * variance);
  }

  /** About two points, which may be the same, for features of this width. */
  private void crowd(double one, double another, double width) {
    double even = EVEN * width;
    centre = (one + another) / 2;
    half = Math.abs(one - another) / 2;
    spread = even * even / (4 * half + even);
    // Points that are close together share their nodes.
    half *= half / (half + even);
  }

  Average average() {
    double step = STEP;
    walk(0, step);
    walk(-step, -step);
    // No finer step helps where the ripple is the rounding of a huge logarithm.
    for (int k = 0; k < MOST_HALVINGS && ripple(step) > Math.max(RIPPLE, 10 * Math.ulp(top)); k++) {
      walk(step / 2, step);
      walk(-step / 2, -step);
      step /= 2;
    }
    double wave = Math.pow(step / (2 * Math.PI), 2);
    double mass = sums[0] + wave * sums[3];
    double offset = (sums[1] + wave * sums[4]) / mass;
    double found = ((sums[2] + wave * sums[5]) / mass - offset * offset) / variance;
    double shrinkage = term.isLogConcave() ? Math.min(1, found) : found;
    double moved = peak.at - mean + offset;
    double shift = moved * term.side() < 0 ? 0 : moved;
    return new Average(
        top + Math.log(mass * step / Math.sqrt(2 * Math.PI * variance)),
        new Tilted(shift / variance, (1 - shrinkage) / variance, mean + shift, shrinkage));
  }

  /** The size of the first term of the error, as a share of the mass. */
  private double ripple(double step) {
    double wave = step / (2 * Math.PI);
    return sums[0] > 0 ? wave * Math.hypot(sums[6], wave * sums[3]) / sums[0] : 1;
  }

  /** From this u outwards, past the peaks and turns, until nothing more can count. */
  private void walk(double from, double step) {
    double growth = Math.exp(step);
    for (double e = Math.exp(from); ; e *= growth) {
      double tanh = (e - 1) / (e + 1);
      double flat = 2 * e / ((e + 1) * (e + 1));
      double sinh = spread * (e - 1 / e) / 2;
      double cosh = spread * (e + 1 / e) / 2;
      double out = half * tanh + sinh;
      double height =
          add(
              centre + out,
              half * flat + cosh,
              sinh - half * flat * tanh,
              cosh + half * flat * (tanh * tanh - flat));
      boolean isPast = Math.abs(out) >= half && (centre + out - summit) * step >= 0;
      // A field that has overflowed gives NaN, which a line search takes for a step too far.
      if ((isPast && !(height > top - DEPTH)) || !Double.isFinite(out - summit)) {
        return;
      }
    }
  }

  /** Adds the node at h, given the first three derivatives of h in u, and gives its logarithm. */
  private double add(double h, double h1, double h2, double h3) {
    Log point = term.at(h);
    double height = height(h, point);
    if (height > top) {
      double fade = Math.exp(top - height);
      for (int k = 0; k < sums.length; k++) {
        sums[k] *= fade;
      }
      top = height;
      summit = h;
    }
    double size = Math.exp(height - top);
    if (size > 0) {
      double slope = (weight * point.slope() - (h - mean) / variance) * h1;
      double bend = (weight * point.bend() + 1 / variance) * h1 * h1;
      double f = size * h1;
      double f1 = size * (slope * h1 + h2);
      double f2 = size * ((slope * slope - bend) * h1 + 3 * slope * h2 + h3);
      double d = h - peak.at;
      double cross = 2 * f1 * h1 + f * h2;
      sums[0] += f;
      sums[1] += f * d;
      sums[2] += f * d * d;
      sums[3] += f2;
      sums[4] += f2 * d + cross;
      sums[5] += (f2 * d + 2 * cross) * d + 2 * f * h1 * h1;
      sums[6] += f1;
    }
    return height;
  }
}
