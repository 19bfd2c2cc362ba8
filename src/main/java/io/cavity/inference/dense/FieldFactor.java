package io.cavity.inference.dense;

import io.cavity.inference.Change;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Rounding;
import io.cavity.kernel.Gram;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Lanes;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Precision;
import io.cavity.linalg.Retained;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What one field's sites take from the prior covariance, k*ᵀR k*′, which is most of the work of a
 * prediction. Where the accuracy allows, R leaves out the rows that say least, and is in single
 * precision. Then L is inverted, since a product is quicker than a solve.
 *
 * @param places for each row of the factor, the position of its kernel value among the features
 * @param lanes of L⁻¹, if it is in single precision
 */
record FieldFactor(Algebra algebra, SignedCholesky factor, int[] places, Optional<Lanes> lanes)
    implements Change, Retained.Resource {
  /** A prediction from fewer rows spends most of its time on the kernel, and cuts no corners. */
  private static final int LEAST_ROWS = 800;

  /**
   * @param priors each row's K_ii
   * @param features the rows, in order, whose kernel values are the features
   * @param accuracy of a probability; 0 for all that double precision gives
   */
  static FieldFactor of(
      GaussianProcess process,
      double[][] rows,
      double[] priors,
      double[] precisions,
      int[] features,
      double accuracy) {
    int[] rising =
        Arrays.stream(Vectors.order(precisions)).filter(i -> precisions[i] != 0).toArray();
    double slack =
        rising.length >= LEAST_ROWS && process.likelihood().isLogConcave() ? accuracy : 0;
    int[] own = telling(rising, precisions, priors, slack);
    int[] places = Arrays.stream(own).map(i -> Arrays.binarySearch(features, i)).toArray();
    double firmness = Rounding.firmness(precisions, process.likelihood());
    if (own.length > 0
        && process.algebra().backend() == Backend.OPENBLAS
        && precisions[own[own.length - 1]] > 0
        && Rounding.of(slack / firmness, priors, process.likelihood()) == Precision.SINGLE) {
      SignedCholesky quick = factor(process, rows, precisions, own, Precision.SINGLE);
      process.algebra().invertTriangular(quick.lower());
      Optional<Lanes> lanes = Lanes.of(process.algebra(), quick.lower());
      if (lanes.isPresent()) {
        return new FieldFactor(process.algebra(), quick, places, lanes);
      }
      quick.lower().close();
    }
    SignedCholesky exact = factor(process, rows, precisions, own, Precision.DOUBLE);
    return new FieldFactor(process.algebra(), exact, places, Optional.empty());
  }

  /**
   * From the highest τ down, without the last few. A site lowers any variance by at most the share
   * τ K_ii, and a probability moves by less than an eighth of such a share.
   */
  private static int[] telling(int[] rising, double[] precisions, double[] priors, double slack) {
    int dropped = 0;
    for (double left = slack; dropped < rising.length; dropped++) {
      left -= Math.abs(precisions[rising[dropped]]) * priors[rising[dropped]];
      if (left <= 0) {
        break;
      }
    }
    return IntStream.range(0, rising.length - dropped)
        .map(p -> rising[rising.length - 1 - p])
        .toArray();
  }

  /** The rows are in the factor's own order already, so it can overwrite K. */
  private static SignedCholesky factor(
      GaussianProcess process, double[][] rows, double[] precisions, int[] own, Precision digits) {
    Matrix k = process.algebra().matrix(own.length, own.length, digits);
    if (own.length > 0) {
      try (Gram gram = process.gram(Vectors.rows(own.length, p -> rows[own[p]]))) {
        gram.fill(k, 0);
      }
      process.shared().select(own).addTo(k);
    }
    Optional<SignedCholesky> factor =
        SignedCholesky.of(process.algebra(), k, Vectors.pick(precisions, own), k);
    if (factor.isEmpty()) {
      k.close();
    }
    return factor.orElseThrow(process::stuck);
  }

  @Override
  public void add(double times, Matrix features, Matrix others, Matrix into) {
    squares().add(times, features, others, into);
  }

  @Override
  public double[] variances(Matrix features) {
    return lanes
        .map(quick -> Vectors.times(-1, quick.squares(features.columns(), scaled(features))))
        .orElseGet(() -> squares().variances(features));
  }

  private Squares squares() {
    return new Squares(algebra, this::whiten, factor.positives());
  }

  /** L⁻¹S k* for each column k*. */
  private Matrix whiten(Matrix features) {
    Matrix x = algebra.matrix(places.length, features.columns(), factor.lower().precision());
    Lanes.Source scaled = scaled(features);
    double[] column = new double[places.length];
    for (int j = 0; j < x.columns(); j++) {
      scaled.write(j, column);
      x.write(j, 0, column);
    }
    if (lanes.isPresent()) {
      algebra.multiplyTriangular(1, factor.lower(), x);
    } else {
      algebra.solveTriangular(factor.lower(), x);
    }
    return x;
  }

  /** S k*. A few of many values are fetched one by one. */
  private Lanes.Source scaled(Matrix features) {
    double[] roots = factor.roots();
    if (places.length < features.rows() / 8) {
      return (j, into) -> Arrays.setAll(into, p -> roots[p] * features.get(places[p], j));
    }
    double[] all = new double[features.rows()];
    return (j, into) -> {
      features.read(j, 0, all);
      for (int p = 0; p < into.length; p++) {
        into[p] = roots[p] * all[places[p]];
      }
    };
  }

  @Override
  public long bytes() {
    return factor.lower().bytes();
  }

  @Override
  public void close() {
    factor.lower().close();
  }
}
