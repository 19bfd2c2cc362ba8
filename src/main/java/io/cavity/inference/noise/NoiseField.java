package io.cavity.inference.noise;

import io.cavity.io.Json;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Gram;
import io.cavity.kernel.NewRows;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * Row x has the noise v e^η(x). Here η is the mean of a second Gaussian process, through a few
 * rows, plus half its usual variance.
 *
 * @param kernel the position of its covariance among those that it may have
 * @param coefficients the a of η(x) = level + Σ_j a_j K(x, x_j), over the rows
 */
public record NoiseField(
    int kernel, Covariance covariance, double[][] rows, double[] coefficients, double level)
    implements Serializable {
  /** The most |η|, which only a kernel without bounds comes near. */
  private static final double LIMIT = 7;

  private static final int BLOCK = 512;

  /** e^η at each of some rows. */
  public double[] factors(Algebra algebra, double[][] some) {
    try (Gram gram = new Gram(algebra, covariance, rows)) {
      return Vectors.join(
          algebra
              .workers()
              .mapRuns(some, BLOCK, block -> factors(algebra, gram, NewRows.of(block)))
              .toArray(double[][]::new));
    }
  }

  /** The same at one block, given the Gram of its own rows. */
  public double[] factors(Algebra algebra, Gram gram, NewRows block) {
    try (Gram.Cross cross = block.against(gram)) {
      double[] sums = algebra.times(cross.values().transpose(), coefficients);
      return Vectors.of(sums.length, i -> factor(level + sums[i]));
    }
  }

  static double factor(double logarithm) {
    return Math.exp(Vectors.clamp(logarithm, -LIMIT, LIMIT));
  }

  public Json toJson() {
    return Json.object()
        .put("kernel", kernel)
        .put("rows", Json.of(Arrays.asList(rows), Json::of))
        .put("coefficients", coefficients)
        .put("level", level);
  }

  public static NoiseField fromJson(Json json, List<Covariance> kernels, Columns columns) {
    int kernel = json.get("kernel").integer();
    double[][] rows = json.get("rows").items(Json::numbers).toArray(double[][]::new);
    Json.Malformed.unless(
        kernel >= 0
            && kernel < kernels.size()
            && rows.length > 0
            && Arrays.stream(rows).allMatch(columns::fit),
        "the noise field has the wrong shape");
    return new NoiseField(
        kernel,
        kernels.get(kernel),
        rows,
        json.list("coefficients", rows.length).numbers(),
        json.get("level").number());
  }
}
