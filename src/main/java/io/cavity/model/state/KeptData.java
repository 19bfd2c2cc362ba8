package io.cavity.model.state;

import io.cavity.inference.Fields;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Posterior;
import io.cavity.inference.Solution;
import io.cavity.inference.basis.BasisPosterior;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.model.Assessment;
import io.cavity.model.Predictions;
import io.cavity.table.Encoding;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The posterior, with what a model keeps of its training rows: all of them, or totals that do not
 * grow.
 */
public sealed interface KeptData {
  Posterior posterior();

  /** The solver's estimate of its error at each iteration. */
  double[] convergence();

  /** How many training rows each class has. */
  double[] counts(Encoding encoding);

  /** Of the training rows, as far as they are known. */
  List<RowKey> keys(Encoding encoding);

  /** Each training row, as predicted without its own label. */
  Assessment assessment(Encoding encoding, ClassProbabilities probabilities);

  /** What there is to keep of a fit to these examples, which goes by the form of its posterior. */
  static KeptData of(
      Inference.Result fit,
      Encoding encoding,
      Examples examples,
      ClassProbabilities probabilities) {
    LeaveOneOut leaveOneOut = fit.leaveOneOut();
    if (fit.posterior() instanceof DensePosterior dense) {
      return new Rows(examples, dense, () -> leaveOneOut.fields().orElseThrow());
    }
    List<String> classes = encoding.classes();
    Optional<List<Fields>> here = leaveOneOut.fields();
    Assessment assessment =
        here.isPresent()
            ? new Assessment(
                new Predictions(classes, probabilities, here.get(), List.of()), examples)
            : new Assessment(
                classes,
                Tally.of(classes, fit.counts(), leaveOneOut.sum(probabilities::hitsAndLoss)));
    List<RowKey> latest = examples.last(here.isPresent() ? RowKey.MOST_KEPT : 0).keys(encoding);
    double curvature = Calibration.curvatureAfter(assessment.rows());
    return new Totals(
        (BasisPosterior) fit.posterior(), assessment, latest, curvature, fit.convergence());
  }

  /** The rows, with each one's leave-one-out fields. */
  record Rows(Examples examples, DensePosterior posterior, Supplier<List<Fields>> leftOut)
      implements KeptData {
    @Override
    public double[] convergence() {
      return Solution.convergence(posterior.solutions());
    }

    @Override
    public double[] counts(Encoding encoding) {
      return examples.observations(encoding).counts();
    }

    @Override
    public List<RowKey> keys(Encoding encoding) {
      return examples.keys(encoding);
    }

    @Override
    public Assessment assessment(Encoding encoding, ClassProbabilities probabilities) {
      return new Assessment(
          new Predictions(encoding.classes(), probabilities, leftOut.get(), List.of()), examples);
    }
  }

  /**
   * A basis, with the totals that online learning goes on from.
   *
   * @param latest the keys of the last rows learnt
   * @param calibrationCurvature how firmly the rows have fixed ln c
   */
  record Totals(
      BasisPosterior posterior,
      Assessment assessment,
      List<RowKey> latest,
      double calibrationCurvature,
      double[] convergence)
      implements KeptData {
    @Override
    public double[] counts(Encoding encoding) {
      return assessment.tally().counts(encoding.classes());
    }

    @Override
    public List<RowKey> keys(Encoding encoding) {
      return latest;
    }

    @Override
    public Assessment assessment(Encoding encoding, ClassProbabilities probabilities) {
      return assessment;
    }
  }
}
