package io.cavity.fit;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.inference.Observations;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Tilted;
import io.cavity.table.inspection.Inspection;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** What a fit's leave-one-out figures must be read with. */
final class Caveats {
  /** With fewer rows, nobody expects a model to beat guessing. */
  private static final int LEAST_ROWS = 20;

  /** Beyond this the other dense methods' leave-one-out costs too much to ask for unbidden. */
  private static final int MOST_ROWS_UNLESS_FREE = 1000;

  private Caveats() {}

  static Optional<Notice> of(Model model, Inspection.Findings findings) {
    if (findings.hasCopies()
        && model.kept() instanceof KeptRows kept
        && kept.examples().groups().isEmpty()) {
      return Optional.of(withoutCopies(model, kept, findings.originals()));
    }
    int rows = findings.originals().length;
    boolean isFree = model.origin().method().isFormOfTap() || rows <= MOST_ROWS_UNLESS_FREE;
    return isFree && rows >= LEAST_ROWS
        ? model.head().noSignal(model.selfAssessment())
        : Optional.empty();
  }

  /**
   * Copies share one field and have equal sites, so the others' come out of a cavity as its own
   * did.
   */
  private static Notice withoutCopies(Model model, KeptRows kept, int[] originals) {
    int[] sizes = new int[originals.length];
    Arrays.stream(originals).forEach(first -> sizes[first]++);
    ObservationModel likelihood = model.posterior().process().likelihood();
    double[] priors = model.posterior().process().covariance().variances(kept.examples().inputs());
    Observations rows = model.target().observations(kept.examples());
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
    return Notice.of(
        Code.REPEATED_ROWS,
        "With each row's copies left out together, the leave-one-out error is %s. Tuning has been misled too, so fit again with {drop-repeats}.",
        model.head().score(apart, kept.examples(), List.of()).summary().error().text());
  }
}
