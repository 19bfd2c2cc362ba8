package io.cavity.likelihood;

import io.cavity.numerics.RootSearch;

/**
 * One row's term of the likelihood, p(y | h)^w, as a function of the field h. Solvers meet it only
 * averaged over a Gaussian field, as Z(m, λ) = ∫ p(y | h)^w N(h; m, λ) dh.
 */
public interface RowTerm {
  /** ln Z. At variance 0 it is the logarithm of the term itself. */
  double logZ(double mean, double variance);

  /** What the term makes of the field N(mean, variance). */
  Tilted tilt(double mean, double variance);

  /** v, the squared width of field over which the term turns. */
  double noise();

  /** How far a field lies inside the outcome. Outside, it is negative. */
  double depth(double field);

  /** The field at which the term turns or peaks. */
  default double anchor() {
    return 0;
  }

  /** 1 if the term only ever raises the field, −1 if it only lowers it, and otherwise 0. */
  default int side() {
    return 0;
  }

  /**
   * The least precision that its site may have. A negative one is of a row that looks wrong, and
   * beside a nearly equal row it can leave that one no cavity.
   */
  default double leastPrecision() {
    return Double.NEGATIVE_INFINITY;
  }

  /** The relative error that its averages leave in a search for a cavity. */
  default double roughness() {
    return RootSearch.ROUNDING;
  }

  /** The term of a field to which this variance is added before the likelihood sees it. */
  default RowTerm blurred(double variance) {
    return new Blurred(this, variance);
  }

  /** See {@link #blurred}. */
  record Blurred(RowTerm sharp, double extra) implements RowTerm {
    @Override
    public double logZ(double mean, double variance) {
      return sharp.logZ(mean, variance + extra);
    }

    @Override
    public Tilted tilt(double mean, double variance) {
      return sharp.tilt(mean, variance + extra).withoutNoise(extra, mean, variance);
    }

    @Override
    public double noise() {
      return sharp.noise() + extra;
    }

    @Override
    public double leastPrecision() {
      return sharp.leastPrecision();
    }

    @Override
    public double depth(double field) {
      return sharp.depth(field);
    }

    @Override
    public int side() {
      return sharp.side();
    }

    @Override
    public double roughness() {
      return sharp.roughness();
    }
  }
}
