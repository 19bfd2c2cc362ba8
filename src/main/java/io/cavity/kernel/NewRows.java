package io.cavity.kernel;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import java.util.function.Supplier;

/**
 * A block of rows to predict at. Those that are {@link MixedRows mixed} from a few others know a
 * quicker way to their covariances.
 */
public interface NewRows extends Supplier<double[][]> {
  static NewRows of(double[][] rows) {
    return () -> rows;
  }

  /** K between the rows of a Gram and these. The caller closes it. */
  default Gram.Cross against(Gram gram) {
    return gram.cross(get());
  }

  /** K among these rows. The caller closes it. */
  default Matrix among(Algebra algebra, Covariance covariance) {
    try (Gram gram = new Gram(algebra, covariance, get())) {
      return gram.against(get());
    }
  }
}
