package io.cavity.theory.olm.simulation;

import io.cavity.Require;
import io.cavity.numerics.Vectors;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.analysis.solvers.BrentSolver;

/**
 * Two nested environments: each of 2^m states t has a level v, and under it 2^q states z have
 * levels y, with the tails exp(−v^γ) and exp(−y^γ′). The best v + y has a known law, so it is drawn
 * without drawing them all.
 */
public final class Environments {
  private static final int MOST_BITS = 100;
  private static final int NODES = 8000;

  /** The Gumbel deviates at which the best sum is tabulated. */
  private static final double FIRST = -3;

  private static final double STEP = 0.1;
  private static final int POINTS = 190;

  private static final double MEAN_GUMBEL = 0.5772;

  private final int m;
  private final double gamma;
  private final int q;
  private final double innerGamma;
  private final double[] sums;

  public Environments(int m, double gamma, int q, double innerGamma) {
    Require.between("{m}", 1, MOST_BITS, m);
    Require.between("{q}", 1, MOST_BITS, q);
    Require.that(gamma >= 0.25 && gamma <= 10, "{gamma}", "from 0.25 to 10", gamma);
    Require.that(
        innerGamma >= 0.25 && innerGamma <= 10, "{inner-gamma}", "from 0.25 to 10", innerGamma);
    this.m = m;
    this.gamma = gamma;
    this.q = q;
    this.innerGamma = innerGamma;
    sums = Vectors.of(POINTS, this::tabulated);
  }

  /** The best sum at the k-th Gumbel deviate. */
  private double tabulated(int k) {
    double most = Math.pow(m + 30, 1 / gamma) + Math.pow(m + q + 30, 1 / innerGamma);
    double logTail = Math.log(-Math.expm1(-Math.exp(-FIRST - k * STEP - m * Math.log(2))));
    return new BrentSolver(1e-9, 1e-9, 0).solve(1000, sum -> logTail(sum) - logTail, 0, most);
  }

  public double gamma() {
    return gamma;
  }

  public double innerGamma() {
    return innerGamma;
  }

  /** The β that the outer environment would set alone. */
  public double outerBeta() {
    return Machine.beta(gamma, m);
  }

  public double innerBeta() {
    return Machine.beta(innerGamma, q);
  }

  /** The paper's claim: that of the smaller γ. Of equal ones it is taken to be the smaller β. */
  public double claimedBeta() {
    return gamma == innerGamma
        ? Math.min(outerBeta(), innerBeta())
        : gamma < innerGamma ? outerBeta() : innerBeta();
  }

  /**
   * The rate at which the tail of the best v + y falls, where the best of 2ⁿ such sums lies. That
   * is the β of a system of n bits whose own levels are close together.
   */
  public double betaAtWinner(int n) {
    Require.between("{n}", 1, 20, n);
    int below = (int) ((n * Math.log(2) + MEAN_GUMBEL - FIRST) / STEP);
    return STEP / (sums[below + 1] - sums[below]);
  }

  /** The best v + y for one state of the system. */
  double draw(RandomGenerator random) {
    double place =
        (-Math.log(Math.max(Double.MIN_NORMAL, random.nextExponential())) - FIRST) / STEP;
    int below = (int) Vectors.clamp(place, 0, POINTS - 2);
    return sums[below] + (place - below) * (sums[below + 1] - sums[below]);
  }

  /** ln P(v + the best y > sum), by the midpoint rule in v^γ. */
  private double logTail(double sum) {
    double end = Math.min(Math.pow(sum, gamma), m + 40);
    double width = end / NODES;
    double cell = -Math.expm1(-width);
    double states = Math.scalb(1.0, q);
    double below = 0;
    for (int k = 0; k < NODES; k++) {
      double y = Math.max(0, sum - Math.pow((k + 0.5) * width, 1 / gamma));
      double passes = -Math.expm1(states * Math.log1p(-Math.exp(-Math.pow(y, innerGamma))));
      below += cell * Math.exp(-k * width) * passes;
    }
    return Math.log(Math.exp(-Math.pow(sum, gamma)) + Double.MIN_NORMAL + below);
  }
}
