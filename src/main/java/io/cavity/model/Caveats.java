package io.cavity.model;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Tilted;
import io.cavity.model.state.FittedModel;
import io.cavity.model.state.KeptData;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Words;
import io.cavity.table.inspection.Inspection;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a fit's leave-one-out figures must be read with. */
final class Caveats {
  /** With fewer rows, nobody expects a model to beat guessing. */
  private static final int LEAST_ROWS = 20;

  /** Beyond this the other dense methods' leave-one-out costs too much to ask for unbidden. */
  private static final int MOST_ROWS_UNLESS_FREE = 1000;

  private static final double FAR_WEIGHT = 10;

  private Caveats() {}

  static List<Notice> of(FittedModel model, Inspection.Findings findings) {
    Method method = model.origin().method();
    int rows = findings.originals().length;
    boolean isFree =
        method == Method.TAP || method == Method.SPARSE || rows <= MOST_ROWS_UNLESS_FREE;
    if (findings.hasCopies()
        && model.kept() instanceof KeptData.Rows kept
        && kept.examples().groups().isEmpty()) {
      return List.of(withoutCopies(model, kept, findings.originals()));
    }
    return isFree
            && rows >= LEAST_ROWS
            && Arrays.equals(model.probabilities().priors(), model.probabilities().shares())
        ? noSignal(model).stream().toList()
        : List.of();
  }

  /** Weights far from 1 make a table seem larger or smaller than it is. */
  static Optional<Notice> ofWeights(double[] weights) {
    double mean = Vectors.mean(weights);
    String text =
        "The weights average %s, so the fit is as sure as if it had that many times the rows. Unless they are counts, divide them by their mean.";
    return mean > FAR_WEIGHT || mean < 1 / FAR_WEIGHT
        ? Optional.of(Notice.of(Code.WEIGHT_SCALE, text, Words.rounded(mean)))
        : Optional.empty();
  }

  static Optional<Notice> ofGroups(List<String> groups) {
    String text =
        "All rows are of one group, so holding it out leaves nothing to predict it from. Check {group}.";
    return groups.stream().distinct().limit(2).count() == 1
        ? Optional.of(Notice.of(Code.TOO_FEW_GROUPS, text))
        : Optional.empty();
  }

  /**
   * Copies share one field and have equal sites, so the others' come out of a cavity as its own
   * did.
   */
  private static Notice withoutCopies(FittedModel model, KeptData.Rows kept, int[] originals) {
    int[] sizes = new int[originals.length];
    Arrays.stream(originals).forEach(first -> sizes[first]++);
    ObservationModel likelihood = model.posterior().likelihood();
    double[] priors = model.posterior().covariance().variances(kept.examples().inputs());
    Observations rows = kept.examples().observations(model.encoding());
    List<Fields> cavities = kept.leftOut().get();
    List<Fields> apart = Fields.blank(rows.fields(), originals.length);
    for (int k = 0; k < rows.fields(); k++) {
      for (int i = 0; i < originals.length; i++) {
        double mean = cavities.get(k).means()[i];
        double variance = cavities.get(k).variances()[i];
        Tilted tilted = likelihood.of(rows.outcome(k, i)).tilt(mean, variance);
        double others = (sizes[originals[i]] - 1) * variance;
        double widened = variance / Math.max(1 - others * tilted.precision(), variance / priors[i]);
        double shift = tilted.force() + tilted.precision() * tilted.mean();
        apart.get(k).variances()[i] = variance > 0 ? widened : 0;
        apart.get(k).means()[i] =
            variance > 0 ? (mean - others * shift) * widened / variance : mean;
      }
    }
    Assessment honest =
        new Assessment(
            new Predictions(model.encoding().classes(), model.probabilities(), apart, List.of()),
            kept.examples());
    return Notice.of(
        Code.REPEATED_ROWS,
        "With each row's copies left out together, the leave-one-out error is %s. Tuning has been misled too, so fit again with {drop-repeats}.",
        percent(honest.errorRate()));
  }

  private static Optional<Notice> noSignal(FittedModel model) {
    Assessment own =
        model
            .kept()
            .assessment(
                model.encoding(),
                model
                    .probabilities()
                    .deciding(Decision.likeliest().among(model.encoding().classes())));
    double[] shares = model.probabilities().shares();
    double entropy =
        -Vectors.sum(shares.length, k -> shares[k] == 0 ? 0 : shares[k] * Math.log(shares[k]));
    double guessing = 1 - Vectors.maxAbs(shares);
    if (own.logLoss() < entropy) {
      return Optional.empty();
    }
    String why =
        own.errorRate() > guessing + Math.sqrt(guessing * (1 - guessing) / own.rows())
            ? " The leave-one-out error is above chance because a row that is left out makes its own class the rarer; on new rows expect about %s."
            : "";
    return Optional.of(
        Notice.of(
            Code.NO_SIGNAL,
            "To this model the inputs say nothing about the label: it does no better than guessing the classes' shares."
                + why,
            percent(guessing)));
  }

  private static String percent(double share) {
    return String.format(Locale.ROOT, "%.1f %%", 100 * share);
  }
}
