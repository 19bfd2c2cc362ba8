package io.cavity.kernel;

import io.cavity.io.Json;
import io.cavity.parameter.Columns;

/**
 * A kernel that is more than its name, because it was built with arguments or has learnt something
 * from the training rows. A model file keeps that state, and summaries show the single numbers in
 * it.
 */
public interface StatefulKernel extends Kernel {
  /**
   * The kernel that has learnt from these encoded rows, of which there may be none. It is asked
   * before tuning.
   */
  default Kernel fittedTo(double[][] rows, Columns columns) {
    return this;
  }

  Json.Fields state();

  /** The kernel that had this state. */
  Kernel restored(Json state);
}
