package io.cavity.kernel;

import io.cavity.kernel.matrix.Panel;
import io.cavity.parameter.Axis;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.Arrays;
import java.util.List;

/**
 * A plain {@link Kernel} as a covariance function. Its transform is u = x/ℓ.
 *
 * @param lengthScales ℓ: one for all numbers of a row, or one for each
 */
public record ScaledKernel(Kernel kernel, double[] lengthScales, Columns columns)
    implements PairwiseFunction {
  static CovarianceFunction of(Kernel kernel) {
    return kernel instanceof CovarianceFunction function
        ? function
        : new ScaledKernel(kernel, new double[] {1}, Columns.NONE);
  }

  @Override
  public String name() {
    return kernel.name();
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    double length = scales.length();
    Axis axis = Axis.Warp.POSITIVE.between(1e-3 * length, length, 1e3 * length);
    Parameter common =
        Parameter.of(Parameter.LENGTH_SCALE, axis, 1.5)
            .untunedAt(Math.sqrt(scales.columns().width()));
    List<String> names = scales.columns().names();
    return List.of(
        scales.ard()
            ? common.forEach(names).curving(4 + 2 * scales.directions() / names.size())
            : common.curving(1.5 * scales.directions()));
  }

  @Override
  public ScaledKernel at(Values values) {
    double[] scales = values.all(Parameter.LENGTH_SCALE);
    Columns inputs = values.columns();
    return new ScaledKernel(kernel, scales.length == 1 ? scales : inputs.spread(scales), inputs);
  }

  public boolean isIsotropic() {
    return lengthScales.length == 1;
  }

  public double lengthScale(int number) {
    return lengthScales[isIsotropic() ? 0 : number];
  }

  @Override
  public double[] transform(double[] row) {
    double[] u = new double[row.length];
    for (int c = 0; c < u.length; c++) {
      u[c] = row[c] / lengthScale(c);
    }
    return u;
  }

  @Override
  public boolean isStationary() {
    return kernel instanceof RadialKernel;
  }

  @Override
  public double value(double[] u, double[] v) {
    return kernel.value(u, v);
  }

  @Override
  public void addSlopes(double[] u, double[] v, double weight, double[] slopes) {
    for (int c = 0, from = 0; c < slopes.length; c++) {
      int to = isIsotropic() ? u.length : from + columns.widths()[c];
      slopes[c] -= weight * kernel.stretch(u, v, from, to);
      from = to;
    }
  }

  /** The slopes in the length scales, from those that each number of a row would have alone. */
  public double[] gather(double[] byNumber) {
    return isIsotropic() ? new double[] {Arrays.stream(byNumber).sum()} : columns.gather(byNumber);
  }

  @Override
  public Panel panel(Panel.Span span) {
    if (kernel instanceof RadialKernel radial) {
      return new RadialPanel(radial, span, this::gather);
    }
    return kernel instanceof DotProductKernel dot
        ? new DotProductPanel(dot, span, this::gather)
        : PairwiseFunction.super.panel(span);
  }
}
