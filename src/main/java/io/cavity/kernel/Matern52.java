package io.cavity.kernel;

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
}
