package io.cavity.kernel;

import io.cavity.InputException;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** What every kernel must satisfy, as one call for a plug-in's own tests. */
public final class KernelContract {
  private static final int ROWS = 70;

  private final Algebra algebra = Algebra.of(Backend.EJML, 1);
  private final Kernel kernel;
  private final double[][] rows;
  private final Columns columns;
  private final List<Parameter> parameters;

  /** The coordinate of each value, the variance's last. */
  private final double[] x;

  private KernelContract(Kernel unfitted, int width, Random random) {
    // Two zero rows come first.
    rows = Vectors.rows(ROWS, i -> Vectors.of(width, c -> i < 2 ? 0 : random.nextGaussian()));
    rows[3] = rows[2].clone();
    int[] widths = IntStream.range(0, width).map(c -> 1).toArray();
    columns = new Columns(IntStream.range(0, width).mapToObj(c -> "x" + c).toList(), widths);
    kernel = KernelFormula.of(unfitted).fittedTo(rows, columns).kernels().get(0);
    parameters = Covariance.parametersOf(kernel, Scales.of(columns, true));
    x =
        parameters.stream()
            .flatMapToDouble(
                p -> random.doubles(p.size(), -0.35, 0.9).map(shift -> p.start() + shift))
            .toArray();
  }

  /**
   * Checks, on seeded rows with repeats and zeros among them, that the kernel is finite, symmetric
   * and positive semi-definite, that whole matrices agree with single pairs, that its derivatives
   * agree with finite differences, and that any state is restored whole.
   *
   * @throws InputException naming the first fault
   */
  public static void check(Kernel kernel) {
    Random random = new Random(0);
    for (int columns : new int[] {1, 2, 5}) {
      KernelContract contract = new KernelContract(kernel, columns, random);
      Validity.require(contract.algebra, contract.at(contract.kernel, contract.x), contract.rows);
      contract.checkMatrix(kernel);
      contract.checkSlopes();
    }
  }

  private Covariance at(Kernel of, double[] coordinates) {
    Map<String, double[]> values = new HashMap<>();
    int at = 0;
    for (Parameter p : parameters) {
      values.put(
          p.name(),
          Arrays.stream(coordinates, at, at + p.size()).map(p.axis().warp()::value).toArray());
      at += p.size();
    }
    return Covariance.of(KernelFormula.of(of), List.of(new Values(values, columns)), 0).alone(0);
  }

  private double pair(Covariance covariance, int i, int j) {
    return covariance.between(covariance.point(rows[i]), covariance.point(rows[j]));
  }

  private void checkMatrix(Kernel unfitted) {
    Covariance covariance = at(kernel, x);
    Covariance restored =
        at(
            kernel instanceof StatefulKernel stateful && unfitted instanceof StatefulKernel blank
                ? blank.restored(stateful.state())
                : kernel,
            x);
    try (Gram gram = new Gram(algebra, covariance, rows);
        Matrix k = algebra.matrix(ROWS, ROWS)) {
      gram.fill(k, 0);
      for (int i = 0; i < ROWS; i++) {
        for (int j = 0; j <= i; j++) {
          double value = pair(covariance, i, j);
          requireClose(pair(covariance, j, i), value, 1e-9, "its mirror image");
          requireClose(k.get(i, j), value, 1e-7, "its two-point form");
          requireClose(value, pair(restored, i, j), 1e-12, "its restored state");
        }
      }
    }
  }

  private void checkSlopes() {
    try (Gram gram = new Gram(algebra, at(kernel, x), rows)) {
      Slopes slopes = gram.slopes((j, into) -> Arrays.setAll(into, i -> weight(i, j)));
      for (int c = 0; c < at(kernel, x).terms().get(0).ownValues(); c++) {
        double step = 1e-5;
        double difference = (halfTrace(c, step) - halfTrace(c, -step)) / (2 * step);
        requireClose(slopes.byValue()[c], difference, 1e-4, "a finite difference");
      }
    }
  }

  /** ½ tr(W K), with one coordinate moved. */
  private double halfTrace(int coordinate, double shift) {
    Covariance moved = at(kernel, Vectors.of(x.length, c -> x[c] + (c == coordinate ? shift : 0)));
    return Vectors.sum(ROWS, i -> Vectors.sum(ROWS, j -> weight(i, j) * pair(moved, i, j) / 2));
  }

  private static double weight(int i, int j) {
    return Math.cos(1.0 + i * j + i + j);
  }

  private void requireClose(double actual, double expected, double tolerance, String witness) {
    if (!(Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected)))) {
      throw Validity.invalid(
          kernel, "it gives %s where %s gives %s".formatted(actual, witness, expected));
    }
  }
}
