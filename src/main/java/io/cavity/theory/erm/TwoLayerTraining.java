package io.cavity.theory.erm;

import io.cavity.numerics.Vectors;
import io.cavity.theory.setting.TwoLayerNetwork;
import java.util.Arrays;
import java.util.Optional;

/**
 * Minimises a two-layer network's risk by accelerated proximal gradient steps, with backtracking
 * and restarts. The parameters are one array: the k rows of Wᵀ, then √d a and √d b, in which units
 * all curve about alike.
 */
record TwoLayerTraining(TwoLayerNetwork network, SpikedSample sample) {
  /** Of the gradient's root mean square. */
  private static final double TOLERANCE = 1e-5;

  /** A network's parameters. */
  record Weights(double[][] first, double[] a, double[] b) {}

  /** Empty if no minimum is reached. */
  Optional<Weights> from(Weights start, int mostSteps) {
    double[] x = flat(start);
    double[] ahead = x;
    double step = 1;
    for (int steps = 0, run = 0; steps < mostSteps && step > 1e-12; steps++) {
      double[] gradient = new double[x.length];
      double value = smoothPart(ahead, gradient);
      double[] next;
      double[] move;
      for (step *= 1.1; ; step /= 2) {
        next = shrunk(Vectors.plus(ahead, -step, gradient), step);
        move = Vectors.minus(next, ahead);
        double bound = value + Vectors.dot(gradient, move) + Vectors.dot(move, move) / (2 * step);
        if (smoothPart(next, new double[0]) <= bound + 1e-13 * value || step < 1e-12) {
          break;
        }
      }
      if (Math.sqrt(Vectors.dot(move, move) / x.length) < TOLERANCE * step) {
        return Optional.of(weights(next));
      }
      double[] progress = Vectors.minus(next, x);
      run = Vectors.dot(move, progress) < 0 ? 0 : run + 1;
      ahead = Vectors.plus(next, run / (run + 3.0), progress);
      x = next;
    }
    return Optional.empty();
  }

  /** The sum of the losses. */
  double loss(Weights weights) {
    return smoothPart(flat(weights), new double[0]) - secondPenalty(weights);
  }

  double risk(Weights weights) {
    double[] flat = flat(weights);
    double penalty = Vectors.sum(sample.size(), i -> network.penalty().value(row(flat, i)));
    return smoothPart(flat, new double[0]) + network.lambda() * penalty;
  }

  private double secondPenalty(Weights weights) {
    return sample.size() * network.lambdaA() * Vectors.dot(weights.a, weights.a) / 2;
  }

  /**
   * The losses and the second layer's penalty. It writes their gradient unless that has no room.
   */
  private double smoothPart(double[] x, double[] gradient) {
    Weights w = weights(x);
    int k = network.units();
    int d = sample.size();
    Weights slopes =
        new Weights(new double[k][d], Vectors.times(network.lambdaA(), w.a), new double[k]);
    double sum = secondPenalty(w);
    for (int n = 0; n < sample.labels().length; n++) {
      double[] input = sample.inputs()[n];
      double[] fields = Vectors.of(k, j -> Vectors.dot(w.first[j], input, 0, d) + w.b[j]);
      double output = network.output(w.a, fields);
      sum += network.loss().value(sample.labels()[n], output);
      double slope = gradient.length == 0 ? 0 : network.loss().slope(sample.labels()[n], output);
      for (int j = 0; j < k && slope != 0; j++) {
        double byField = slope * w.a[j] * network.activation().slope(fields[j]);
        Vectors.add(slopes.first[j], byField, input, 0, d);
        slopes.a[j] += slope * network.activation().value(fields[j]) / d;
        slopes.b[j] += byField / d;
      }
    }
    double[] ofA = network.trainsA() ? slopes.a : new double[k];
    double[] ofB = network.trainsB() ? slopes.b : new double[k];
    System.arraycopy(flat(new Weights(slopes.first, ofA, ofB)), 0, gradient, 0, gradient.length);
    return sum;
  }

  private double[] shrunk(double[] x, double step) {
    int d = sample.size();
    for (int i = 0; i < d; i++) {
      double[] row = network.penalty().proximal(row(x, i), step * network.lambda());
      for (int j = 0; j < row.length; j++) {
        x[j * d + i] = row[j];
      }
    }
    return x;
  }

  /** The weights that leave one input. */
  private double[] row(double[] x, int input) {
    return Vectors.of(network.units(), j -> x[j * sample.size() + input]);
  }

  private double[] flat(Weights w) {
    double root = Math.sqrt(sample.size());
    return Vectors.join(Vectors.join(w.first), Vectors.times(root, w.a), Vectors.times(root, w.b));
  }

  private Weights weights(double[] x) {
    int k = network.units();
    int d = sample.size();
    double[][] first = Vectors.rows(k, j -> Arrays.copyOfRange(x, j * d, (j + 1) * d));
    return new Weights(
        first,
        Vectors.of(k, j -> x[k * d + j] / Math.sqrt(d)),
        Vectors.of(k, j -> x[k * d + k + j] / Math.sqrt(d)));
  }
}
