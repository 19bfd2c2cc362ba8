package io.cavity.kernel;

import io.cavity.kernel.matrix.Decay;

/** (1 + t + t²/3) exp(−t), with t = √5 ‖u − v‖. */
record Matern52() implements RadialKernel, BuiltIn {
  @Override
  public String name() {
    return "matern52";
  }

  @Override
  public double value(double squaredDistance) {
    double t = Math.sqrt(5 * squaredDistance);
    return t > 1e3 ? 0 : (1 + t + t * t / 3) * Math.exp(-t);
  }

  @Override
  public double slope(double squaredDistance, double value) {
    double t = Math.sqrt(5 * squaredDistance);
    return -5.0 / 6 * value * (1 + t) / (1 + t + t * t / 3);
  }

  /**
   * The values at many squared distances, from one position on. It leaves 2t and exp(−t) in two
   * more arrays. Each loop has a method to itself, so that it is compiled to vector instructions.
   */
  static void values(double[] squared, int from, double[] twice, double[] decays, double[] into) {
    stretch(squared, from, twice);
    Decay.of(twice, from, decays, into);
    raise(twice, decays, from, into);
  }

  private static void stretch(double[] squared, int from, double[] twice) {
    for (int i = from; i < twice.length; i++) {
      twice[i] = Math.min(Math.sqrt(20 * Math.abs(squared[i])), 1e4);
    }
  }

  private static void raise(double[] twice, double[] decays, int from, double[] into) {
    for (int i = from; i < into.length; i++) {
      into[i] = decays[i] * (1 + twice[i] * (0.5 + twice[i] * (1.0 / 12)));
    }
  }

  /** Multiplies by the slopes, given what {@link #values} has left. */
  static void timesSlopes(double[] twice, double[] decays, int from, double[] weights) {
    for (int i = from; i < weights.length; i++) {
      weights[i] *= decays[i] * (2 + twice[i]) * (-5.0 / 12);
    }
  }
}
