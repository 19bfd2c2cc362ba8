package benchmarks;

import io.cavity.kernel.Covariance;
import io.cavity.kernel.Gram;
import io.cavity.kernel.Kernels;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Precision;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The loops that a fit spends its time in, on one thread, for 2,000 rows of 57 columns. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Fork(1)
@Warmup(iterations = 2, time = 500, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 4, time = 500, timeUnit = TimeUnit.MILLISECONDS)
public class InnerKernels {
  private static final int ROWS = 2000;
  private static final int COLUMNS = 57;

  private static Gram gram(Algebra algebra, String kernel) {
    Random random = new Random(0);
    double[][] rows = new double[ROWS][];
    Arrays.setAll(rows, i -> random.doubles(COLUMNS, -1.7, 1.7).toArray());
    return new Gram(algebra, Covariance.of(Kernels.named(kernel), Math.sqrt(COLUMNS), 4, 0), rows);
  }

  /** A kernel on the rows. */
  @State(Scope.Thread)
  public static class Kernel {
    @Param({"rbf", "matern52", "committee"})
    public String kernel;

    Gram gram;
    Matrix k;

    @Setup
    public void open() {
      Algebra algebra = Algebra.of(Backend.OPENBLAS, 1);
      gram = gram(algebra, kernel);
      k = algebra.matrix(ROWS, ROWS);
    }

    @TearDown
    public void close() {
      gram.close();
      k.close();
    }
  }

  /** K + I, made afresh for each call, since factors overwrite it. */
  @State(Scope.Thread)
  public static class Dense {
    @Param({"OPENBLAS SINGLE", "OPENBLAS DOUBLE", "EJML DOUBLE"})
    public String storage;

    final double[] vector = new Random(1).doubles(ROWS).toArray();
    Algebra algebra;
    Matrix b;

    @Setup(Level.Invocation)
    public void open() {
      int space = storage.indexOf(' ');
      algebra = Algebra.of(Backend.valueOf(storage.substring(0, space)), 1);
      b = algebra.matrix(ROWS, ROWS, Precision.valueOf(storage.substring(space + 1)));
      try (Gram gram = gram(algebra, "rbf")) {
        gram.fill(b, 0);
      }
      b.addToDiagonal(1);
    }

    @TearDown(Level.Invocation)
    public void close() {
      b.close();
    }
  }

  @Benchmark
  public double kernelMatrix(Kernel state) {
    state.gram.fill(state.k, 0);
    return state.k.get(ROWS - 1, 0);
  }

  /** The derivatives in all 57 length scales cost the same as in one. */
  @Benchmark
  public Slopes kernelGradient(Kernel state) {
    return state.gram.slopes((j, into) -> Arrays.fill(into, j, ROWS, 1));
  }

  @Benchmark
  public boolean cholesky(Dense state) {
    return state.algebra.cholesky(state.b);
  }

  @Benchmark
  public double choleskyAndInverse(Dense state) {
    state.algebra.cholesky(state.b);
    state.algebra.invertTriangular(state.b);
    return state.b.get(ROWS - 1, 0);
  }

  @Benchmark
  public double[] productWithVector(Dense state) {
    return state.algebra.symmetricTimes(state.b, state.vector);
  }
}
