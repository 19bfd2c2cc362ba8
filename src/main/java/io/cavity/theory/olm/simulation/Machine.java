package io.cavity.theory.olm.simulation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.numerics.Vectors;
import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A finite system of 2ⁿ states with levels P(u > z) = exp(−(z/Δ)^γ), in an environment of 2^m
 * states with P(v > z) = exp(−z^γ).
 */
public record Machine(
    int n, int m, double gamma, double delta, Selection selection, Sampler sampler) {
  private static final int MOST_BITS = 10_000;

  /** Over the realisations. */
  public record Measured(Estimate entropy, Estimate entropyVariance, Estimate coincidence) {}

  public Machine {
    Require.between("{n}", 1, MOST_BITS, n);
    Require.between("{m}", 1, 100 * MOST_BITS, m);
    Require.that(gamma >= 0.05 && gamma <= 50, "{gamma}", "from 0.05 to 50", gamma);
    Require.that(delta > 0 && delta <= 1e15, "{delta}", "above 0 and at most 1e15", delta);
    sampler = sampler != Sampler.AUTO ? sampler : n <= 12 ? Sampler.ENUMERATE : Sampler.ORDER;
    int most = selection == Selection.GIBBS ? 22 : 16;
    if (sampler == Sampler.ENUMERATE && n > most) {
      throw new InputException(
          Code.PAST_LIMIT,
          "{n} %s has too many states to enumerate: the limit for %s is %s. Use {sampler order}.",
          n,
          selection,
          most);
    }
  }

  /** Draws the levels. The law of the winner is then worked out, so that no trials are needed. */
  public Realisation draw(SplittableRandom random) {
    DrawnLevels levels =
        sampler == Sampler.ENUMERATE
            ? DrawnLevels.enumerated(n, random)
            : DrawnLevels.byOrderStatistics(n, random);
    double[] u = Arrays.stream(levels.values()).map(e -> delta * Math.pow(e, 1 / gamma)).toArray();
    double top = Vectors.maxAbs(u);
    double[] gaps = Vectors.of(u.length, i -> top - u[i]);
    double[] logCounts = levels.logCounts();
    double logEnvironments = m * Math.log(2);
    if (selection == Selection.ARGMAX) {
      double[] logDraws = Vectors.of(u.length, i -> logCounts[i] + logEnvironments);
      return new Realisation(new Contest(gamma, gaps, logDraws).chances(), logCounts);
    }
    double beta = beta(gamma, m);
    double[] logWeights = Vectors.of(u.length, i -> logCounts[i] - beta * gaps[i]);
    double largest = Arrays.stream(logWeights).max().orElseThrow();
    double[] weights = Vectors.of(u.length, i -> Math.exp(logWeights[i] - largest));
    return new Realisation(Vectors.times(1 / Arrays.stream(weights).sum(), weights), logCounts);
  }

  /** The Gibbs model's, in an environment of so many bits. */
  static double beta(double gamma, int bits) {
    return gamma * Math.pow(bits * Math.log(2), 1 - 1 / gamma);
  }

  public Measured measure(Runs runs) {
    record Drawn(double entropy, double coincidence) {}
    List<Drawn> drawn =
        runs.map(
            random -> {
              Realisation law = draw(Runs.forPoint(delta, random));
              return new Drawn(law.entropy(), law.coincidence());
            });
    int count = drawn.size();
    Estimate entropy = Estimate.of(drawn, Drawn::entropy);
    return new Measured(
        entropy,
        Estimate.of(drawn, run -> Math.pow(run.entropy - entropy.mean(), 2) * count / (count - 1)),
        Estimate.of(drawn, Drawn::coincidence));
  }

  /** An entropy H as h = H/(n ln 2). */
  public Estimate perBit(Estimate entropy) {
    double size = n * Math.log(2);
    return new Estimate(entropy.mean() / size, entropy.standardError() / size);
  }
}
