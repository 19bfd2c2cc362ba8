package io.cavity.theory.replica;

import java.util.List;

/**
 * Saddle-point equations in the form x = step(x), for a {@link SaddleSolver}. An x holds the order
 * parameters in the order of their names.
 */
public interface Equations {
  List<String> names();

  /** One or more points to start from. */
  List<double[]> starts(double alpha);

  /** The right-hand sides. Outside the equations' domain, give NaN: the solver then steps back. */
  double[] step(double alpha, double[] x);

  /** Of several solutions, the one where this is lowest is kept. */
  double freeEnergy(double alpha, double[] x);
}
