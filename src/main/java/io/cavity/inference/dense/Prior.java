package io.cavity.inference.dense;

import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Rounding;
import io.cavity.inference.Solution;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.likelihood.Outcome;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Optional;

/** The covariance K of the field at the training rows. Threads and fields may share one. */
abstract class Prior implements AutoCloseable {
  final GaussianProcess process;
  final Algebra algebra;

  Prior(GaussianProcess process) {
    this.process = process;
    algebra = process.algebra();
  }

  /** The prior variance K_ii of each row. */
  abstract double[] variances();

  /** The product K x. */
  abstract double[] times(double[] x);

  /** Of a factor, for probabilities of this accuracy. */
  Precision precisionFor(double accuracy) {
    return Rounding.of(accuracy, variances(), process.likelihood());
  }

  /** Empty if these site precisions leave the field with a negative variance. */
  abstract Optional<Factor> factor(double[] precisions, Precision digits);

  /**
   * The solution with its leave-one-out variances, at the cost of a factor where it lacks them.
   * With flips, the other rows' sites may give a row no finite variance; it then gets the prior's.
   */
  Solution leavingOneOut(Solution solution) {
    if (solution.cavityVariances() != null) {
      return solution;
    }
    try (Factor factor =
        factor(solution.precisions(), Precision.DOUBLE).orElseThrow(process::stuck)) {
      return solution.with(finiteOrPrior(factor.cavityVariances()));
    }
  }

  double[] finiteOrPrior(double[] cavity) {
    return Vectors.of(cavity.length, i -> Double.isFinite(cavity[i]) ? cavity[i] : variances()[i]);
  }

  /** A cheap first guess at TAP's solution, where one is worth making. */
  Optional<Sketch> sketch(List<Outcome> outcomes) {
    return Optional.empty();
  }

  /** About how many products with K take as long as one factor. */
  abstract int factorCost();

  /** ½ tr[(a aᵀ − diag r) ∂K]. */
  abstract Slopes slopes(double[] weights, double[] stiffnesses);

  @Override
  public abstract void close();
}
