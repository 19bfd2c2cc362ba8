package example;

import io.cavity.kernel.RadialKernel;

/** 1/(1 + ‖u − v‖²): like rbf nearby, with a much longer tail. Cavity works out its derivative. */
public final class Cauchy implements RadialKernel {
  @Override
  public String name() {
    return "cauchy";
  }

  @Override
  public double value(double squaredDistance) {
    return 1 / (1 + squaredDistance);
  }
}
