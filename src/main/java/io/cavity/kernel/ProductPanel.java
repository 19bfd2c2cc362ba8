package io.cavity.kernel;

import io.cavity.kernel.matrix.Panel;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.function.UnaryOperator;

/**
 * The fast way in: one matrix product gives every u·v, and one more gives the derivatives in all
 * length scales, by
 *
 * <pre>∂k/∂(ln ℓ_c) = −2 (k_dot u_c v_c + k_uu u_c² + k_vv v_c²)</pre>
 */
abstract class ProductPanel implements Panel {
  /** Below this share of ‖u‖² + ‖v‖², rounding in u·v would spoil the distance. */
  static final double NEAR = 1e-6;

  final Span span;
  final double[] norms;

  /** For each row, the sum of weight × k_uu, and of weight × k_vv where it is the column. */
  final double[] normWeights;

  private final Algebra algebra;
  private final UnaryOperator<double[]> gather;
  private final Matrix storage;

  /** Holds u·v, until a column's slopes replace it with weight × k_dot. */
  private final Matrix products;

  /** The slopes that the numbers of a row have alone are gathered into the length scales'. */
  ProductPanel(Span span, UnaryOperator<double[]> gather) {
    this.algebra = span.algebra();
    this.span = span;
    this.gather = gather;
    int count = span.rows().count();
    norms = span.rows().norms();
    normWeights = new double[count];
    storage = algebra.matrix(count, span.to() - span.from());
    products = storage.rows(span.top(), count);
    Matrix columns = span.columns().matrix().columns(span.from(), span.to());
    algebra.multiply(1, rows().transpose(), columns, 0, products);
  }

  final void readDots(int column, double[] into) {
    storage.read(column - span.from(), span.top(), into);
  }

  final void writeDotWeights(int column, double[] weights) {
    storage.write(column - span.from(), span.top(), weights);
  }

  final double exactSquaredDistance(int row, int column) {
    return Vectors.squaredDistance(
        span.rows().get(row), span.columns().get(column), span.rows().width());
  }

  @Override
  public final double[] slopes() {
    double[] slopes = new double[span.rows().matrix().rows()];
    double[] mixed = new double[slopes.length];
    try (Matrix mixture = algebra.matrix(slopes.length, products.columns())) {
      algebra.multiply(1, rows(), products, 0, mixture);
      for (int j = span.from(); j < span.to(); j++) {
        mixture.read(j - span.from(), 0, mixed);
        double[] v = span.columns().get(j);
        for (int c = 0; c < slopes.length; c++) {
          slopes[c] -= 2 * mixed[c] * v[c];
        }
      }
    }
    for (int i = span.top(); i < normWeights.length; i++) {
      double[] u = span.rows().get(i);
      for (int c = 0; c < slopes.length; c++) {
        slopes[c] -= 2 * normWeights[i] * u[c] * u[c];
      }
    }
    return gather.apply(slopes);
  }

  private Matrix rows() {
    return span.rows().matrix().columns(span.top(), span.rows().count());
  }

  @Override
  public final void close() {
    storage.close();
  }
}
