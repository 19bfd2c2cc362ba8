package io.cavity.theory.networks;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The TAP equations in weight space, and the naive ones, which hold V at 1.
 *
 * @param inputs by example and unit, each of length 1
 * @param labels by example; any past the last input are not read
 */
record MeanField(Network network, Training training, double[][][] inputs, int[] labels) {
  /** Fully connected units that start alike stay alike. */
  Iterate start() {
    int units = network.units();
    int width = width();
    double[][] weights = new double[units][width];
    if (network.wiring() == Wiring.FULL) {
      SplittableRandom random = new SplittableRandom(0x5eed);
      Arrays.setAll(weights, k -> Vectors.of(width, j -> 0.05 * random.nextGaussian()));
    }
    return new Iterate(weights, network.likelihood().identity(), new double[inputs.length][units]);
  }

  private int width() {
    return inputs[0][0].length;
  }

  /** w ← w + V (Σ g x − w), with V = (I + Σ r/M)⁻¹. */
  Iterate sweep(Iterate state) {
    VoteLikelihood likelihood = network.likelihood();
    int units = network.units();
    int width = width();
    double[][] slopes = new double[inputs.length][];
    double[] precision = new double[likelihood.entries()];
    double[][] force = Vectors.rows(units, k -> Vectors.times(-1, state.weights()[k]));
    for (int mu = 0; mu < inputs.length; mu++) {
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
    return training == Training.NAIVE
        ? new Iterate(weights, state.covariance(), slopes)
        : normalised(weights, covariance, slopes);
  }

  /**
   * Every solution has |w_k|²/M + V_kk = 1. Labels say nothing of that scale, so left to itself it
   * would settle only at the rate V.
   */
  private Iterate normalised(double[][] weights, double[] covariance, double[][] slopes) {
    VoteLikelihood likelihood = network.likelihood();
    double[] scales = new double[weights.length];
    for (int k = 0; k < weights.length; k++) {
      double squares = Vectors.dot(weights[k], weights[k]) / width();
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
    double[] fields = cavityFields(state, state.covariance(), mu);
    return network.likelihood().respond(labels[mu], fields, state.covariance());
  }

  /** ω = w·x − χ g, for a susceptibility χ. */
  private double[] cavityFields(Iterate state, double[] susceptibility, int mu) {
    return Vectors.minus(
        Student.fields(state.weights(), inputs[mu]),
        network.likelihood().times(susceptibility, state.slopes()[mu]));
  }

  /** The share of the labels that would be got wrong if unseen; rough for a naive tree. */
  double leaveOneOutError(Iterate state) {
    double[] susceptibility =
        training == Training.NAIVE ? naiveSusceptibility(state) : state.covariance();
    int errors = 0;
    for (int mu = 0; mu < inputs.length; mu++) {
      double[] fields = cavityFields(state, susceptibility, mu);
      errors += network.likelihood().predict(fields, state.covariance()) == labels[mu] ? 0 : 1;
    }
    return (double) errors / inputs.length;
  }

  private double[] naiveSusceptibility(Iterate state) {
    double[][] curvatures = Vectors.rows(inputs.length, mu -> respond(state, mu).curvature());
    return Vectors.of(
        network.units(), k -> susceptibility(Vectors.of(inputs.length, mu -> curvatures[mu][k])));
  }

  /** Bisects χ = 1/(1 + Σ τ/(1 + χτ)/M), with τ = r/(1 − r), on (0, 1]. */
  private double susceptibility(double[] r) {
    double chi = 0.5;
    for (double step = 0.25; step > 1e-10; step /= 2) {
      double trial = chi;
      double stiffness = Vectors.sum(r.length, mu -> r[mu] / (1 - r[mu] + trial * r[mu])) / width();
      chi += chi * (1 + stiffness) > 1 ? -step : step;
    }
    return chi;
  }
}
