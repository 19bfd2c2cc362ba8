package io.cavity.theory.networks;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** An immutable Gaussian belief about the weights of a {@link Network}. */
public final class Student {
  /** Below this variance, the rounding of the weights is the larger uncertainty. */
  private static final double LEAST_VARIANCE = 1e-28;

  private final Network network;
  private final VoteLikelihood likelihood;
  private final double[][] weights;
  private final double[] covariance;

  /** One who has seen no example, with which to start learning online. */
  static Student untrained(Network network, int size) {
    return new Student(
        network, new double[network.units()][network.width(size)], network.likelihood().identity());
  }

  Student(Network network, double[][] weights, double[] covariance) {
    this.network = network;
    this.likelihood = network.likelihood();
    this.weights = weights;
    this.covariance = covariance;
  }

  public Network network() {
    return network;
  }

  /** The number of values in an input. */
  public int size() {
    return network.shares() * weights[0].length;
  }

  /** The mean weights w, a row for each unit. */
  public double[][] weights() {
    return Arrays.stream(weights).map(double[]::clone).toArray(double[][]::new);
  }

  /** V, the variance of one weight of each unit. Naive training holds it at 1. */
  public double[] variances() {
    return Vectors.of(weights.length, k -> covariance[likelihood.diagonal(k)]);
  }

  /** The most probable label, which in a committee need not be the vote of the mean weights. */
  public int predict(double[] input) {
    return predictFromFields(fields(weights, network.split(input, size())));
  }

  /** Z, the probability of seeing this label, flips included. */
  public double probability(double[] input, int label) {
    network.requireLabel(label);
    return likelihood.probability(label, fields(weights, network.split(input, size())), covariance);
  }

  /** The student after one more example: w += V g x and V −= V r V/M. */
  public Student learn(double[] input, int label) {
    network.requireLabel(label);
    double[][] seen = network.split(input, size());
    VoteLikelihood.Response response = likelihood.respond(label, fields(weights, seen), covariance);
    double[] steps = likelihood.times(covariance, response.slopes());
    double[][] moved =
        Vectors.rows(weights.length, k -> Vectors.plus(weights[k], steps[k], seen[k]));
    double[] shrunk =
        Vectors.plus(
            covariance,
            -1.0 / seen[0].length,
            likelihood.product(likelihood.product(covariance, response.curvature()), covariance));
    if (likelihood.isDiagonal()) {
      Arrays.setAll(shrunk, k -> Vectors.clamp(shrunk[k], LEAST_VARIANCE, 1));
    }
    return new Student(network, moved, shrunk);
  }

  /** A random input orthogonal to every unit's mean weights. Not when fully connected. */
  public double[] query(RandomGenerator random) {
    network.requireSupport(Training.QUERY);
    return inputAlong(new double[weights.length], random);
  }

  /** The index of the input whose label is least certain. Not when fully connected. */
  public int leastCertain(double[][] pool) {
    network.requireSupport(Training.POOL);
    if (pool.length == 0) {
      throw new InputException(Code.BAD_VALUE, "The pool must hold one input or more.");
    }
    double[] doubts =
        Vectors.of(pool.length, i -> doubt(fields(weights, network.split(pool[i], size()))));
    int best = 0;
    for (int i = 1; i < pool.length; i++) {
      best = doubts[i] > doubts[best] ? i : best;
    }
    return best;
  }

  /** The least certain of so many Gaussian inputs. Of the others, only the fields are drawn. */
  double[] leastCertain(int pool, RandomGenerator random) {
    double[] spreads = fieldSpreads();
    double[] best = new double[weights.length];
    double most = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < pool; i++) {
      double[] components = Vectors.of(weights.length, k -> random.nextGaussian());
      double doubt = doubt(Vectors.of(weights.length, k -> components[k] * spreads[k]));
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
    double[] input = new double[size()];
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

  private double doubt(double[] fields) {
    return new TreeLikelihood(weights.length, 0).doubt(fields, covariance);
  }

  /** The standard deviation of each ω over random inputs. */
  double[] fieldSpreads() {
    return Vectors.of(
        weights.length, k -> Math.sqrt(Vectors.dot(weights[k], weights[k]) / weights[k].length));
  }

  int predictFromFields(double[] fields) {
    return likelihood.predict(fields, covariance);
  }

  /** w_k·x_k for each unit. */
  static double[] fields(double[][] weights, double[][] seen) {
    return Vectors.of(weights.length, k -> Vectors.dot(weights[k], seen[k], 0, seen[k].length));
  }
}
