package io.cavity.kernel;

/** (1 + t) exp(−t), with t = √3 ‖u − v‖. */
record Matern32() implements RadialKernel, BuiltIn {
  @Override
  public String name() {
    return "matern32";
  }

  @Override
  public double value(double squaredDistance) {
    double t = Math.sqrt(3 * squaredDistance);
    return t > 1e3 ? 0 : (1 + t) * Math.exp(-t);
  }

  @Override
  public double slope(double squaredDistance, double value) {
    return -1.5 * value / (1 + Math.sqrt(3 * squaredDistance));
  }
}
