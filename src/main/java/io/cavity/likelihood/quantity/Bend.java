package io.cavity.likelihood.quantity;

import java.io.Serializable;

/** One of the increasing functions that a {@link Warp} mixes. */
interface Bend extends Serializable {
  double at(double y);

  double slope(double y);

  /** (y − centre)/width. */
  record Line(double centre, double width) implements Bend {
    @Override
    public double at(double y) {
      return (y - centre) / width;
    }

    @Override
    public double slope(double y) {
      return 1 / width;
    }
  }

  /** ln(1 + (y − least)/width), which is ln y but for a constant where the width is the least. */
  record Logarithm(double least, double width) implements Bend {
    @Override
    public double at(double y) {
      return Math.log(1 + (y - least) / width);
    }

    @Override
    public double slope(double y) {
      return 1 / (y - least + width);
    }
  }

  /** One bend of another. */
  record Chain(Bend inner, Bend outer) implements Bend {
    @Override
    public double at(double y) {
      return outer.at(inner.at(y));
    }

    @Override
    public double slope(double y) {
      return outer.slope(inner.at(y)) * inner.slope(y);
    }
  }

  /** asinh((y − centre)/width), which draws in the values that are far from the centre. */
  record Squeeze(double centre, double width) implements Bend {
    @Override
    public double at(double y) {
      double x = (y - centre) / width;
      return Math.copySign(Math.log(Math.abs(x) + hypotenuse(x)), x);
    }

    @Override
    public double slope(double y) {
      return 1 / (width * hypotenuse((y - centre) / width));
    }

    private static double hypotenuse(double x) {
      return Math.abs(x) > 1e9 ? Math.abs(x) : Math.sqrt(1 + x * x);
    }
  }
}
