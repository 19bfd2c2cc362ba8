package io.cavity.kernel;

import io.cavity.kernel.forest.Cuts;
import java.util.List;

/** A kernel with a forest in it. */
public interface ForestTerm extends CovarianceFunction, StatefulKernel, BuiltIn {
  /** The parameter that says how much each column matters. */
  String COLUMN_WEIGHT = Cuts.COLUMN_WEIGHT;

  /** What the forest's length scale is called beside a smooth term's. */
  String FOREST_LENGTH_SCALE = "forest_length_scale";

  /**
   * Once it is at its values: what it does in the mean that has these rows and, for each field,
   * weights.
   */
  Anatomy anatomy(double[][] rows, List<double[]> weights);
}
