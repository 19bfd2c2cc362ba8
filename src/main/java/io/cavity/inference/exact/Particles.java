package io.cavity.inference.exact;

import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * One run of sequential Monte Carlo. Particles take the rows in turn. At each, they draw u from the
 * {@link Guide}, given their earlier values, with that row's site swapped for its true likelihood.
 * The later rows' sites stay in, so a particle looks ahead, and the weights stay nearly even. The
 * estimate of Z is unbiased.
 */
final class Particles {
  /** The scale of the Cauchy draws, and their largest share. */
  private static final double WILD_WIDTH = 2;

  private static final double MOST_WILD = 0.2;

  private final Guide guide;
  private final SplittableRandom random;
  private final double[] logWeights;
  private double[][] draws;
  private double logMass;

  /**
   * What a run has found.
   *
   * @param draws of e, equally weighted
   */
  record Run(double logEvidence, double[][] draws) {}

  private Particles(Guide guide, int count, SplittableRandom random) {
    this.guide = guide;
    this.random = random;
    logWeights = new double[count];
    draws = new double[count][guide.order.length];
    logMass = guide.logMass;
  }

  static Run run(Guide guide, int count, int kept, SplittableRandom random) {
    Particles particles = new Particles(guide, count, random);
    for (int row = 0; row < guide.order.length && particles.isAlive(); row++) {
      particles.take(row);
      if (effectiveCount(particles.logWeights) < count / 2.0) {
        particles.resample(count);
      }
    }
    if (!particles.isAlive()) {
      return new Run(Double.NEGATIVE_INFINITY, Arrays.copyOf(particles.draws, kept));
    }
    particles.resample(kept);
    return new Run(particles.logMass, particles.draws);
  }

  private boolean isAlive() {
    return Double.isFinite(logWeights[Vectors.argMax(logWeights)]);
  }

  private void take(int row) {
    double[] link = guide.rows[row];
    Outcome y = guide.outcomes.get(row);
    RowTerm term = guide.likelihood.of(y.weighing(1));
    boolean isStep =
        y.weight() == 1
            && term.side() != 0
            && term.noise() == 0
            && guide.likelihood.withNoise(0).isPresent();
    double flip = isStep ? Math.exp(term.logZ(-term.side() * Double.MAX_VALUE, 0)) : 0;
    double width = link[row];
    double force = guide.weights[row];
    double precision = guide.precisions[row];
    // Dividing N(c, b²) by the site leaves a cavity of this variance, and some mass.
    double rest = Math.max(1e-12, 1 - precision * width * width);
    double deviation = width / Math.sqrt(rest);
    double logRest = Math.log(rest);
    boolean isSign = guide.likelihood.isScaleFree();
    double wild = isSign ? 0 : wildShare(term, row);
    for (int p = 0; p < draws.length; p++) {
      double c = Vectors.dot(link, draws[p], 0, row);
      if (isStep) {
        double shift = (precision * c - force) * width * width / rest;

        double margin = term.depth(guide.means[row] + c + shift) / deviation;
        logWeights[p] +=
            (precision * c * c - 2 * force * c + force * force * width * width) / (2 * rest)
                - logRest / 2;
        draws[p][row] = (shift + term.side() * deviation * beyondStep(margin, flip, p)) / width;
      } else if (isSign) {
        draws[p][row] = throughSmooth(term, row, c, Math.sqrt((1 + 1 / rest) / 2), p);
      } else {
        draws[p][row] = throughNarrow(term, row, c, wild, p);
      }
    }
  }

  /**
   * A standard normal deviate x, weighted by 1 − κ where margin + x > 0 and by κ elsewhere. The
   * particle takes on the mass.
   */
  private double beyondStep(double margin, double flip, int particle) {
    if (flip == 0) {
      logWeights[particle] += Normal.logCdf(margin);
      return above(-margin);
    }
    double right = Normal.cdf(margin);
    double mass = flip + (1 - 2 * flip) * right;
    logWeights[particle] += Math.log(mass);
    return random.nextDouble() * mass < (1 - flip) * right ? above(-margin) : -above(margin);
  }

  /**
   * A standard normal deviate above a bound, by rejection: in a tail, of an exponential one
   * (Robert, 1995).
   */
  private double above(double bound) {
    double rate = (bound + Math.sqrt(bound * bound + 4)) / 2;
    while (true) {
      double x = bound < 0 ? random.nextGaussian() : bound + random.nextExponential() / rate;
      if (bound < 0 ? x > bound : !(2 * random.nextExponential() < (x - rate) * (x - rate))) {
        return x;
      }
    }
  }

  /**
   * For any link of signs: e is drawn so many times wider than q has it, which keeps the weight's
   * variance finite.
   */
  private double throughSmooth(RowTerm term, int row, double c, double widening, int particle) {
    double x = random.nextGaussian();
    double e = widening * x;
    logWeights[particle] +=
        misfit(term, row, c + guide.rows[row][row] * e) + Math.log(widening) + (x * x - e * e) / 2;
    return e;
  }

  /**
   * A measurement's site may be far narrower than its cavity, and a draw that wide would nearly
   * always miss. So e is drawn as q has it, but for a share that is Cauchy, which bounds the
   * weight.
   */
  private double throughNarrow(RowTerm term, int row, double c, double wild, int particle) {
    double e =
        random.nextDouble() < wild
            ? WILD_WIDTH * Math.tan(Math.PI * (random.nextDouble() - 0.5))
            : random.nextGaussian();
    double usual = Normal.density(e);
    double drawn =
        (1 - wild) * usual + wild * WILD_WIDTH / (WILD_WIDTH * WILD_WIDTH + e * e) / Math.PI;
    logWeights[particle] +=
        misfit(term, row, c + guide.rows[row][row] * e)
            - e * e / 2
            - Math.log(drawn * Math.sqrt(2 * Math.PI));
    return e;
  }

  /** It grows as the term rises above its site four deviations out, and is 0 for a Gaussian. */
  private double wildShare(RowTerm term, int row) {
    double reach = 4 * guide.rows[row][row];
    double rise =
        Math.max(misfit(term, row, reach), misfit(term, row, -reach)) - misfit(term, row, 0);
    return Vectors.clamp(rise / 25, 0, MOST_WILD);
  }

  /** The logarithm of a row's likelihood over its site, so far from the guide's mean. */
  private double misfit(RowTerm term, int row, double d) {
    return guide.outcomes.get(row).weight() * term.logZ(guide.means[row] + d, 0)
        - d * (guide.weights[row] - guide.precisions[row] * d / 2);
  }

  /** Systematic resampling, into so many particles of equal weight. */
  private void resample(int count) {
    logMass += logMean(logWeights);
    double[] shares = shares(logWeights);
    double[][] chosen = new double[count][];
    double offset = random.nextDouble();
    double reached = shares[0];
    for (int k = 0, p = 0, last = -1; k < count; last = p, k++) {
      while (reached < (k + offset) / count && p < draws.length - 1) {
        reached += shares[++p];
      }
      chosen[k] = p == last ? draws[p].clone() : draws[p];
    }
    draws = chosen;
    Arrays.fill(logWeights, 0);
  }

  /** Weights that sum to 1. */
  static double[] shares(double[] logWeights) {
    double top = logWeights[Vectors.argMax(logWeights)];
    return Vectors.shares(Vectors.of(logWeights.length, p -> Math.exp(logWeights[p] - top)));
  }

  static double logMean(double[] logWeights) {
    double top = logWeights[Vectors.argMax(logWeights)];
    return top
        + Math.log(Vectors.mean(Vectors.of(logWeights.length, p -> Math.exp(logWeights[p] - top))));
  }

  /** How many equal weights would be as even as these. */
  static double effectiveCount(double[] logWeights) {
    double[] shares = shares(logWeights);
    return 1 / Vectors.dot(shares, shares);
  }
}
