package io.cavity.theory.bayes;

import io.cavity.Require;
import io.cavity.numerics.Vectors;
import io.cavity.theory.bayes.CorrelatedVote.Chance;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * The averages over examples that the equations of a fully connected committee need. A flip turns
 * the sign of the vote, and so leaves a tie of two units as it is.
 *
 * @param pool each example is the one of so many on which two draws from the posterior most often
 *     disagree. The errors are of ordinary examples.
 */
record CommitteeChannel(int units, double flip, int pool) {
  /** Below this a probability is mostly the error of its quadrature, and adds nothing. */
  private static final double NEGLIGIBLE = 1e-11;

  /** A larger pool picks from too few nodes of the rule. */
  private static final int LARGEST_POOL = 100;

  CommitteeChannel(int units, double flip) {
    this(units, flip, 1);
  }

  CommitteeChannel {
    Require.that(
        pool >= 1 && pool <= LARGEST_POOL,
        "{pool}",
        "from 1 to " + LARGEST_POOL + " for a committee",
        pool);
    Require.that(units == 2 || units == 3, "{units}", "2 or 3 for a committee", units);
    Require.that(flip >= 0 && flip <= 0.499, "{flip}", "from 0 to 0.499 for a committee", flip);
  }

  /**
   * @param common the eigenvalue of E Σ Z g gᵀ along (1, …, 1)
   * @param contrast its other eigenvalue
   * @param doubt how far −E Σ Z ln Z exceeds the {@link #noiseEntropy}
   */
  record Averages(
      double common, double contrast, double doubt, double bayesError, double gibbsError) {}

  /** At the eigenvalues Q = q_d + q_a and q_d of the overlap matrix. */
  Averages at(Overlap common, Overlap contrast, int panels) {
    double variance = (common.variance() + (units - 1) * contrast.variance()) / units;
    CorrelatedVote vote =
        new CorrelatedVote(units, (common.variance() - contrast.variance()) / (units * variance));
    // A floor far below rounding keeps the rule's density finite at Q = 0.
    double meanSpread = Math.sqrt(Math.max(common.value(), 1e-100) / (units * variance));
    List<Node> nodes = new ArrayList<>();
    new CommitteeFields(units, Math.sqrt(contrast.value() / variance), meanSpread)
        .forEach(panels, (a, weight) -> nodes.add(new Node(labels(vote, a), weight)));
    if (pool > 1) {
      nodes.sort(Comparator.comparingDouble(node -> -node.disagreement()));
    }
    Sums sums = new Sums();
    double upTo = 1;
    for (Node node : nodes) {
      // If a share F of the inputs has this disagreement or less, and w has just this, then the
      // greatest of a pool of P is here with the chance F^P − (F − w)^P.
      double below = Math.max(0, upTo - node.weight);
      add(sums, node, pool == 1 ? node.weight : Math.pow(upTo, pool) - Math.pow(below, pool));
      upTo = below;
    }
    return new Averages(
        sums.common / variance, sums.contrast / variance, sums.doubt, sums.bayes, sums.gibbs);
  }

  /** Some mean fields, with the chances of the clean labels there: minus, plus and a tie. */
  private record Node(List<Chance> clean, double weight) {
    double disagreement() {
      double minus = clean.get(0).value();
      double plus = clean.get(1).value();
      return 2 * (minus * plus + (minus + plus) * clean.get(2).value());
    }
  }

  /** The entropy of a label whose clean value is known. Half the votes of two units are ties. */
  double noiseEntropy() {
    return flipEntropy() * (units == 2 ? 0.5 : 1);
  }

  private static final class Sums {
    double common;
    double contrast;
    double doubt;
    double bayes;
    double gibbs;
  }

  /** Minus, plus and a tie. */
  private List<Chance> labels(CorrelatedVote vote, double[] a) {
    Chance mirrored = vote.positive(Vectors.times(-1, a));
    Chance minus = new Chance(mirrored.value(), Vectors.times(-1, mirrored.gradient()));
    if (units == 3) {
      Chance plus = new Chance(1 - minus.value(), mirrored.gradient());
      return List.of(minus, plus, new Chance(0, new double[units]));
    }
    Chance plus = vote.positive(a);
    double[] gradient = Vectors.minus(mirrored.gradient(), plus.gradient());
    return List.of(minus, plus, new Chance(1 - minus.value() - plus.value(), gradient));
  }

  /** The weight is the node's share of the examples that are learnt. */
  private void add(Sums sums, Node node, double weight) {
    Chance minus = node.clean.get(0);
    Chance plus = node.clean.get(1);
    Chance tie = node.clean.get(2);
    for (Chance label : List.of(flipped(minus, plus), flipped(plus, minus), tie)) {
      if (label.value() > NEGLIGIBLE) {
        double[] gradient = label.gradient();
        double mean = Vectors.mean(gradient);
        double scatter = Vectors.sum(units, k -> (gradient[k] - mean) * (gradient[k] - mean));
        sums.common += weight * units * mean * mean / label.value();
        sums.contrast += weight * scatter / (units - 1) / label.value();
        sums.doubt += weight * entropyTerm(label.value());
      }
    }
    double decided = minus.value() + plus.value();
    sums.doubt -= weight * decided * flipEntropy();
    sums.bayes += node.weight * (1 - Math.max(tie.value(), Math.max(minus.value(), plus.value())));
    sums.gibbs += node.weight * node.disagreement();
  }

  private Chance flipped(Chance label, Chance opposite) {
    return new Chance(
        (1 - flip) * label.value() + flip * opposite.value(),
        Vectors.of(units, k -> (1 - flip) * label.gradient()[k] + flip * opposite.gradient()[k]));
  }

  private double flipEntropy() {
    return entropyTerm(flip) + entropyTerm(1 - flip);
  }

  private static double entropyTerm(double p) {
    return p > 0 ? -p * Math.log(p) : 0;
  }
}
