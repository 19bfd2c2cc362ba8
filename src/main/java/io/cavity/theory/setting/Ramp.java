package io.cavity.theory.setting;

/** max(0, p), rounded to (p + √(p² + w²))/2. On average that is wrong by about w² ln w. */
record Ramp(double width) implements Activation {
  @Override
  public double value(double p) {
    return (p + length(p)) / 2;
  }

  @Override
  public double slope(double p) {
    return p == 0 ? 0.5 : (1 + p / length(p)) / 2;
  }

  @Override
  public double curvature(double p) {
    return width == 0 ? 0 : width * width / (2 * length(p) * (p * p + width * width));
  }

  @Override
  public Ramp rounded(double other) {
    return new Ramp(other);
  }

  private double length(double p) {
    return Math.sqrt(p * p + width * width);
  }
}
