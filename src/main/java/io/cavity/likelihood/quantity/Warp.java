package io.cavity.likelihood.quantity;

import io.cavity.numerics.Vectors;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An increasing map u from a target's units to the field's: a mix of standardised bends. Past the
 * training values it goes on straight, so that neither it nor its inverse can explode.
 */
public final class Warp implements Serializable {
  private static final long serialVersionUID = 1;

  /** How far on the field's scale the inverse may be off. */
  private static final double ACCURACY = 1e-9;

  private final List<Bend> bends;
  private final double[] factors;
  private final double offset;
  private final double least;
  private final double most;

  /**
   * Whether it is of times. Then it goes on below as a logarithm, so that 0 is never reached, and
   * above as a cube root, which makes a constant hazard's times nearly Gaussian.
   */
  private final boolean isPositive;

  /** The share of its last slope with which a warp of times goes on above. */
  private final double eased;

  private transient volatile @Nullable Knots knots;

  private Warp(List<Bend> bends, double[] factors, double offset, double least, double most) {
    this(bends, factors, offset, least, most, false, 1);
  }

  private Warp(
      List<Bend> bends,
      double[] factors,
      double offset,
      double least,
      double most,
      boolean isPositive,
      double eased) {
    this.eased = eased;
    this.isPositive = isPositive;
    this.bends = bends;
    this.factors = factors;
    this.offset = offset;
    this.least = least;
    this.most = most;
  }

  /** u = (y − centre)/width. */
  static Warp straight(double centre, double width) {
    return new Warp(List.of(new Bend.Line(centre, width)), new double[] {1}, 0, centre, centre);
  }

  /**
   * Whatever the weights, the body of the values has the mean 0 and the deviation 1. Unless it is
   * to be scaled, it has its own.
   */
  static Warp mixing(List<Bend> bends, double[] weights, Gauge gauge, boolean isScaled) {
    double[] factors =
        Vectors.of(weights.length, k -> weights[k] / gauge.deviationOf(bends.get(k)::at));
    Warp raw = new Warp(bends, factors, 0, gauge.least(), gauge.most());
    Bend line = new Bend.Line(gauge.median(), gauge.spread());
    double width = isScaled ? 1 : gauge.spread() * widthOf(line::at, gauge);
    double stretch = width / widthOf(raw::at, gauge);
    double centre = Vectors.mean(Arrays.stream(gauge.body()).map(raw::at).toArray());
    double offset = (isScaled ? 0 : Vectors.mean(gauge.body())) - stretch * centre;
    return new Warp(bends, Vectors.times(stretch, factors), offset, gauge.least(), gauge.most());
  }

  /** For times. Their whole distribution is about standard, with the part that censoring hides. */
  static Warp ofTimes(List<Bend> bends, double[] weights, Gauge gauge) {
    Warp seen = mixing(bends, weights, gauge, true);
    double width = Math.sqrt(Vectors.variance(gauge.probits()));
    double offset = Vectors.mean(gauge.probits()) + width * seen.offset;
    // The last few rows may bend it sharply, which must not cut short all that outlast them.
    double overall =
        (seen.at(gauge.median()) - seen.at(seen.most))
            / (3 * seen.most * (Math.cbrt(gauge.median() / seen.most) - 1));
    double eased = overall > 0 ? Math.min(1, overall / seen.slope(seen.most)) : 1;
    return new Warp(
        bends, Vectors.times(width, seen.factors), offset, seen.least, seen.most, true, eased);
  }

  private static double widthOf(DoubleUnaryOperator f, Gauge gauge) {
    double[] body = gauge.body();
    return body[0] < body[body.length - 1]
        ? Math.sqrt(Vectors.variance(Arrays.stream(body).map(f).toArray()))
        : gauge.deviationOf(f);
  }

  public double at(double value) {
    double inside = Vectors.clamp(value, least, most);
    double sum = value == inside ? offset : offset + past(value, inside) * slope(inside);
    for (int k = 0; k < factors.length; k++) {
      sum += factors[k] * bends.get(k).at(inside);
    }
    return sum;
  }

  /** How far a value is past an end, as far as the field goes. */
  private double past(double value, double end) {
    double ratio = Math.max(0, value / end);
    return isPositive
        ? end * (ratio < 1 ? Math.log(ratio) : 3 * eased * (Math.cbrt(ratio) - 1))
        : value - end;
  }

  public double slope(double value) {
    double inside = Vectors.clamp(value, least, most);
    double sum = 0;
    for (int k = 0; k < factors.length; k++) {
      sum += factors[k] * bends.get(k).slope(inside);
    }
    if (!isPositive || value == inside) {
      return sum;
    }
    return sum * (value < least ? least / value : eased * Math.pow(most / value, 2.0 / 3));
  }

  boolean isStraight() {
    return least == most;
  }

  /** The value whose field is this. */
  public double inverse(double field) {
    Knots known = knots();
    return inverse(known, Sample.rank(known.fields, field), field);
  }

  /** The same for fields that rise, which need only one search. */
  double[] inverses(double[] fields) {
    Knots known = knots();
    double[] values = new double[fields.length];
    for (int k = 0, next = Sample.rank(known.fields, fields[0]); k < fields.length; k++) {
      while (next < known.fields.length && known.fields[next] < fields[k]) {
        next++;
      }
      values[k] = inverse(known, next, fields[k]);
    }
    return values;
  }

  /** Whether every value above 0 has a field, however small it is. */
  boolean isPositive() {
    return isPositive;
  }

  private Knots knots() {
    Knots known = knots;
    if (known == null) {
      List<Knot> all = new ArrayList<>(List.of(knot(least)));
      refine(all, knot(most));
      known = new Knots(all, all.stream().mapToDouble(Knot::field).toArray());
      knots = known;
    }
    return known;
  }

  /** The next knot is the first that is not below the field. */
  private double inverse(Knots known, int next, double field) {
    if (next == 0 || next == known.fields.length) {
      Knot end = known.all.get(Math.max(0, next - 1));
      double past = (field - end.field) * end.rate;
      if (isPositive) {
        return next == 0
            ? least * Math.exp(past / least)
            : most * Math.pow(1 + past / eased / most / 3, 3);
      }
      return end.value + past;
    }
    return known.all.get(next - 1).towards(known.all.get(next), field);
  }

  /** Adds knots from the last one up to this, as closely as the accuracy needs. */
  private void refine(List<Knot> all, Knot to) {
    Knot from = all.get(all.size() - 1);
    Knot middle = knot(from.value / 2 + to.value / 2);
    Knot quarter = knot(from.value / 2 + middle.value / 2);
    boolean canSplit =
        from.field < quarter.field && quarter.field < middle.field && middle.field < to.field;
    if (canSplit && (isMissed(from, middle, to) || isMissed(from, quarter, to))) {
      refine(all, middle);
      refine(all, to);
    } else {
      all.add(to);
    }
  }

  private static boolean isMissed(Knot from, Knot inside, Knot to) {
    double allowed =
        ACCURACY * (1 + Math.abs(inside.field)) * inside.rate + 4 * Math.ulp(inside.value);
    return Math.abs(from.towards(to, inside.field) - inside.value) > allowed;
  }

  private Knot knot(double value) {
    return new Knot(value, at(value), 1 / slope(value));
  }

  private record Knots(List<Knot> all, double[] fields) {}

  /** A point of the inverse, with its slope. */
  private record Knot(double value, double field, double rate) {
    /** By Hermite's cubic. */
    double towards(Knot next, double at) {
      double width = next.field - field;
      double t = (at - field) / width;
      double rise = next.value - value;
      double bulge = (1 - t) * (width * rate - rise) - t * (width * next.rate - rise);
      return value + t * (rise + (1 - t) * bulge);
    }
  }
}
