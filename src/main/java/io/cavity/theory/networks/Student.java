package io.cavity.theory.networks;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * A Gaussian belief about the weights of a {@link Network}.
 *
 * @param weights the means w, a row for each unit
 * @param covariance V, of one weight of each unit
 */
record Student(Network network, double[][] weights, double[] covariance) {
  /** Below this variance, the rounding of the weights is the larger uncertainty. */
  private static final double LEAST_VARIANCE = 1e-28;

  /** One who has seen no example, with which to start learning online. */
  static Student untrained(Network network, int size) {
    return new Student(
        network, new double[network.units()][network.width(size)], network.likelihood().identity());
  }

  /** The student after one more example: w += V g x and V −= V r V/M. */
  Student learn(double[] input, int label) {
    VoteLikelihood likelihood = network.likelihood();
    double[][] seen = network.split(input);
    VoteLikelihood.Response response = likelihood.respond(label, fields(weights, seen), covariance);
    double[] steps = likelihood.times(covariance, response.slopes());
    double[][] moved =
        Vectors.rows(weights.length, k -> Vectors.plus(weights[k], steps[k], seen[k]));
    double[] learnt =
        likelihood.product(likelihood.product(covariance, response.curvature()), covariance);
    double[] shrunk = Vectors.plus(covariance, -1.0 / seen[0].length, learnt);
    if (likelihood.isDiagonal()) {
      Arrays.setAll(shrunk, k -> Vectors.clamp(shrunk[k], LEAST_VARIANCE, 1));
    }
    return new Student(network, moved, shrunk);
  }

  /** A random input orthogonal to every unit's mean weights. Only for a tree. */
  double[] query(RandomGenerator random) {
    return inputAlong(new double[weights.length], random);
  }

  /** The least certain of so many Gaussian inputs. */
  double[] leastCertain(int pool, RandomGenerator random) {
    return network.likelihood() instanceof FullLikelihood vote
        ? mostDisputed(vote, pool, random)
        : leastCertainOfTree(pool, random);
  }

  private double[] mostDisputed(FullLikelihood vote, int pool, RandomGenerator random) {
    double[][] inputs =
        Vectors.rows(pool, i -> Vectors.of(weights[0].length, j -> random.nextGaussian()));
    return inputs[
        Vectors.argMax(
            Vectors.of(
                pool,
                i -> vote.disagreement(fields(weights, network.split(inputs[i])), covariance)))];
  }

  /** Of the inputs that are not picked, only the fields are drawn. */
  private double[] leastCertainOfTree(int pool, RandomGenerator random) {
    TreeLikelihood clean = new TreeLikelihood(weights.length, 0);
    double[] spreads = fieldSpreads();
    double[] best = new double[weights.length];
    double most = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < pool; i++) {
      double[] components = Vectors.of(weights.length, k -> random.nextGaussian());
      double doubt =
          clean.doubt(Vectors.of(spreads.length, k -> components[k] * spreads[k]), covariance);
      if (doubt > most) {
        most = doubt;
        best = components;
      }
    }
    return inputAlong(best, random);
  }

  /** A Gaussian input, given its component along each unit's mean weights. */
  private double[] inputAlong(double[] components, RandomGenerator random) {
    int width = weights[0].length;
    double[] input = new double[weights.length * width];
    for (int k = 0; k < weights.length; k++) {
      double[] x = Vectors.of(width, j -> random.nextGaussian());
      double length = Math.sqrt(Vectors.dot(weights[k], weights[k]));
      if (length > 0) {
        double shift = components[k] - Vectors.dot(weights[k], x) / length;
        Vectors.add(x, shift / length, weights[k], 0, width);
      }
      System.arraycopy(x, 0, input, k * width, width);
    }
    return input;
  }

  /** The standard deviation of each ω over random inputs. */
  double[] fieldSpreads() {
    return Vectors.of(
        weights.length, k -> Math.sqrt(Vectors.dot(weights[k], weights[k]) / weights[k].length));
  }

  /** The most probable label, which in a committee need not be the vote of the mean weights. */
  int predict(double[] fields) {
    return network.likelihood().predict(fields, covariance);
  }

  /** w_k·x_k for each unit. */
  static double[] fields(double[][] weights, double[][] seen) {
    return Vectors.of(weights.length, k -> Vectors.dot(weights[k], seen[k], 0, seen[k].length));
  }
}
