package io.cavity.theory.replica;

import java.util.List;

/**
 * Where a {@link SaddleSolver} ended for one α. Unless it converged, the values are only the best
 * that it reached, and the free energy may be NaN.
 *
 * @param iterations how often the equations were evaluated from the start that led here
 * @param residual the largest |step(x) − x|, relative to |x| where that is above 1
 */
public record SaddlePoint(
    double alpha,
    List<String> names,
    double[] values,
    double freeEnergy,
    boolean converged,
    int iterations,
    double residual) {
  public double get(String name) {
    if (!names.contains(name)) {
      throw new IllegalArgumentException("There is no " + name + " among " + names);
    }
    return values[names.indexOf(name)];
  }
}
