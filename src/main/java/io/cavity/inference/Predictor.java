package io.cavity.inference;

import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Retained;
import java.util.List;

/** Gives mean = k*ᵀa and variance = k** − k*ᵀR k* at new rows, for solutions under one prior. */
interface Predictor extends Retained.Resource {
  static Predictor of(
      Algebra algebra,
      Covariance covariance,
      Likelihood likelihood,
      double[][] rows,
      List<Solution> solutions) {
    return Prior.inWeightSpace(covariance.formula(), rows)
        ? new WeightSpacePredictor(algebra, covariance, likelihood, rows, solutions)
        : new DensePredictor(algebra, covariance, likelihood, rows, solutions);
  }

  /** The fields of each solution, at a block of rows. Threads may call this together. */
  List<Fields> predict(double[][] rows);

  /** Writes the covariance between two sets of rows, averaged over the fields. */
  void covariances(double[][] left, double[][] right, Matrix into);
}
