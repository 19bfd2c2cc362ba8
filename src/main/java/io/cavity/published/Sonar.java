package io.cavity.published;

import io.cavity.evaluation.Split;
import io.cavity.inference.Method;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.report.Grid;
import io.cavity.tuning.Criterion;
import java.util.List;

/** Opper and Winther's twelve counts. */
final class Sonar {
  private record Published(
      Method method, String kernel, double squaredLength, int test, int exact, int estimate) {}

  private static final List<Published> TABLE =
      List.of(
          new Published(Method.TAP, "committee", 30, 19, 27, 27),
          new Published(Method.TAP, "rbf", 60 / 6.5, 8, 22, 22),
          new Published(Method.NAIVE, "committee", 6, 16, 28, 28),
          new Published(Method.NAIVE, "rbf", 60 / 6.5, 8, 23, 23));

  private Sonar() {}

  static List<Finding> run(Datasets data, Trainer machine) {
    Split split = data.split("sonar");
    Grid stated = new Grid();
    Grid searched = new Grid();
    Grid counted = new Grid();
    int matches = 0;
    int unaided = 0;
    for (Published paper : TABLE) {
      Trainer trainer = machine.method(paper.method).kernel(paper.kernel).noise(0).bias(0);
      Grid.Row row = stated.row();
      matches += fill(row, paper, trainer.lengthScale(Math.sqrt(paper.squaredLength)), split);
      row.digits("matches from", edge(paper, trainer, split, -1), 4)
          .digits("matches to", edge(paper, trainer, split, 1), 4);
      Grid.Row byErrors = counted.row();
      unaided += fill(byErrors, paper, trainer.tune(Criterion.LOO_ERRORS), split);
      byErrors.text("tune", Criterion.LOO_ERRORS.toString());
      fill(searched.row(), paper, trainer.tune(Criterion.LOO), split);
    }
    return List.of(
        new Finding(
            "sonar",
            "Sonar (Opper and Winther, NIPS 11, table 1)",
            stated,
            List.of(
                matches + " of the " + 3 * TABLE.size() + " published counts are reproduced.",
                "104 training and 104 test rows; no noise, flips or bias; variance 1. The paper does not print its length scales. These were inferred, by scanning for a match, so the match is no independent test. All three counts of a row match only within its last two columns, at steps of 1 %.",
                "Its back-propagation baselines, not recomputed: a perceptron 26.9 % test error, 12 hidden units 9.6 %.")),
        new Finding(
            "sonar",
            "Sonar, at the length scales that Cavity's leave-one-out search finds",
            searched,
            List.of(
                "These minimise the leave-one-out log loss, which is smooth.",
                "As its length scale falls to the lower bound, the committee kernel becomes the sign-committee kernel.")),
        new Finding(
            "sonar",
            "Sonar, at the length scales of the fewest leave-one-out errors",
            counted,
            List.of(
                unaided
                    + " of the "
                    + 3 * TABLE.size()
                    + " published counts are reproduced unaided. This is how the paper chose its scales, and what the tuning criterion loo-errors finds. A count has flat minima, in which the log loss settles the tie.")));
  }

  /**
   * How far the length scale can be moved one way, up to a factor of two, before a count changes.
   */
  private static double edge(Published paper, Trainer trainer, Split split, int way) {
    double edge = Math.sqrt(paper.squaredLength);
    for (int step = 0; step < 70; step++) {
      double next = edge * Math.pow(1.01, way);
      Classifier model = trainer.lengthScale(next).fit(split.train());
      if (model.test(split.test()).errors() != paper.test
          || model.leaveOneOut().errors() != paper.estimate
          || model.exactLeaveOneOut().errors() != paper.exact) {
        break;
      }
      edge = next;
    }
    return edge;
  }

  /** Returns how many of the three counts match. */
  private static int fill(Grid.Row row, Published paper, Trainer trainer, Split split) {
    Classifier model = trainer.fit(split.train());
    int test = model.test(split.test()).errors();
    int exact = model.exactLeaveOneOut(trainer.progress()).errors();
    int estimate = model.leaveOneOut().errors();
    row.text("method", paper.method.toString())
        .text("kernel", paper.kernel)
        .brief("length scale", model.hyperparameters().lengthScale())
        .text("status", model.hyperparameters().all().get(0).status().toString().replace('_', ' '))
        .count("test errors", test)
        .count("published test", paper.test)
        .count("exact LOO errors", exact)
        .count("published exact", paper.exact)
        .count("LOO errors", estimate)
        .count("published LOO", paper.estimate)
        .hidden("log_evidence", model.logEvidence());
    return (test == paper.test ? 1 : 0)
        + (exact == paper.exact ? 1 : 0)
        + (estimate == paper.estimate ? 1 : 0);
  }
}
