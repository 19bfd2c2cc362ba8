package io.cavity.evaluation;

import io.cavity.Notice;
import io.cavity.inference.Method;
import io.cavity.targets.Summary;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What a grid search found.
 *
 * @param cells by method, then by variance, then by length scale
 */
public record Scan(
    List<Method> methods,
    List<Double> lengthScales,
    List<Double> variances,
    String source,
    List<Cell> cells,
    List<Notice> notices) {
  /**
   * One fit.
   *
   * @param result empty if the equations have no solution there
   */
  public record Cell(Method method, double lengthScale, double variance, Optional<Result> result) {}

  /**
   * The figures of a fit.
   *
   * @param own by leave-one-out, or online by the running error
   */
  public record Result(
      double logEvidence, OptionalDouble logEvidenceError, Summary own, Optional<Summary> test) {}
}
