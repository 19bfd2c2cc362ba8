package io.cavity.linalg;

import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** An eigenvalue of a small symmetric matrix, with its unit vector. */
public record Eigen(double value, double[] vector) {
  /** All of them, in no particular order. */
  public static List<Eigen> of(double[][] symmetric) {
    EigenDecomposition_F64<DMatrixRMaj> found =
        DecompositionFactory_DDRM.eig(symmetric.length, true, true);
    if (!found.decompose(new DMatrixRMaj(symmetric))) {
      throw new IllegalArgumentException("Expected a finite symmetric matrix");
    }
    return IntStream.range(0, symmetric.length)
        .mapToObj(k -> new Eigen(found.getEigenvalue(k).real, found.getEigenVector(k).data))
        .toList();
  }
}
