package io.cavity.theory.networks;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;

/** The TAP equations in weight space, and the naive ones, which hold V at 1. */
final class MeanField {
  private final Network network;
  private final VoteLikelihood likelihood;
  private final boolean naive;
  private final double[][][] inputs;
  private final int[] labels;
  private final int units;
  private final int width;

  /** The inputs are by example and unit, each of length 1. */
  MeanField(Network network, Training training, double[][][] inputs, int[] labels) {
    this.network = network;
    this.likelihood = network.likelihood();
    this.naive = training == Training.NAIVE;
    this.inputs = inputs;
    this.labels = labels;
    this.units = network.units();
    this.width = inputs[0][0].length;
  }

  Fit solve(int mostIterations) {
    Iterate start = new Iterate(start(), likelihood.identity(), new double[labels.length][units]);
    MeanFieldIteration.Solution solution =
        MeanFieldIteration.solve(likelihood, this::sweep, start, mostIterations);
    Iterate state = solution.iterate();
    Student student = new Student(network, state.weights(), state.covariance());
    return new Fit(student, solution.converged(), solution.iterations(), leaveOneOutError(state));
  }

  /** Fully connected units that start alike stay alike. */
  private double[][] start() {
    double[][] weights = new double[units][width];
    if (network.wiring() == Wiring.FULL) {
      SplittableRandom random = new SplittableRandom(0x5eed);
      Arrays.setAll(weights, k -> Vectors.of(width, j -> 0.05 * random.nextGaussian()));
    }
    return weights;
  }

  /** w ← w + V (Σ g x − w), with V = (I + Σ r/M)⁻¹. */
  private Iterate sweep(Iterate state) {
    double[][] slopes = new double[labels.length][];
    double[] precision = new double[likelihood.entries()];
    double[][] force = Vectors.rows(units, k -> Vectors.times(-1, state.weights()[k]));
    for (int mu = 0; mu < labels.length; mu++) {
      VoteLikelihood.Response response = respond(state, mu);
      slopes[mu] = response.slopes();
      Vectors.add(precision, 1.0 / width, response.curvature(), 0, precision.length);
      for (int k = 0; k < units; k++) {
        Vectors.add(force[k], slopes[mu][k], inputs[mu][k], 0, width);
      }
    }
    double[] covariance =
        Double.isFinite(Vectors.maxAbs(precision)) ? likelihood.covariance(precision) : precision;
    double[][] weights =
        Arrays.stream(state.weights()).map(double[]::clone).toArray(double[][]::new);
    for (int i = 0; i < covariance.length; i++) {
      Vectors.add(weights[likelihood.row(i)], covariance[i], force[likelihood.column(i)], 0, width);
    }
    return naive
        ? new Iterate(weights, state.covariance(), slopes)
        : normalised(weights, covariance, slopes);
  }

  /**
   * Every solution has |w_k|²/M + V_kk = 1. Labels say nothing of that scale, so left to itself it
   * would settle only at the rate V.
   */
  private Iterate normalised(double[][] weights, double[] covariance, double[][] slopes) {
    double[] scales = new double[units];
    for (int k = 0; k < units; k++) {
      double squares = Vectors.dot(weights[k], weights[k]) / width;
      scales[k] = 1 / Math.sqrt(squares + covariance[likelihood.diagonal(k)]);
      weights[k] = Vectors.times(scales[k], weights[k]);
    }
    double[] scaled =
        Vectors.of(
            covariance.length,
            i -> covariance[i] * scales[likelihood.row(i)] * scales[likelihood.column(i)]);
    return new Iterate(weights, scaled, slopes);
  }

  private VoteLikelihood.Response respond(Iterate state, int mu) {
    return likelihood.respond(
        labels[mu], cavityFields(state, state.covariance(), mu), state.covariance());
  }

  /** ω = w·x − χ g, for a susceptibility χ. */
  private double[] cavityFields(Iterate state, double[] susceptibility, int mu) {
    return Vectors.minus(
        Student.fields(state.weights(), inputs[mu]),
        likelihood.times(susceptibility, state.slopes()[mu]));
  }

  private double leaveOneOutError(Iterate state) {
    double[] susceptibility = naive ? naiveSusceptibility(state) : state.covariance();
    int errors = 0;
    for (int mu = 0; mu < labels.length; mu++) {
      double[] fields = cavityFields(state, susceptibility, mu);
      errors += likelihood.predict(fields, state.covariance()) == labels[mu] ? 0 : 1;
    }
    return (double) errors / labels.length;
  }

  private double[] naiveSusceptibility(Iterate state) {
    double[][] curvatures = Vectors.rows(labels.length, mu -> respond(state, mu).curvature());
    return Vectors.of(
        units, k -> susceptibility(Vectors.of(labels.length, mu -> curvatures[mu][k])));
  }

  /** Bisects χ = 1/(1 + Σ τ/(1 + χτ)/M), with τ = r/(1 − r), on (0, 1]. */
  private double susceptibility(double[] r) {
    double chi = 0.5;
    for (double step = 0.25; step > 1e-10; step /= 2) {
      double trial = chi;
      double stiffness = Vectors.sum(r.length, mu -> r[mu] / (1 - r[mu] + trial * r[mu])) / width;
      chi += chi * (1 + stiffness) > 1 ? -step : step;
    }
    return chi;
  }
}
