package io.cavity.theory.olm.simulation;

import io.cavity.Require;
import io.cavity.numerics.Vectors;
import io.cavity.theory.Estimate;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/**
 * A system of 2ⁿ states in nested {@link Environments}, whose own levels have the outer one's γ and
 * the scale Δ.
 */
public record NestedMachine(int n, double delta, Environments environments) {
  private static final int MOST_BITS = 12;
  private static final double MOST_DRAWS = 2e9;

  /** States that should win fewer trials are pooled in the test. */
  private static final double LEAST_EXPECTED = 5;

  /**
   * How often each level won the true maximisation, and the Gibbs law p ∝ e^(β u) that fits that
   * best.
   *
   * @param beta by maximum likelihood; empty if the top state always won
   * @param distance the total variation between that law and the shares of the wins, some of which
   *     is chance
   * @param pValue of Pearson's test of that law; empty if too few states win for one
   */
  public record Trials(
      double[] levels,
      double[] wins,
      Optional<Estimate> beta,
      double distance,
      OptionalDouble pValue) {}

  public NestedMachine {
    Require.between("{n}", 1, MOST_BITS, n);
    Require.that(delta > 0 && delta <= 1e15, "{delta}", "above 0 and at most 1e15", delta);
  }

  /** Draws the levels once, and the environments for each trial. */
  public Trials run(int trials, long seed) {
    Require.between("{trials}", 100, (int) (MOST_DRAWS / (1 << n)), trials);
    SplittableRandom random = new SplittableRandom(seed);
    double[] levels =
        Arrays.stream(DrawnLevels.enumerated(n, random).values())
            .map(e -> delta * Math.pow(e, 1 / environments.gamma()))
            .sorted()
            .toArray();
    double[] wins = new double[levels.length];
    for (int t = 0; t < trials; t++) {
      wins[Vectors.argMax(Vectors.of(levels.length, s -> levels[s] + environments.draw(random)))]++;
    }
    if (wins[wins.length - 1] == trials) {
      return new Trials(levels, wins, Optional.empty(), 0, OptionalDouble.empty());
    }
    double mean = Vectors.dot(wins, levels) / trials;
    double unit = 1 / (levels[levels.length - 1] - levels[0]);
    UnivariateFunction excess = x -> Vectors.dot(gibbs(levels, unit * Math.sinh(x)), levels) - mean;
    double beta = unit * Math.sinh(new BrentSolver(1e-12).solve(1000, excess, -3, 30));
    double[] law = gibbs(levels, beta);
    double variance = Vectors.sum(law.length, s -> law[s] * Math.pow(levels[s] - mean, 2));
    return new Trials(
        levels,
        wins,
        Optional.of(new Estimate(beta, 1 / Math.sqrt(trials * variance))),
        Vectors.sum(law.length, s -> Math.abs(law[s] - wins[s] / trials)) / 2,
        pearson(wins, Vectors.times(trials, law)));
  }

  /** Of rising levels. */
  private static double[] gibbs(double[] levels, double beta) {
    return Vectors.shares(
        Vectors.of(levels.length, s -> Math.exp(beta * (levels[s] - levels[levels.length - 1]))));
  }

  private static OptionalDouble pearson(double[] wins, double[] expected) {
    double statistic = 0;
    int cells = 0;
    double seen = 0;
    double due = 0;
    for (int s = 0; s < wins.length; s++) {
      seen += wins[s];
      due += expected[s];
      if (due >= LEAST_EXPECTED || s == wins.length - 1) {
        statistic += (seen - due) * (seen - due) / due;
        cells++;
        seen = 0;
        due = 0;
      }
    }
    return cells < 3
        ? OptionalDouble.empty()
        : OptionalDouble.of(RegularizedGamma.Q.value((cells - 2) / 2.0, statistic / 2));
  }
}
