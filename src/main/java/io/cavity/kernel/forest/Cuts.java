package io.cavity.kernel.forest;

import io.cavity.numerics.Vectors;
import io.cavity.parameter.Axis;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Hyperprior;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Where a forest's cuts fall, at given values. It maps each number of a row to f, the expected
 * count of cuts between it and the commonest value, with a sign. So most f of a category or a
 * sparse column are 0.
 */
public final class Cuts {
  public static final String COLUMN_WEIGHT = "column_weight";

  /**
   * Where the cuts fall along one quantity.
   *
   * @param column its position among the input columns
   * @param edges encoded values, equally far apart in rank
   * @param rates of cuts between each two edges, over their mean
   */
  public record Profile(int column, double[] edges, double[] rates) {}

  /** So many rows are placed a column at a time, while its knots are in the cache. */
  private static final int BLOCK = 32;

  private final Views views;
  private final Bins bins;
  private final Columns columns;
  private final int[] widths;
  private final int[] starts;
  private final int width;

  /** Of each column: its weight over the length scale. */
  private final double[] density;

  /** Of each column's bins: the rate, and the sum of those before it. */
  private final double[][] rates;

  private final double[][] before;

  /** F at each column's commonest value. */
  private final double[] anchors;

  public Cuts(Views trained, Values values, double lengthScale) {
    columns = values.columns();
    views = trained.covering(columns);
    bins = Bins.of(views, columns);
    widths = columns.widths();
    starts = columns.starts();
    width = columns.width();
    density = Vectors.times(1 / lengthScale, values.all(COLUMN_WEIGHT));
    rates = bins.rates(values);
    before = new double[widths.length][];
    anchors = new double[widths.length];
    for (int c = 0; c < widths.length; c++) {
      before[c] = new double[rates[c].length];
      for (int b = 1; b < rates[c].length; b++) {
        before[c][b] = before[c][b - 1] + rates[c][b - 1];
      }
      Optional<View> view = views.byColumn().get(c);
      anchors[c] = view.isPresent() ? warp(c, view.get().anchor()) : 0;
    }
  }

  /** A length scale of this name, the columns' weights, and the rates of the {@link Bins}. */
  public static List<Parameter> parameters(Views views, String lengthScale, Columns columns) {
    double length = 2 * views.rankSpread();
    Axis lengths = Axis.Warp.POSITIVE.between(1e-4 * length, length, 1e6 * length);
    List<Parameter> all = new ArrayList<>();
    all.add(Parameter.of(lengthScale, lengths, 2.5));
    all.add(Parameter.details(COLUMN_WEIGHT, columns.names(), Hyperprior.student(2, 0.6)));
    all.addAll(Bins.of(views.covering(columns), columns).parameters(columns.names()));
    return all;
  }

  /** How many numbers each column has in a row. */
  public int[] widths() {
    return widths;
  }

  /** How many f a row has. */
  public int width() {
    return width;
  }

  /** How many numbers {@link #place} writes. */
  public int numbers() {
    return width + 1 + widths.length;
  }

  /** F: the rank, with each bin stretched by its rate. */
  private double warp(int c, double rank) {
    if (rates[c].length == 0) {
      return rank;
    }
    int bin = binOf(rank);
    return (before[c][bin] + rates[c][bin] * (rank * bins.each() - bin)) / bins.each();
  }

  private int binOf(double rank) {
    return Math.min(bins.each() - 1, (int) (rank * bins.each()));
  }

  /** Writes in each row's point, from an offset on: each f, then Σ|f|, then each column's rank. */
  public void place(double[][] rows, double[][] points, int offset) {
    for (int first = 0; first < rows.length; first += BLOCK) {
      for (int c = 0; c < widths.length; c++) {
        for (int i = first; i < Math.min(first + BLOCK, rows.length); i++) {
          points[i][offset + width + 1 + c] = place(rows[i], c, points[i], offset + starts[c]);
        }
      }
    }
    for (double[] point : points) {
      double sum = 0;
      for (int k = 0; k < width; k++) {
        sum += Math.abs(point[offset + k]);
      }
      point[offset + width] = sum;
    }
  }

  /** Writes a column's f from an offset on, and gives its rank, or 0 for a category. */
  private double place(double[] row, int c, double[] into, int offset) {
    View view = views.byColumn().get(c).orElse(null);
    double gap = density[c] * Views.rankGap(view == null);
    for (int k = 0; k < widths[c]; k++) {
      into[offset + k] = gap * row[starts[c] + k] * (view == null ? rates[c][k] : 1);
    }
    if (view == null) {
      return 0;
    }
    double rank = view.rank(row[starts[c]]);
    into[offset] = density[c] * Views.RANKS * (warp(c, rank) - anchors[c]);
    return rank;
  }

  /** One column's f. */
  double[] cell(double[] row, int column) {
    double[] f = new double[widths[column]];
    place(row, column, f, 0);
    return f;
  }

  int[] starts() {
    return starts;
  }

  /** Where the cuts fall along each quantity that has bins. */
  public List<Profile> profiles() {
    List<Profile> profiles = new ArrayList<>();
    for (int c : bins.each() == 0 ? new int[0] : views.quantities()) {
      View view = views.byColumn().get(c).orElseThrow();
      double[] edges = Vectors.of(bins.each() + 1, b -> view.valueAt((double) b / bins.each()));
      profiles.add(new Profile(c, edges, Vectors.times(bins.each(), Vectors.shares(rates[c]))));
    }
    return profiles;
  }

  /** The column of each f. */
  public int[] owners() {
    return columns.owners();
  }

  /** Turns slopes in each row's f into slopes in the parameters. */
  public final class Chain {
    /** In the logarithm of each column's weight. */
    public final double[] byColumn = new double[widths.length];

    private final double[][] byBin = new double[widths.length][];
    private double byLength;

    Chain() {
      Arrays.setAll(byBin, c -> new double[rates[c].length]);
    }

    /** For the number k of a column, given the slope in its f at each row from one on. */
    void add(int c, int k, double[] pulls, int from, double[] f, double[] ranks) {
      double stretch = Vectors.dot(pulls, f, from, f.length);
      byLength -= stretch;
      byColumn[c] += stretch;
      Optional<View> view = views.byColumn().get(c);
      if (view.isEmpty()) {
        byBin[c][k] = stretch;
      } else if (k == 0 && rates[c].length > 0) {
        addBins(c, view.get().anchor(), pulls, from, ranks);
      }
    }

    /** A bin's rate moves every row above it, and those within it in part. */
    private void addBins(int c, double anchor, double[] pulls, int from, double[] ranks) {
      double[] whole = new double[bins.each()];
      double[] partial = new double[bins.each()];
      double total = 0;
      for (int i = from; i < pulls.length; i++) {
        drop(ranks[i], pulls[i], whole, partial);
        total += pulls[i];
      }
      drop(anchor, -total, whole, partial);
      double above = 0;
      for (int b = bins.each() - 1; b >= 0; b--) {
        byBin[c][b] = density[c] * Views.RANKS * rates[c][b] / bins.each() * (above + partial[b]);
        above += whole[b];
      }
    }

    private void drop(double rank, double pull, double[] whole, double[] partial) {
      int bin = binOf(rank);
      whole[bin] += pull;
      partial[bin] += pull * (rank * bins.each() - bin);
    }

    /** In the order of {@link #parameters}. */
    public double[] slopes() {
      return Vectors.join(new double[] {byLength}, byColumn, bins.slopes(byBin));
    }
  }
}
