package io.cavity.theory.olm;

import io.cavity.Require;
import java.util.Optional;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * The least change that gives a law p₀ a measured mean: p ∝ p₀ e^(g q), where P₀(q > z) =
 * exp(−(z/Δ)^γ). A higher mean needs g > 0, and below γ = 1 no such p can be normalised: that tail
 * cannot learn it.
 */
public record MeanUpdate(double gamma, double delta) {
  /** How far γ ln(mean/Δ) may lie from 0. */
  private static final double REACH = 20;

  /** A node this many nats below the peak adds nothing. */
  private static final double DEPTH = 45;

  /**
   * The updated law.
   *
   * @param multiplier g
   * @param information its Kullback–Leibler divergence from p₀, in nats
   */
  public record Updated(double multiplier, double mean, double information) {}

  public MeanUpdate {
    Require.that(gamma >= 0.05 && gamma <= 50, "{gamma}", "from 0.05 to 50", gamma);
    Require.positive("{delta}", delta);
  }

  /** Δ Γ(1 + 1/γ). */
  public double priorMean() {
    return delta * Math.exp(LogGamma.value(1 + 1 / gamma));
  }

  /** Empty where there is none. */
  public Optional<Updated> to(double mean) {
    Require.positive("{mean}", mean);
    double position = gamma * Math.log(mean / delta);
    Require.that(
        Math.abs(position) <= REACH,
        "gamma times the logarithm of {mean} over {delta}",
        "from -20 to 20",
        position);
    if (Math.abs(mean / priorMean() - 1) < 1e-12) {
      return Optional.of(new Updated(0, mean, 0));
    }
    if (gamma < 1 && mean > priorMean()) {
      return Optional.empty();
    }
    double highest = gamma < 1 ? 0 : Math.max(0, position) + 2;
    double lowest = Math.min(0, position) - 10;
    BrentSolver solver = new BrentSolver(1e-14, 1e-13, 0);
    return Optional.of(
        peakingAt(solver.solve(1000, x -> Math.log(peakingAt(x).mean / mean), lowest, highest)));
  }

  /**
   * The law whose density in x = γ ln(q/Δ) peaks here. That settles g, and the trapezoid rule the
   * rest.
   */
  private Updated peakingAt(double peak) {
    double height = Math.exp(peak);
    double pull = gamma * Math.expm1(peak); // g q at the peak
    double step = Math.min(Math.min(1, gamma), 1 / Math.sqrt(height - pull / (gamma * gamma))) / 4;
    double mass = 0;
    double moment = 0;
    for (int side : new int[] {-1, 1}) {
      for (int k = side > 0 ? 1 : 0; ; k++) {
        double d = side * k * step;
        double log = d - height * Math.expm1(d) + pull * Math.expm1(d / gamma);
        if (!(Math.max(log, log + d / gamma) > -DEPTH)) {
          break;
        }
        mass += Math.exp(log);
        moment += Math.exp(log + d / gamma);
      }
    }
    double typical = delta * Math.exp(peak / gamma);
    return new Updated(
        pull / typical,
        typical * moment / mass,
        pull * (moment / mass - 1) - peak + height - Math.log(mass * step));
  }
}
