package io.cavity.theory.bayes;

import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.theory.Quadrature;
import java.util.List;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunctionLagrangeForm;

/**
 * A tree of three units or more. {@link Majority} gives the steep factors exactly, which leaves two
 * ratios of order 1. Those are averaged at a few overlaps and interpolated in √(acos √q).
 */
final class FiniteTree implements Channel {
  private static final Quadrature RULE = new Quadrature(14);
  private static final double[] KNOTS =
      Quadrature.chebyshevPoints(1e-6, Math.sqrt(Math.PI / 2), 28);

  private final Majority majority;
  private final double flip;

  /** E[T² φ(z₁)/(Z₊Z₋)]/E[T²] at each knot, where T is the probability that the others tie. */
  private final double[] informations = new double[KNOTS.length];

  /** The Bayes error over the Gibbs error. */
  private final double[] bayesShares = new double[KNOTS.length];

  FiniteTree(Majority majority, double flip, OtherUnits others) {
    this.majority = majority;
    this.flip = flip;
    for (int knot = 0; knot < KNOTS.length; knot++) {
      average(knot, others);
    }
  }

  @Override
  public double logGain(Overlap q) {
    double average = majority.doubleTie(q) * at(q, informations);
    return Math.log(majority.units() * Normal.density(0) * average)
        + 2 * Math.log1p(-2 * flip)
        - q.depth() / 2;
  }

  @Override
  public double bayesError(Overlap q) {
    double share = q.depth() == 0 ? 1 : at(q, bayesShares);
    return gibbsError(q) * Math.min(1, share);
  }

  @Override
  public double gibbsError(Overlap q) {
    return q.depth() == 0 ? 0.5 : Math.min(0.5, majority.gibbsError(q));
  }

  private static double at(Overlap q, double[] atKnots) {
    return PolynomialFunctionLagrangeForm.evaluate(KNOTS, atKnots, Math.sqrt(q.bayesAngle()));
  }

  /**
   * The first unit's field is z₁ = √q s, as in {@link PerceptronChannel}. Each error is shared
   * among the units in proportion to φ(z), and the first unit's share fits the same rule.
   */
  private void average(int knot, OtherUnits others) {
    Overlap q = Overlap.ofBayesAngle(KNOTS[knot] * KNOTS[knot]);
    List<Quadrature.Node> s = RULE.split(-6.5, 0, 6.5, 1);
    double[] z = Vectors.of(s.size(), j -> Math.sqrt(q.value()) * s.get(j).at());
    double[] weight = Vectors.of(z.length, j -> s.get(j).weight() * Normal.density(s.get(j).at()));
    double[] yes = Vectors.of(z.length, j -> Normal.cdf(z[j]));
    double[] no = Vectors.of(z.length, j -> Normal.cdf(-z[j]));
    double[] doubt = Vectors.of(z.length, j -> Normal.density(z[j]));
    double information = 0;
    double ties = 0;
    double bayes = 0;
    double gibbs = 0;
    for (OtherUnits.Vote vote : others.votes(q.sharpness())) {
      for (int j = 0; j < z.length && vote.tied() > 0; j++) {
        double plus = vote.inFavour() + vote.tied() * yes[j];
        double minus = vote.against() + vote.tied() * no[j];
        double noisy = (flip + (1 - 2 * flip) * plus) * (flip + (1 - 2 * flip) * minus);
        double tie = vote.weight() * weight[j] * vote.tied() * vote.tied();
        double share = vote.weight() * weight[j] / (doubt[j] + vote.doubt());
        information += tie * doubt[j] / noisy;
        ties += tie;
        bayes += share * Math.min(plus, minus);
        gibbs += share * 2 * plus * minus;
      }
    }
    informations[knot] = information / ties;
    bayesShares[knot] = bayes / gibbs;
  }
}
