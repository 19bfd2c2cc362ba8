package io.cavity.likelihood.noise;

import io.cavity.numerics.Normal;
import io.cavity.numerics.RootSearch;

/**
 * How far an outcome falls from its field's mean, on the field's scale. It is symmetric about 0.
 */
public interface Residual {
  Log density(double x);

  /** The chance of being below an x of at most 0. */
  Log lowerTail(double x);

  /** Its standard deviation, or if it has none, a typical size. */
  double width();

  /** The chance of being below x. */
  default Log below(double x) {
    if (x > 0) {
      return Log.ONE.minus(below(-x).stretched(-1));
    }
    return x == Double.NEGATIVE_INFINITY ? Log.ZERO : lowerTail(x);
  }

  /** The chance of an interval, as a function of a shift of both ends. */
  default Log between(double low, double high) {
    return low + high > 0
        ? below(-low).minus(below(-high)).stretched(-1)
        : below(high).minus(below(low));
  }

  default double quantile(double level) {
    if (level >= 0.5) {
      return level == 0.5 ? 0 : -quantile(1 - level);
    }
    RootSearch search =
        new RootSearch(width() * Normal.quantile(level), Double.NEGATIVE_INFINITY, 0, 1e-13);
    while (true) {
      Log here = lowerTail(search.x());
      if (!search.moves(here.value() - Math.log(level), here.slope(), width() - search.x())) {
        return search.x();
      }
    }
  }
}
