package io.cavity.theory.replica;

import io.cavity.numerics.Normal;
import io.cavity.theory.setting.LinearModel;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/**
 * Averages over one weight w = prox(B/q̂), in the field B = m̂ w* + √χ̂ ξ.
 *
 * @param nonzero the fraction of weights that are not zero
 * @param squaredSlope E w′²
 * @param penalty E g(w)
 */
record LinearPenaltySide(
    LinearOverlaps overlaps, double nonzero, double squaredSlope, double penalty) {

  static LinearPenaltySide of(LinearModel model, LinearLossSide hats) {
    return model.selects() ? absolute(model, hats) : quadratic(model, hats);
  }

  private static LinearPenaltySide quadratic(LinearModel model, LinearLossSide hats) {
    double rho = model.rho();
    double chi = 1 / (model.lambda() + hats.qHat());
    double shortfall = (model.lambda() + (hats.qHat() - hats.mHat())) * chi;
    double across = hats.chiHat() * chi * chi;
    var overlaps =
        new LinearOverlaps(rho * hats.mHat() * chi, across, across + rho * square(shortfall), chi);
    return new LinearPenaltySide(overlaps, 1, chi * chi, overlaps.q(rho) / 2);
  }

  private static LinearPenaltySide absolute(LinearModel model, LinearLossSide hats) {
    double rho = model.rho();
    double s = model.sparsity();
    double mHat = hats.mHat();
    double qHat = hats.qHat();
    Threshold used = Threshold.of(model.lambda(), square(mHat) * rho / s + hats.chiHat());
    Threshold idle = Threshold.of(model.lambda(), hats.chiHat());
    double nonzero = s * used.passed() + (1 - s) * idle.passed();
    double shortfall = (qHat - mHat + mHat * used.stopped()) / qHat;
    double across =
        (s * used.across(hats.chiHat()) + (1 - s) * idle.across(hats.chiHat())) / square(qHat);
    double m = rho * mHat * used.passed() / qHat;
    var overlaps = new LinearOverlaps(m, across, across + rho * square(shortfall), nonzero / qHat);
    double penalty = (s * used.size() + (1 - s) * idle.size()) / qHat;
    return new LinearPenaltySide(overlaps, nonzero, nonzero / square(qHat), penalty);
  }

  /** S = sign(B) max(|B| − λ, 0), for a Gaussian B of variance v, with t = λ/√v. */
  private record Threshold(double variance, double t) {
    /** Beyond this the Gaussian tail underflows. */
    private static final double FAR = 40;

    static Threshold of(double lambda, double variance) {
      return new Threshold(variance, Math.min(FAR, lambda / Math.sqrt(variance)));
    }

    /** The chance that |B| passes the threshold, P = 2Φ(−t). */
    double passed() {
      return 2 * Normal.cdf(-t);
    }

    /** The chance 1 − P, exact where it is small. */
    double stopped() {
      return Erf.value(t / Math.sqrt(2));
    }

    /** The mean size of what passes, E |S|. */
    double size() {
      return Math.sqrt(variance) * (2 * Normal.density(t) - t * passed());
    }

    /** E (S − P m̂ w*)². The two forms of E (S − P B)²/v are equal, but round differently. */
    double across(double chiHat) {
      double p = passed();
      double bent =
          t < 1
              ? t * t * p - square(stopped()) + RegularizedGamma.P.value(1.5, t * t / 2)
              : (1 + t * t - p) * p - 2 * t * Normal.density(t);
      return variance * bent + p * p * chiHat;
    }
  }

  private static double square(double x) {
    return x * x;
  }
}
