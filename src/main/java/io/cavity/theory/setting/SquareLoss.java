package io.cavity.theory.setting;

/** Half the squared miss, (y − ŷ)²/2. */
enum SquareLoss implements Loss {
  SQUARE;

  @Override
  public double value(double label, double output) {
    return (output - label) * (output - label) / 2;
  }

  @Override
  public double slope(double label, double output) {
    return output - label;
  }

  @Override
  public double curvature(double label, double output) {
    return 1;
  }
}
