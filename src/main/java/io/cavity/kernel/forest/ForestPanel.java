package io.cavity.kernel.forest;

import io.cavity.kernel.matrix.Decay;
import io.cavity.kernel.matrix.Panel;
import io.cavity.numerics.Vectors;
import java.util.Arrays;

/**
 * exp(−Σ|f − f′|), a number at a time down all rows, in loops that are compiled to vector
 * instructions. A number whose f′ is 0 adds just |f|, which each point has summed already, so a
 * category costs one pass however many values it has.
 */
public final class ForestPanel implements Panel {
  private final Cuts cuts;
  private final Span span;
  private final int offset;

  private final double[][] numbers;
  private final double[] distances;
  private final double[] scratch;

  /** Weight × k, for each column. */
  private final double[][] weighted;

  /** The forest's numbers start at this offset in each point. */
  public ForestPanel(Cuts cuts, Span span, int offset) {
    this.cuts = cuts;
    this.span = span;
    this.offset = offset;
    numbers = span.rows().byNumber();
    distances = new double[span.rows().count()];
    scratch = new double[distances.length];
    weighted = new double[span.to() - span.from()][];
  }

  @Override
  public void values(int column, double[] into) {
    int top = span.top();
    double[] point = span.columns().get(column);
    System.arraycopy(numbers[cuts.width()], top, distances, top, into.length - top);
    for (int k = offset; k < offset + cuts.width(); k++) {
      if (point[k] != 0) {
        addDistances(numbers[k - offset], point[k], top, distances);
      }
    }

    Vectors.add(distances, 1, distances, top, into.length);
    Decay.of(distances, top, into, scratch);
  }

  private static void addDistances(double[] f, double other, int from, double[] sums) {
    for (int i = from; i < sums.length; i++) {
      sums[i] += Math.abs(f[i] - other) - Math.abs(f[i]);
    }
  }

  @Override
  public void addSlopes(int column, double[] values, double[] weights) {
    double[] product = new double[values.length];
    Vectors.multiply(weights, values, span.top(), product);

    weighted[column - span.from()] = product;
  }

  @Override
  public double[] slopes() {
    return chain().slopes();
  }

  /** The slope in row i's f is −Σ_j weight × k × sign(f_i − f_j). */
  public Cuts.Chain chain() {
    int top = span.top();
    int n = scratch.length;
    double[] all = new double[n];
    for (double[] column : weighted) {
      Vectors.add(all, 1, column, top, n);
    }
    Cuts.Chain chain = cuts.new Chain();
    double[] pulls = new double[n];
    double[] idle = new double[n];
    int[] widths = cuts.widths();
    for (int c = 0, number = 0; c < widths.length; c++) {

      for (int k = 0; k < widths[c]; k++) {
        double[] f = numbers[number++];
        Arrays.fill(pulls, top, n, 0);
        // Where many columns have f = 0, they all pull at once, with what the others leave.
        boolean isSparse = isOftenZero(f);
        System.arraycopy(all, top, idle, top, isSparse ? n - top : 0);
        for (int j = span.from(); j < span.to(); j++) {
          if (f[j] != 0 || !isSparse) {
            double[] column = weighted[j - span.from()];
            pull(f, f[j], column, j, pulls, scratch);
            Vectors.add(idle, -1, column, j, isSparse ? n : j);
            pulls[j] += Vectors.sum(scratch, j, n);
          }
        }
        pull(f, 0, idle, isSparse ? top : n, pulls, scratch);
        chain.add(c, k, pulls, top, f, numbers[cuts.width() + 1 + c]);
      }
    }
    return chain;
  }

  private boolean isOftenZero(double[] f) {
    return 4 * Vectors.sum(weighted.length, j -> f[span.from() + j] == 0 ? 1 : 0) > weighted.length;
  }

  /**
   * A quotient gives the sign, because {@link Math#signum} would keep the loop from being
   * vectorised.
   */
  private static void pull(
      double[] f, double other, double[] weights, int from, double[] pulls, double[] each) {
    for (int i = from; i < pulls.length; i++) {
      double gap = f[i] - other;
      each[i] = weights[i] * (gap / (Math.abs(gap) + Double.MIN_NORMAL));
      pulls[i] -= each[i];
    }
  }
}
