package io.cavity.theory.olm.simulation;

import io.cavity.numerics.Vectors;
import java.util.Arrays;

/**
 * The chance that each level holds the maximum of u + v, when every state has many draws of v with
 * the tail exp(−v^γ). It is exact for any number of draws.
 *
 * <p>The maximum lies below z with the chance exp(−T(z)), where T = −Σ draws · ln(1 − exp(−(z −
 * u)^γ)). So ln T at the maximum has a known law, and given z each level wins by its share of
 * −dT/dz.
 */
final class Contest {
  private static final double FIRST_LOG_TOTAL = 3.2;
  private static final double LAST_LOG_TOTAL = -20;
  private static final double STEP = 0.4;

  /** Past this, exp(−v^γ) is lost beside 1. */
  private static final double TAIL = 36;

  private final double gamma;
  private final double[] gaps;
  private final double[] logDraws;
  private final double[] shares;

  /** The place is ln (z − top level)^γ. The rest is known there. */
  private double place;

  private double logTotal;
  private double slope;

  /** The gaps are how far each level lies below the top one. */
  Contest(double gamma, double[] gaps, double[] logDraws) {
    this.gamma = gamma;
    this.gaps = gaps;
    this.logDraws = logDraws;
    this.shares = new double[gaps.length];
  }

  double[] chances() {
    double[] chances = new double[gaps.length];
    moveTo(Math.log(1 + Vectors.maxAbs(logDraws)));
    for (double target = LAST_LOG_TOTAL; target < FIRST_LOG_TOTAL; target += STEP) {
      find(target);
      Vectors.add(chances, STEP * Math.exp(target - Math.exp(target)), shares, 0, shares.length);
    }
    return Vectors.times(1 / Arrays.stream(chances).sum(), chances);
  }

  /** Newton's method inside a bracket. The total falls as the place rises. */
  private void find(double target) {
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    for (int step = 0; step < 200 && Math.abs(logTotal - target) > 1e-5; step++) {
      low = logTotal > target ? place : low;
      high = logTotal > target ? high : place;
      double next = place + Vectors.clamp((target - logTotal) / slope, -2, 2);
      moveTo(next > low && next < high ? next : (low + high) / 2);
    }
  }

  private void moveTo(double newPlace) {
    place = newPlace;
    double margin = Math.exp(place / gamma);
    double[] logTerms = new double[gaps.length];
    double largest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < gaps.length; i++) {
      double v = margin + gaps[i];
      double power = gaps[i] == 0 ? Math.exp(place) : Math.pow(v, gamma);
      shares[i] = gaps[i] == 0 ? power : power * margin / v; // −d(ln term)/d(place) in the tail
      logTerms[i] = logDraws[i] - power;
      if (power < TAIL) {
        double term = power < 1 ? -Math.log(-Math.expm1(-power)) : -Math.log1p(-Math.exp(-power));
        shares[i] /= Math.expm1(power) * term;
        logTerms[i] = logDraws[i] + Math.log(term);
      }
      largest = Math.max(largest, logTerms[i]);
    }
    double total = 0;
    double rate = 0;
    for (int i = 0; i < gaps.length; i++) {
      double term = logTerms[i] - largest < -50 ? 0 : Math.exp(logTerms[i] - largest);
      shares[i] = term == 0 ? 0 : shares[i] * term;
      total += term;
      rate += shares[i];
    }
    for (int i = 0; i < gaps.length; i++) {
      shares[i] /= rate;
    }
    logTotal = largest + Math.log(total);
    slope = -rate / total;
  }
}
