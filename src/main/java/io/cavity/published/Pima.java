package io.cavity.published;

import io.cavity.evaluation.Split;
import io.cavity.inference.Method;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.option.Keys;
import io.cavity.parameter.Parameter;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.tuning.Criterion;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The two free-energy minima of Csató and others. */
final class Pima {
  private record Published(Method method, double freeEnergy, int errors) {}

  private static final List<Published> TABLE =
      List.of(new Published(Method.NAIVE, 110.9, 62), new Published(Method.ENSEMBLE, 100.6, 72));

  /** One unit in the paper's last digit. */
  private static final double PRINTED = 0.1;

  /** The minima are so flat that a looser search stops at another count of errors. */
  private static final double TOLERANCE = 1e-8;

  private Pima() {}

  static Finding run(Datasets data, Trainer machine) {
    Split split = data.split("pima");
    Trainer trainer =
        machine.ard(true).bias(0).tuneNoise().tolerance(TOLERANCE).tune(Criterion.PLAIN_EVIDENCE);
    Grid grid = new Grid();
    List<String> notes = new ArrayList<>();
    for (Published paper : TABLE) {
      Classifier model =
          trainer.method(paper.method).with(Keys.VALIDATES, false).fit(split.train());
      int errors = model.test(split.test()).errors();
      grid.row()
          .text("method", paper.method.toString())
          .number("free energy", -model.logEvidence(), 2)
          .number("published free energy", paper.freeEnergy, 1)
          .count("test errors", errors)
          .count("published test", paper.errors)
          .brief("noise", model.hyperparameters().noise());
      String weights =
          model.hyperparameters().of(Parameter.LENGTH_SCALE, 0).stream()
              .map(h -> h.column().orElseThrow() + " " + Figures.fixed(Math.pow(h.value(), -2), 4))
              .collect(Collectors.joining(", "));
      notes.add(
          "For %s the minimum %s, and the count of test errors %s. The inverse squared length scales are: %s."
              .formatted(
                  paper.method,
                  verdict(Math.abs(model.logEvidence() + paper.freeEnergy) <= PRINTED),
                  verdict(errors == paper.errors),
                  weights));
    }
    notes.add(
        "Ripley's 200 training and 332 test rows. The rbf kernel with variance 1 and no bias; the noise and seven length scales are tuned by plain evidence, from noise 1 and length scale sqrt(7).");
    notes.add(
        "Others' test errors on this split (Barber and Williams, NIPS 9), not recomputed: a GP by Monte Carlo 68, linear discriminant 67, logistic regression 66.");
    return new Finding("pima", "Pima (Csató et al., NIPS 12, table 1)", grid, notes);
  }

  private static String verdict(boolean matches) {
    return matches ? "reproduces" : "does not reproduce";
  }
}
