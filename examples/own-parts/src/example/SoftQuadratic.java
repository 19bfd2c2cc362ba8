package example;

import io.cavity.io.Json;
import io.cavity.kernel.PairwiseFunction;
import io.cavity.kernel.StatefulKernel;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Axis.Warp;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.Arrays;
import java.util.List;

/**
 * The rational quadratic kernel (1 + ‖u − v‖²/2α)^−α, whose tail α is tuned. It sees a number x as
 * u = asinh(x/c)/ℓ, which softens the large ones. Each column's c is learnt from the training rows.
 *
 * @param sizes c for each column: the median of its |x| that are not zero
 */
public record SoftQuadratic(double lengthScale, double tail, double[] sizes, Columns columns)
    implements PairwiseFunction, StatefulKernel {
  public SoftQuadratic() {
    this(1, 1, new double[0], Columns.NONE);
  }

  @Override
  public String name() {
    return "soft-quadratic";
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    double length = scales.length();
    return List.of(
        Parameter.of(
            "length_scale", Warp.POSITIVE.between(length / 1e3, length, length * 1e3), 1.5),
        Parameter.of("tail", Warp.POSITIVE.between(1e-2, 1, 1e2), 2));
  }

  @Override
  public SoftQuadratic at(Values values) {
    return new SoftQuadratic(
        values.get("length_scale"), values.get("tail"), sizes, values.columns());
  }

  @Override
  public SoftQuadratic fittedTo(double[][] rows, Columns inputs) {
    double[] medians = new double[inputs.widths().length];
    for (int c = 0, first = 0; c < medians.length; first += inputs.widths()[c++]) {
      int number = first;
      double[] sorted =
          Arrays.stream(rows)
              .mapToDouble(row -> Math.abs(row[number]))
              .filter(x -> x > 0)
              .sorted()
              .toArray();
      medians[c] = sorted.length == 0 ? 1 : sorted[sorted.length / 2];
    }
    return new SoftQuadratic(lengthScale, tail, medians, inputs);
  }

  @Override
  public Json.Fields state() {
    return Json.object().put("sizes", sizes);
  }

  @Override
  public SoftQuadratic restored(Json state) {
    return new SoftQuadratic(lengthScale, tail, state.get("sizes").numbers(), columns);
  }

  /**
   * A category fills several numbers of a row, and an update may add more, so sizes go by column.
   */
  @Override
  public double[] transform(double[] row) {
    double[] byNumber = columns.spread(sizes);
    return Vectors.of(row.length, i -> asinh(row[i] / byNumber[i]) / lengthScale);
  }

  @Override
  public double value(double[] u, double[] v) {
    return Math.pow(1 + Vectors.squaredDistance(u, v) / (2 * tail), -tail);
  }

  /** In ln ℓ and ln α. */
  @Override
  public void addSlopes(double[] u, double[] v, double weight, double[] slopes) {
    double t = Vectors.squaredDistance(u, v) / (2 * tail);
    double common = weight * tail * value(u, v);
    slopes[0] += common * 2 * t / (1 + t);
    slopes[1] += common * (t / (1 + t) - Math.log1p(t));
  }

  private static double asinh(double x) {
    return Math.copySign(Math.log(Math.abs(x) + Math.hypot(x, 1)), x);
  }
}
