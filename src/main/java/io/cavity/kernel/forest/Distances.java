package io.cavity.kernel.forest;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The default kernel's two distances from some fixed points to a row, kept up in O(points) as the
 * row changes one cell. Each number adds its own summand to both. A quantity also moves the
 * whitened numbers z along its direction m, and a move of δ adds 2δ m·(z − z′) + δ² ‖m‖².
 */
public final class Distances {
  private final Smooth smooth;
  private final Cuts cuts;
  private final int[] starts;

  /** For each number of a point, its value at every fixed point. */
  private final double[][] numbers;

  /** For each column, m for a unit of its first number, then m·z′ and m·m′. Most have none. */
  private final double[][] directions;

  private final double[][] projections;
  private final double[][] overlaps;

  /** The points have the smooth term's numbers, and then the forest's. */
  public Distances(Smooth smooth, Cuts cuts, double[][] points) {
    this.smooth = smooth;
    this.cuts = cuts;
    starts = IntStream.concat(IntStream.of(cuts.starts()), IntStream.of(cuts.width())).toArray();
    numbers =
        Vectors.rows(
            smooth.numbers() + cuts.width(), k -> Vectors.of(points.length, i -> points[i][k]));
    directions = Vectors.rows(starts.length - 1, smooth::direction);
    projections = Vectors.rows(directions.length, c -> along(directions[c], points.length));
    overlaps =
        Vectors.rows(
            directions.length,
            c -> directions[c].length == 0 ? directions[c] : onEach(directions[c]));
  }

  private double[] along(double[] direction, int count) {
    double[] sums = new double[direction.length == 0 ? 0 : count];
    for (int k = 0; k < direction.length; k++) {
      Vectors.add(sums, direction[k], numbers[cuts.width() + k], 0, count);
    }
    return sums;
  }

  /** m·z for each column. */
  private double[] onEach(double[] white) {
    return Vectors.of(
        white.length == 0 ? 0 : directions.length,
        c -> Vectors.dot(directions[c], white, 0, directions[c].length));
  }

  public From from(double[] row) {
    double[] point = new double[smooth.numbers() + cuts.numbers()];
    smooth.place(row, point);
    cuts.place(new double[][] {row}, new double[][] {point}, smooth.numbers());
    int count = numbers[0].length;
    double[] own = onEach(Arrays.copyOfRange(point, cuts.width(), smooth.numbers()));
    From from = new From(point, () -> own, new double[count], new double[count]);
    for (int k = 0; k < smooth.numbers(); k++) {
      addSquares(numbers[k], point[k], 1, from.squared);
    }
    for (int k = smooth.numbers(); k < numbers.length; k++) {
      addSizes(numbers[k], point[k], 1, from.cut);
    }
    return from;
  }

  private static void addSquares(double[] fixed, double own, double sign, double[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += sign * (own - fixed[i]) * (own - fixed[i]);
    }
  }

  private static void addSizes(double[] fixed, double own, double sign, double[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += sign * Math.abs(own - fixed[i]);
    }
  }

  /** From one row. It is immutable. */
  public final class From {
    /** ρ² to each fixed point. Rounding may leave it just below 0. */
    public final double[] squared;

    /** Σ|f − f′|, likewise. */
    public final double[] cut;

    /** The point of the row before any change. */
    private final double[] first;

    /** m·z for each column, which only a further change needs. */
    private final Supplier<double[]> own;

    private From(double[] first, Supplier<double[]> own, double[] squared, double[] cut) {
      this.first = first;
      this.own = own;
      this.squared = squared;
      this.cut = cut;
    }

    /** With another row's cell, in a column that has not changed yet. */
    public From with(int column, double[] other) {
      int at = starts[column];
      double[] soft = smooth.cell(other, column);
      double[] f = cuts.cell(other, column);
      double move = soft[0] - first[at];
      double[] before = own.get();
      double[] overlap = overlaps[column];
      From next =
          less(column, () -> overlap.length == 0 ? before : Vectors.plus(before, move, overlap));
      for (int k = 0; k < soft.length; k++) {
        addSquares(numbers[at + k], soft[k], 1, next.squared);
        addSizes(numbers[smooth.numbers() + at + k], f[k], 1, next.cut);
      }
      double[] projection = projections[column];
      double common =
          overlap.length == 0 ? 0 : move * (2 * before[column] + move * overlap[column]);
      for (int i = 0; i < projection.length; i++) {
        next.squared[i] += common - 2 * move * projection[i];
      }
      return next;
    }

    /** As if the row had each fixed point's own cell there. It can change no further. */
    public From without(int column) {
      From next = less(column, own);
      double[] before = own.get();
      for (int i = 0; i < projections[column].length; i++) {
        double move = numbers[starts[column]][i] - first[starts[column]];
        next.squared[i] +=
            move
                * (2 * (before[column] - projections[column][i]) + move * overlaps[column][column]);
      }
      return next;
    }

    /** A copy without the summands of a column's own numbers. */
    private From less(int column, Supplier<double[]> moved) {
      From next = new From(first, moved, squared.clone(), cut.clone());
      for (int k = starts[column]; k < starts[column + 1]; k++) {
        addSquares(numbers[k], first[k], -1, next.squared);
        addSizes(numbers[smooth.numbers() + k], first[smooth.numbers() + k], -1, next.cut);
      }
      return next;
    }
  }
}
