package io.cavity.theory.erm;

import io.cavity.numerics.Vectors;
import io.cavity.theory.setting.LinearModel;
import java.util.SplittableRandom;

/**
 * A teacher and the samples that it labelled.
 *
 * @param rows x/√d; in classification times the label, so that a field is a margin
 * @param targets the teacher's noisy fields
 */
record LinearSamples(double[] teacher, double[][] rows, double[] targets) {
  /** The teacher has exactly the model's length, and its sparsity as nearly as the size allows. */
  static LinearSamples draw(LinearModel model, int size, int count, SplittableRandom random) {
    long used = Math.max(1, Math.round(model.sparsity() * size));
    double[] drawn = Vectors.of(size, i -> i < used ? random.nextGaussian() : 0);
    double[] teacher =
        Vectors.times(Math.sqrt(model.rho() * size / Vectors.dot(drawn, drawn)), drawn);
    double[][] rows = new double[count][];
    double[] targets = new double[count];
    double scale = 1 / Math.sqrt(size);
    for (int i = 0; i < count; i++) {
      double[] row = Vectors.of(size, j -> scale * random.nextGaussian());
      targets[i] = Vectors.dot(row, teacher) + Math.sqrt(model.eta()) * random.nextGaussian();
      rows[i] = model.classifies() && targets[i] < 0 ? Vectors.times(-1, row) : row;
    }
    return new LinearSamples(teacher, rows, targets);
  }

  /** A student's field at each sample, X w. */
  double[] fields(double[] weights) {
    return Vectors.of(rows.length, i -> Vectors.dot(rows[i], weights));
  }

  /** The sum of the rows in these amounts, Xᵀ u. */
  double[] combine(double[] amounts) {
    double[] sum = new double[teacher.length];
    for (int i = 0; i < rows.length; i++) {
      Vectors.add(sum, amounts[i], rows[i], 0, sum.length);
    }
    return sum;
  }
}
