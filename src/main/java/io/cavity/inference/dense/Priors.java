package io.cavity.inference.dense;

import io.cavity.inference.Failures;
import io.cavity.inference.Footprint;
import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.function.Function;

/** Chooses the form of a {@link Prior}. */
final class Priors {
  private Priors() {}

  /** K in the precision that suits its diagonal. */
  static Prior of(
      Algebra algebra,
      Covariance covariance,
      double[][] rows,
      Function<double[], Precision> digits) {
    Prior prior =
        Footprint.of(algebra, covariance.formula(), rows).inWeightSpace()
            ? new WeightSpacePrior(algebra, covariance, rows)
            : new DensePrior(algebra, covariance, rows, digits);
    if (!(Vectors.maxAbs(prior.variances()) < 1e100)) {
      prior.close();
      throw Failures.overflow(covariance);
    }
    return prior;
  }
}
