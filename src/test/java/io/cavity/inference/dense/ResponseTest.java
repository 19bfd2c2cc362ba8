package io.cavity.inference.dense;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Samples;
import io.cavity.kernel.Kernels;
import io.cavity.likelihood.Probit;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.Random;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.Test;

class ResponseTest {
  @Test
  void itIsTheDerivativeOfVariancesThatReallyLeaveEachSiteOut() {
    int n = 12;
    Random random = new Random(1);
    Textbook book =
        Textbook.of(Kernels.rbf(), 3, Samples.gaussianRows(n, 2, 1), new double[n], Probit.USUAL);
    double[] before = Vectors.of(n, i -> 0.1 + random.nextDouble());
    double[] after = Vectors.of(n, i -> before[i] * (1 + 1e-4 * random.nextGaussian()));
    double[] variances = book.leaveOneOutVariances(before);
    double[] moved = book.leaveOneOutVariances(after);
    RealMatrix r = book.response(before);
    double[][] inverse =
        Vectors.rows(
            n, i -> Vectors.of(n, j -> r.getEntry(i, j) / Math.sqrt(before[i] * before[j])));
    Algebra algebra = Algebra.of(Backend.AUTO, 1);
    try (Matrix matrix = algebra.matrixOfColumns(n, inverse)) {
      assertThat(new Response(algebra, matrix, before, variances).apply(after))
          .containsExactly(moved, within(1e-3 * Vectors.maxAbs(Vectors.minus(moved, variances))));
    }
  }
}
