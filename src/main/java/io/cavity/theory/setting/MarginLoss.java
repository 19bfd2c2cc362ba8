package io.cavity.theory.setting;

/** ramp(wanted − y ŷ), for labels ±1. */
record MarginLoss(Activation ramp, double wanted) implements Loss {
  @Override
  public double value(double label, double output) {
    return ramp.value(wanted - label * output);
  }

  @Override
  public double slope(double label, double output) {
    return -label * ramp.slope(wanted - label * output);
  }

  @Override
  public double curvature(double label, double output) {
    return ramp.curvature(wanted - label * output);
  }

  @Override
  public Loss rounded(double width) {
    return new MarginLoss(ramp.rounded(width), wanted);
  }
}
