package io.cavity.model;

import io.cavity.inference.BasisPosterior;
import io.cavity.inference.DensePosterior;
import io.cavity.inference.Fields;
import io.cavity.inference.Online;
import io.cavity.inference.Posterior;
import io.cavity.inference.Solution;
import io.cavity.linalg.Lazy;
import io.cavity.table.Encoding;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** What a model holds of its training rows: all of them, or a summary that does not grow. */
sealed interface Knowledge {
  Posterior posterior();

  /** The solver's estimate of its error at each iteration. */
  double[] convergence();

  /** How many training rows each class has. */
  double[] counts(List<String> classes);

  /** Of the training rows, as far as they are known. */
  List<RowKey> keys(Encoding encoding);

  /** The rows, with each one's leave-one-out fields. */
  record Rows(Examples examples, DensePosterior posterior, Lazy<List<Fields>> leftOut)
      implements Knowledge {
    @Override
    public double[] convergence() {
      return Collections.max(posterior.solutions(), Comparator.comparingInt(Solution::iterations))
          .errors();
    }

    @Override
    public double[] counts(List<String> classes) {
      return examples.classCounts(classes.size());
    }

    @Override
    public List<RowKey> keys(Encoding encoding) {
      return examples.keys(encoding);
    }
  }

  /**
   * A basis, with what online learning needs to go on.
   *
   * @param assessment of each row without its own label
   * @param latest the keys of the last rows learnt
   * @param calibrationCurvature how firmly the rows have fixed ln c
   */
  record Summary(
      BasisPosterior posterior,
      Lazy<Online.Budget> budget,
      Assessment assessment,
      List<RowKey> latest,
      double calibrationCurvature,
      double[] convergence)
      implements Knowledge {
    @Override
    public double[] counts(List<String> classes) {
      return assessment.tally().counts(classes);
    }

    @Override
    public List<RowKey> keys(Encoding encoding) {
      return latest;
    }
  }
}
