package io.cavity.inference;

import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.stream.Stream;

/**
 * The field at each of some rows.
 *
 * @param logOdds of an outcome above 0, where the field is not Gaussian and they were sampled;
 *     otherwise empty
 * @param errors the standard errors of those probabilities
 */
public record Fields(double[] means, double[] variances, double[] logOdds, double[] errors) {
  /** Gaussian ones. */
  public Fields(double[] means, double[] variances) {
    this(means, variances, new double[0], new double[0]);
  }

  /** Of a sampled field. */
  public double errorOfLogOdds(int row) {
    return errors[row] * (2 + 2 * Math.cosh(Math.min(Math.abs(logOdds[row]), 700)));
  }

  public boolean isSampled() {
    return logOdds.length > 0;
  }

  /** So many fields of zeros, to be filled in. */
  public static List<Fields> blank(int fields, int rows) {
    return Stream.generate(() -> new Fields(new double[rows], new double[rows]))
        .limit(fields)
        .toList();
  }

  public int count() {
    return means.length;
  }

  /** ln Z of a term at one row. A sampled field knows it only for the two sides of 0. */
  public double logZ(int row, RowTerm term) {
    if (!isSampled()) {
      return term.logZ(means[row], variances[row]);
    }
    double odds = term.side() * logOdds[row];
    return Math.min(odds, 0) - Math.log1p(Math.exp(-Math.abs(odds)));
  }

  /** −Σ w ln p(y). */
  public double totalLoss(List<Outcome> outcomes, ObservationModel likelihood) {
    return -Vectors.sum(
        count(),
        i -> outcomes.get(i).weight() * logZ(i, likelihood.of(outcomes.get(i).weighing(1))));
  }

  /** Σ ln Z, if these are the outcomes' cavities. */
  public double logNormaliser(List<Outcome> outcomes, ObservationModel likelihood) {
    return Vectors.sum(count(), i -> logZ(i, likelihood.of(outcomes.get(i))));
  }

  /** The site of a row's term, if this is its cavity. */
  public Site site(int row, RowTerm term) {
    return Site.atCavity(term, means[row], variances[row]);
  }

  /** Copies these fields into longer ones, from a row on. */
  public void copyInto(Fields longer, int first) {
    System.arraycopy(means, 0, longer.means, first, count());
    System.arraycopy(variances, 0, longer.variances, first, count());
    if (isSampled()) {
      System.arraycopy(logOdds, 0, longer.logOdds, first, count());
      System.arraycopy(errors, 0, longer.errors, first, count());
    }
  }
}
