package io.cavity.theory.olm.simulation;

import io.cavity.Require;
import io.cavity.numerics.Vectors;
import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A system with γ = 1, whose state s = (p, r) is a part p of some of its n bits and the rest r. Its
 * law exp(u_s) is that of p, exp(w_p), times that of r given p, exp(z). So w_p = ln Σ_r exp(u_s)
 * and z = u_s − w_p.
 */
public record SplitMachine(int n, int part, double delta) {
  private static final int MOST_BITS = 22;

  /** Each side needs enough levels to have a tail. */
  private static final int LEAST_BITS = 4;

  /** A tail is the top one in so many levels. */
  private static final int TAIL = 8;

  /**
   * Entropies are for each bit. A scale is the mean excess of the levels in the tail, which is Δ if
   * they are exponential.
   *
   * @param scaleOfRest among the r of one p
   * @param alone the entropy of a system of the part's size, with the same Δ
   * @param rest the entropy of r given p
   */
  public record Measured(
      Estimate scaleOfPart,
      Estimate scaleOfRest,
      Estimate whole,
      Estimate part,
      Estimate alone,
      Estimate rest) {}

  public SplitMachine {
    Require.between("{n}", 2 * LEAST_BITS, MOST_BITS, n);
    Require.between("{part}", LEAST_BITS, n - LEAST_BITS, part);
    Require.that(delta > 0 && delta <= 1e15, "{delta}", "above 0 and at most 1e15", delta);
  }

  public Measured measure(Runs runs) {
    List<Drawn> all = runs.map(random -> draw(Runs.forPoint(delta, random)));
    double bit = Math.log(2);
    return new Measured(
        Estimate.of(all, Drawn::scaleOfPart),
        Estimate.of(all, Drawn::scaleOfRest),
        Estimate.of(all, run -> (run.partEntropy + run.restEntropy) / (n * bit)),
        Estimate.of(all, run -> run.partEntropy / (part * bit)),
        Estimate.of(all, run -> run.loneEntropy / (part * bit)),
        Estimate.of(all, run -> run.restEntropy / ((n - part) * bit)));
  }

  /** With entropies in nats. */
  private record Drawn(
      double scaleOfPart,
      double scaleOfRest,
      double partEntropy,
      double loneEntropy,
      double restEntropy) {}

  /** The law exp(level) of some states. */
  private record Law(double logTotal, double entropy) {
    static Law of(double[] levels) {
      double top = levels[Vectors.argMax(levels)];
      double[] weights = Vectors.of(levels.length, s -> Math.exp(levels[s] - top));
      double total = Vectors.sum(weights, 0, weights.length);
      double depth = Vectors.sum(levels.length, s -> weights[s] * (top - levels[s])) / total;
      return new Law(top + Math.log(total), Math.log(total) + depth);
    }
  }

  private Drawn draw(SplittableRandom random) {
    Law[] rests = new Law[1 << part];
    double[] first = levels(n - part, random);
    Arrays.setAll(rests, p -> Law.of(p == 0 ? first : levels(n - part, random)));
    double[] w = Vectors.of(rests.length, p -> rests[p].logTotal);
    Law ofPart = Law.of(w);

    return new Drawn(
        scale(w),
        scale(Vectors.of(first.length, r -> first[r] - w[0])),
        ofPart.entropy,
        Law.of(levels(part, random)).entropy,
        Vectors.sum(w.length, p -> Math.exp(w[p] - ofPart.logTotal) * rests[p].entropy));
  }

  private double[] levels(int bits, SplittableRandom random) {
    return Vectors.times(delta, DrawnLevels.enumerated(bits, random).values());
  }

  private static double scale(double[] levels) {
    double[] sorted = levels.clone();
    Arrays.sort(sorted);
    int count = sorted.length / TAIL;
    int edge = sorted.length - count - 1;
    return Vectors.sum(sorted, edge + 1, sorted.length) / count - sorted[edge];
  }
}
