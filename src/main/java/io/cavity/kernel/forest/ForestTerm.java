package io.cavity.kernel.forest;

import io.cavity.kernel.CovarianceFunction;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.StatefulKernel;
import io.cavity.kernel.builtin.BuiltIn;
import java.util.List;

/** Internal: a kernel with a forest in it. */
public interface ForestTerm extends CovarianceFunction, StatefulKernel, BuiltIn {
  /** The parameter that says how much each column matters. */
  String COLUMN_WEIGHT = "column_weight";

  /** What the forest's length scale is called beside a smooth term's. */
  String FOREST_LENGTH_SCALE = "forest_length_scale";

  static boolean isIn(KernelFormula formula) {
    return formula.kernels().stream().anyMatch(ForestTerm.class::isInstance);
  }

  /**
   * Once it is at its values: what it does in the mean that has these rows and, for each field,
   * weights.
   */
  Anatomy anatomy(double[][] rows, List<double[]> weights);
}
