package io.cavity.theory.bayes;

import io.cavity.Require;
import io.cavity.numerics.Vectors;
import io.cavity.theory.bayes.CorrelatedVote.Chance;
import java.util.List;

/**
 * The averages over examples that the equations of a fully connected committee need. A flip turns
 * the sign of the vote, and so leaves a tie of two units as it is.
 */
record CommitteeChannel(int units, double flip) {
  /** Below this a probability is mostly the error of its quadrature, and adds nothing. */
  private static final double NEGLIGIBLE = 1e-11;

  CommitteeChannel {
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
    Sums sums = new Sums();
    new CommitteeFields(units, Math.sqrt(contrast.value() / variance), meanSpread)
        .forEach(panels, (a, weight) -> add(sums, labels(vote, a), weight));
    return new Averages(
        sums.common / variance, sums.contrast / variance, sums.doubt, sums.bayes, sums.gibbs);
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

  private void add(Sums sums, List<Chance> clean, double weight) {
    Chance minus = clean.get(0);
    Chance plus = clean.get(1);
    Chance tie = clean.get(2);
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
    sums.bayes += weight * (1 - Math.max(tie.value(), Math.max(minus.value(), plus.value())));
    sums.gibbs += weight * 2 * (minus.value() * plus.value() + decided * tie.value());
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
