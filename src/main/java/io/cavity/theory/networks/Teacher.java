package io.cavity.theory.networks;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;

/** A network with known weights, a row for each unit, which labels inputs and marks students. */
record Teacher(Network network, double[][] weights) {
  private static final int TREE_SAMPLES = 10_000;
  private static final int FULL_SAMPLES = 30_000;

  static Teacher draw(Network network, int size, RandomGenerator random) {
    double[][] weights = Vectors.rows(network.units(), k -> gaussian(network.width(size), random));
    return new Teacher(network, weights);
  }

  static double[] gaussian(int length, RandomGenerator random) {
    return Vectors.of(length, j -> random.nextGaussian());
  }

  /**
   * The belief of a student who has seen each weight through so much noise that it leaves this
   * overlap.
   */
  Student hinting(double overlap, RandomGenerator random) {
    double noise = Math.sqrt(overlap * (1 - overlap));
    double[][] means = Vectors.rows(weights.length, k -> Vectors.times(overlap, weights[k]));
    for (double[] unit : means) {
      Vectors.add(unit, noise, gaussian(unit.length, random), 0, unit.length);
    }
    return new Student(network, means, Vectors.times(1 - overlap, network.likelihood().identity()));
  }

  int noisyLabel(double[] input, RandomGenerator random) {
    int label = label(input);
    return random.nextDouble() < network.flip() ? -label : label;
  }

  int label(double[] input) {
    return majority(Student.fields(weights, network.split(input)));
  }

  private static int majority(double[] fields) {
    return (int) Math.signum(Vectors.sum(fields.length, k -> fields[k] >= 0 ? 1 : -1));
  }

  /** How often the student's prediction for a Gaussian input is not the clean label. */
  double error(Student student, RandomGenerator random) {
    if (Vectors.maxAbs(student.fieldSpreads()) == 0) {
      return 0.5;
    }

    if (network.wiring() == Wiring.FULL) {
      return fullError(student, random);
    }
    double[] angles = Vectors.of(weights.length, k -> angle(weights[k], student.weights()[k]));
    return angles.length == 1 ? angles[0] / Math.PI : treeError(student, angles, random);
  }

  /** From the chord, since the arc cosine loses small angles. */
  private static double angle(double[] a, double[] b) {
    double ratio = Math.sqrt(Vectors.dot(a, a) / Vectors.dot(b, b));
    if (!Double.isFinite(ratio)) {
      return Math.PI / 2;
    }
    double[] chord = Vectors.plus(a, -ratio, b);
    return 2 * Math.asin(Math.min(1, Math.sqrt(Vectors.dot(chord, chord) / Vectors.dot(a, a)) / 2));
  }

  /**
   * Draws the student's K fields, and sums over the teacher's exactly. A good student errs only
   * where a field is near zero, so every other draw narrows one field, and weights undo the bias.
   */
  private double treeError(Student student, double[] angles, RandomGenerator random) {
    int units = angles.length;
    double[] spreads = student.fieldSpreads();
    double[] narrow = Vectors.of(units, k -> Vectors.clamp(1.5 * angles[k], 1e-16, 1));
    double[] gains = Vectors.of(units, k -> 1 / Math.tan(Math.max(angles[k], 1e-16)));
    double sum = 0;
    for (int i = 0; i < TREE_SAMPLES; i++) {
      double[] t = gaussian(units, random);
      if (i % 2 == 0) {
        int k = random.nextInt(units);
        t[k] *= narrow[k];
      }
      double excess = Vectors.sum(units, k -> densityRatio(t[k], narrow[k])) / units;
      int predicted = student.predict(Vectors.of(units, k -> spreads[k] * t[k]));
      Vote wrong = new Vote(Vectors.of(units, k -> -predicted * gains[k] * t[k]));
      sum += 2 * wrong.chance() / (1 + excess);
    }
    return sum / TREE_SAMPLES;
  }

  /** Of N(0, spread²) to N(0, 1). */
  private static double densityRatio(double t, double spread) {
    return Math.exp(t * t * (1 - 1 / (spread * spread)) / 2) / spread;
  }

  /** Draws the 2K fields of teacher and student together. */
  private double fullError(Student student, RandomGenerator random) {
    int units = weights.length;
    double[][] both = Arrays.copyOf(weights, 2 * units);
    System.arraycopy(student.weights(), 0, both, units, units);
    SingularValueDecomposition svd =
        new SingularValueDecomposition(MatrixUtils.createRealMatrix(both));
    RealMatrix root =
        svd.getU().multiply(svd.getS()).scalarMultiply(1 / Math.sqrt(weights[0].length));
    int errors = 0;
    for (int i = 0; i < FULL_SAMPLES; i++) {
      double[] fields = root.operate(gaussian(root.getColumnDimension(), random));
      int predicted = student.predict(Arrays.copyOfRange(fields, units, 2 * units));
      errors += predicted == majority(Arrays.copyOf(fields, units)) ? 0 : 1;
    }
    return (double) errors / FULL_SAMPLES;
  }
}
