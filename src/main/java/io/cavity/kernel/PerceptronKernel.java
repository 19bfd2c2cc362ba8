package io.cavity.kernel;

/** u·v: the field of a simple perceptron with Gaussian weights. */
record PerceptronKernel() implements DotProductKernel, BuiltIn {
  @Override
  public String name() {
    return "perceptron";
  }

  @Override
  public double value(double dot, double uu, double vv) {
    return dot;
  }

  @Override
  public double slopeInDot(double dot, double uu, double vv) {
    return 1;
  }

  @Override
  public double slopeInNorm(double dot, double uu, double vv) {
    return 0;
  }
}
