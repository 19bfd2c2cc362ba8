package benchmarks;

import io.cavity.Progress;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.sparse.LocalShards;
import io.cavity.inference.sparse.SparseEquations;
import io.cavity.inference.sparse.SparseSolution;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Kernels;
import io.cavity.likelihood.Probit;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The rate of sparse sweeps, at 3 M² operations a row, beside that of a large matrix product. */
public final class SweepRate {
  private static final int ROWS = 1_000_000;
  private static final int SQUARE = 2000;

  private SweepRate() {}

  public static void main(String[] args) {
    Random random = new Random(0);
    double[][] x = new double[ROWS][20];
    for (double[] row : x) {
      Arrays.setAll(row, c -> random.nextGaussian());
    }
    int[] labels =
        Arrays.stream(x)
            .mapToInt(row -> row[0] + row[1] * row[2] + random.nextGaussian() > 0 ? 1 : 0)
            .toArray();
    Algebra algebra = Algebra.of(Backend.OPENBLAS, Runtime.getRuntime().availableProcessors());
    System.out.printf("%n| basis | µs a row and sweep | GFLOP/s | of dgemm |%n|---|---|---|---|%n");
    for (int size : new int[] {256, 512}) {
      int rows = size == 256 ? ROWS : ROWS / 4;
      GaussianProcess process =
          new GaussianProcess(
              algebra, Covariance.of(Kernels.rbf(), 4.5, 20, 1), new Signs(Probit.USUAL));
      Basis basis = Basis.among(process, Arrays.copyOf(x, size));
      SparseEquations sparse =
          new SparseEquations(process, new SolverLimits(Method.SPARSE, 1, 200), basis, 1);
      long started = System.nanoTime();
      LocalShards shards =
          new LocalShards(algebra, new Observations(x, labels, Signs.table(2)).slice(0, rows));
      int sweeps =
          new SparseSolution(sparse, shards, sparse.startFrom(shards, List.of()), Progress.NONE)
              .convergence()
              .length;
      double nanos = (double) (System.nanoTime() - started) / sweeps / rows;
      double rate = 3.0 * size * size / nanos;
      System.out.printf(
          Locale.ROOT,
          "| %d | %.1f | %.0f | %.0f %% |%n",
          size,
          nanos / 1e3,
          rate,
          100 * rate / productRate(algebra));
    }
  }

  private static double productRate(Algebra algebra) {
    try (Matrix a = algebra.zeros(SQUARE, SQUARE);
        Matrix c = algebra.zeros(SQUARE, SQUARE)) {
      a.addToDiagonal(1);
      long least = Long.MAX_VALUE;
      for (int run = 0; run < 4; run++) {
        long started = System.nanoTime();
        algebra.multiply(1, a, a, 0, c);
        least = Math.min(least, System.nanoTime() - started);
      }
      return 2 * Math.pow(SQUARE, 3) / least;
    }
  }
}
