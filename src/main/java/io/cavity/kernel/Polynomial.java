package io.cavity.kernel;

import io.cavity.Require;
import io.cavity.io.Json;

/** (1 + u·v)^degree. */
record Polynomial(int degree) implements DotProductKernel, StatefulKernel, BuiltIn {
  public Polynomial {
    Require.that(degree >= 1 && degree <= 20, "{degree}", "from 1 to 20", degree);
  }

  @Override
  public Json.Fields state() {
    return Json.object().put("degree", degree);
  }

  @Override
  public Kernel restored(Json state) {
    return new Polynomial(state.get("degree").integer());
  }

  @Override
  public String name() {
    return "polynomial";
  }

  @Override
  public double value(double dot, double uu, double vv) {
    return power(1 + dot, degree);
  }

  @Override
  public double slopeInDot(double dot, double uu, double vv) {
    return degree * power(1 + dot, degree - 1);
  }

  @Override
  public double slopeInNorm(double dot, double uu, double vv) {
    return 0;
  }

  private static double power(double base, int exponent) {
    double product = 1;
    for (int i = 0; i < exponent; i++) {
      product *= base;
    }
    return product;
  }
}
