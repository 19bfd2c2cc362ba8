package io.cavity.kernel;

import io.cavity.kernel.forest.Distances;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.function.IntFunction;

/**
 * The default kernel between some fixed rows and one that changes a cell at a time.
 *
 * @param rest what the bias and any text add at each fixed row
 * @param variance K(x, x), which only a text can change
 */
record Walker(SmoothAndForest kernel, Distances.From distances, double[] rest, double variance) {
  static boolean suits(Covariance covariance) {
    return covariance.forestTerm().orElse(null) instanceof SmoothAndForest;
  }

  /** Against the rows of a Gram whose covariance it {@link #suits}. */
  static Walker from(Gram gram, double[] row) {
    SmoothAndForest kernel = (SmoothAndForest) gram.covariance().terms().get(0).function();
    Distances.From distances = gram.distances().from(gram.covariance().readBy(0, row));
    try (Gram.Cross whole = gram.cross(new double[][] {row})) {
      double[] rest = Vectors.minus(whole.values().toColumns()[0], kernel.values(distances));
      return new Walker(kernel, distances, rest, whole.variances()[0]);
    }
  }

  /** With another row's cell, in a column that is no text and has not changed yet. */
  Walker with(int column, double[] other) {
    return new Walker(kernel, distances.with(column, other), rest, variance);
  }

  /** As if such a column were the same in this row and all the fixed ones. */
  Walker without(int column) {
    return new Walker(kernel, distances.without(column), rest, variance);
  }

  /** A column for each of at least one walker. They are asked for in order. */
  static Gram.Cross cross(Algebra algebra, int count, IntFunction<Walker> walkers) {
    Walker first = walkers.apply(0);
    Matrix k = algebra.matrix(first.rest.length, count);
    double[] variances = new double[count];
    for (int j = 0; j < count; j++) {
      Walker walker = j == 0 ? first : walkers.apply(j);
      double[] values = walker.kernel.values(walker.distances);
      Vectors.add(values, 1, walker.rest, 0, values.length);
      k.write(j, 0, values);
      variances[j] = walker.variance;
    }
    return new Gram.Cross(k, variances);
  }
}
