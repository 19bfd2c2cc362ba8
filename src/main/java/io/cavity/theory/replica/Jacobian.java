package io.cavity.theory.replica;

import io.cavity.numerics.Vectors;
import java.util.Optional;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;

/** The derivative of step(x) − x, which a symmetry of the equations makes singular. */
final class Jacobian {
  /** Differences cannot tell a smaller singular value from zero. */
  private static final double FLAT = 1e-8;

  /**
   * Along a symmetry the residual is only rounding. Where x drifts off for ever it is more, and
   * this slope turns it into a distance that no usual tolerance admits.
   */
  private static final double ASSUMED_SLOPE = 1e-5;

  private static final double ROUNDING = 1e-15;
  private static final double LONGEST_STEP = 0.2;

  private final RealMatrix matrix;
  private final double[][] left;
  private final double[] singular;
  private final double[][] right;

  Jacobian(double[][] columns) {
    matrix = MatrixUtils.createRealMatrix(columns).transpose();
    var parts = new SingularValueDecomposition(matrix);
    left = parts.getUT().getData();
    singular = parts.getSingularValues();
    right = parts.getVT().getData();
  }

  /** J⁻¹ r, with no part in the flat directions. */
  double[] solve(double[] residual) {
    double[] step = new double[residual.length];
    for (int i = 0; i < step.length && singular[i] > FLAT; i++) {
      step = Vectors.plus(step, Vectors.dot(left[i], residual) / singular[i], right[i]);
    }
    return step;
  }

  /** (I/t − J)⁻¹ r. Empty if that is long, or has turned back against a growing direction. */
  Optional<double[]> implicitStep(double[] residual, double time) {
    RealMatrix identity = MatrixUtils.createRealIdentityMatrix(residual.length);
    var factors = new LUDecomposition(identity.subtract(matrix.scalarMultiply(time)));
    if (!(factors.getDeterminant() > 0)) {
      return Optional.empty();
    }
    double[] step = factors.getSolver().solve(new ArrayRealVector(residual)).toArray();
    return Optional.of(Vectors.times(time, step)).filter(s -> Vectors.maxAbs(s) <= LONGEST_STEP);
  }

  /** How far the fixed point is, leaving out what rounding alone would explain. */
  double distance(double[] residual) {
    return Vectors.sum(
        singular.length,
        i ->
            Math.max(0, Math.abs(Vectors.dot(left[i], residual)) - ROUNDING)
                / (singular[i] > FLAT ? singular[i] : ASSUMED_SLOPE));
  }
}
