package io.cavity.inference;

import io.cavity.linalg.Matrix;
import io.cavity.linalg.Retained;
import java.util.List;

/** A posterior with the native matrices that prediction needs. */
public interface Predictor extends Retained.Resource {

  /** The fields of each solution, at a block of rows. Threads may call this together. */
  List<Fields> predict(double[][] rows);

  /** Writes the covariance between two sets of rows, averaged over the fields. */
  void covariances(double[][] left, double[][] right, Matrix into);
}
