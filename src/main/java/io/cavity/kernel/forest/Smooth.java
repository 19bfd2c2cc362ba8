package io.cavity.kernel.forest;

import io.cavity.numerics.Vectors;
import io.cavity.parameter.Axis;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Values;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * What the smooth term measures its distances in, at given values: a row's soft views and their
 * {@link Whitening}, each times the root of its column's weight, over the length scale.
 */
public final class Smooth {

  private static final String WHITENED_WEIGHT = "whitened_weight";

  private final Views views;
  private final Whitening whitening;
  private final int[] widths;
  private final int[] starts;
  private final int[] quantities;
  private final int[] places;

  /** For each number of a point, its column and its factor. */
  private final int[] owners;

  private final double[] factors;

  public Smooth(Views views, Whitening whitening, Values values) {
    this.views = views.covering(values.columns());
    this.whitening = whitening;
    widths = values.columns().widths();
    quantities = Arrays.copyOf(views.quantities(), whitening.size());
    starts = values.columns().starts();
    places = Arrays.stream(quantities).map(c -> starts[c]).toArray();

    owners =
        IntStream.concat(Arrays.stream(values.columns().owners()), Arrays.stream(quantities))
            .toArray();
    double[] weights = values.all(Cuts.COLUMN_WEIGHT);
    double lengthScale = values.get(Parameter.LENGTH_SCALE);
    IntToDoubleFunction weight =
        k -> weights[owners[k]] * (isWhite(k) ? values.get(WHITENED_WEIGHT) : 1);
    factors = Vectors.of(owners.length, k -> Math.sqrt(weight.applyAsDouble(k)) / lengthScale);
  }

  /** The length scale, and the weight of the whitened numbers, which is 0 if there are none. */
  public static List<Parameter> parameters(Views views, Whitening whitening) {
    double length = views.softSpread();
    Axis lengths = Axis.Warp.POSITIVE.between(1e-3 * length, length, 1e3 * length);
    Parameter weight =
        Parameter.of(WHITENED_WEIGHT, Axis.Warp.POSITIVE.between(1e-6, 0.05, 1e6), 3);
    return List.of(
        Parameter.of(Parameter.LENGTH_SCALE, lengths, 1.25),
        whitening.size() == 0 ? weight.heldAt(0) : weight);
  }

  public int[] owners() {
    return owners;
  }

  public int numbers() {
    return owners.length;
  }

  private boolean isWhite(int number) {
    return number >= owners.length - quantities.length;
  }

  /** Writes the first numbers of a point. */
  public void place(double[] row, double[] point) {
    double[] soft = new double[row.length];
    for (int k = 0; k < soft.length; k++) {
      soft[k] = views.soft(owners[k], k - starts[owners[k]], row[k]);
    }
    double[] white = whitening.of(soft, places);
    for (int k = 0; k < owners.length; k++) {
      point[k] = factors[k] * (k < soft.length ? soft[k] : white[k - soft.length]);
    }
  }

  /** One column's own numbers of a point. */
  double[] cell(double[] row, int column) {
    int at = starts[column];
    return Vectors.of(widths[column], k -> factors[at + k] * views.soft(column, k, row[at + k]));
  }

  /** How the whitened numbers of a point move with a column's first; none if they do not. */
  double[] direction(int column) {
    int q = Arrays.binarySearch(quantities, column);
    int first = owners.length - quantities.length;
    return Vectors.of(
        q < 0 ? 0 : quantities.length,
        k -> factors[first + k] * whitening.matrix()[q][k] / factors[starts[column]]);
  }

  /**
   * From the slopes in a length scale for each number, gives those in its own parameters, and adds
   * to those in the columns' weights.
   */
  public double[] slopes(double[] byNumber, double[] byColumn) {
    double[] own = new double[2];
    for (int k = 0; k < owners.length; k++) {
      own[0] += byNumber[k];
      byColumn[owners[k]] -= byNumber[k] / 2;
      if (isWhite(k)) {
        own[1] -= byNumber[k] / 2;
      }
    }
    return own;
  }
}
