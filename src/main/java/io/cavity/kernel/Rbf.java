package io.cavity.kernel;

/** exp(−‖u − v‖²/2). */
record Rbf() implements RadialKernel, BuiltIn {
  @Override
  public String name() {
    return "rbf";
  }

  @Override
  public double value(double squaredDistance) {
    return Math.exp(-0.5 * squaredDistance);
  }

  @Override
  public double slope(double squaredDistance, double value) {
    return -0.5 * value;
  }
}
