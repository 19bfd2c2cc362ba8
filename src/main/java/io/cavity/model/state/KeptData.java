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

  /** The weight of each class's training rows. */
  double[] masses(Encoding encoding);

  /**
   * What the training rows' inputs were like. A file of Cavity 0.1.0 that keeps no rows does not
   * say.
   */
  Optional<Profile> profile();

  /** Whether some training row does not count just once. */
  default boolean isWeighted() {
    return this instanceof Rows rows
        ? rows.examples.isWeighted()
        : ((Totals) this).assessment.isWeighted();
  }

  /** Of the training rows, as far as they are known. */
  List<RowKey> keys(Encoding encoding);

  /** Each training row, as predicted without its own label, or those of its group. */
  Assessment assessment(Encoding encoding, ClassProbabilities probabilities);

  /** What there is to keep of a fit to these examples, which goes by the form of its posterior. */
  static KeptData of(
      Inference.Result fit,
      LeaveOneOut heldOut,
      Encoding encoding,
      Examples examples,
      ClassProbabilities probabilities) {
    if (fit.posterior() instanceof DensePosterior dense) {
      return new Rows(
          examples,
          dense,
          () -> fit.leaveOneOut().fields().orElseThrow(),
          () -> heldOut.fields().orElseThrow());
    }
    List<String> classes = encoding.classes();
    Optional<List<Fields>> here = heldOut.fields();
    Assessment assessment =
        here.isPresent()
            ? new Assessment(
                new Predictions(classes, probabilities, here.get(), List.of()), examples)
            : new Assessment(classes, Tally.of(classes, heldOut.sum(probabilities::totals)));
    List<RowKey> latest = examples.last(here.isPresent() ? RowKey.MOST_KEPT : 0).keys(encoding);
    double curvature = Calibration.curvatureAfter(assessment.weight());
    // An online fit has yet to learn its first rows.
    Profile profile = Profile.of(assessment.rows() == 0 ? Examples.NONE : examples);
    return new Totals(
        (BasisPosterior) fit.posterior(),
        assessment,
        latest,
        curvature,
        fit.convergence(),
        Optional.of(profile),
        fit.leaveOneOut().fields());
  }

  /**
   * The rows.
   *
   * @param leftOut each one's leave-one-out fields
   * @param heldOut the same without its whole group, if there are groups
   */
  record Rows(
      Examples examples,
      DensePosterior posterior,
      Supplier<List<Fields>> leftOut,
      Supplier<List<Fields>> heldOut)
      implements KeptData {
    @Override
    public double[] convergence() {
      return Solution.convergence(posterior.solutions());
    }

    @Override
    public double[] masses(Encoding encoding) {
      return examples.observations(encoding).weightByStratum();
    }

    @Override
    public Optional<Profile> profile() {
      return Optional.of(Profile.of(examples));
    }

    @Override
    public List<RowKey> keys(Encoding encoding) {
      return examples.keys(encoding);
    }

    @Override
    public Assessment assessment(Encoding encoding, ClassProbabilities probabilities) {
      return new Assessment(
          new Predictions(encoding.classes(), probabilities, heldOut.get(), List.of()), examples);
    }
  }

  /**
   * A basis, with the totals that online learning goes on from.
   *
   * @param latest the keys of the last rows learnt
   * @param calibrationCurvature how firmly the rows have fixed ln c
   * @param cavities each row's leave-one-out fields, which only a sparse fit in this process has,
   *     and no file
   */
  record Totals(
      BasisPosterior posterior,
      Assessment assessment,
      List<RowKey> latest,
      double calibrationCurvature,
      double[] convergence,
      Optional<Profile> profile,
      Optional<List<Fields>> cavities)
      implements KeptData {
    @Override
    public double[] masses(Encoding encoding) {
      return assessment.tally().masses(encoding.classes());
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
