package io.cavity.likelihood.quantity;

import io.cavity.likelihood.Outcome;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/**
 * What a likelihood knows of the training values. All of it follows a change of their units.
 *
 * @param weight of all rows
 * @param body evenly spaced quantiles, which leave out the least and the greatest row
 * @param gap from the least value to the 2 % quantile of the distinct ones above it
 * @param step between the values of a count or a rounded number; 0 for a measurement
 * @param hasFloor whether so many rows have the least value that nothing falls below it
 * @param ended the share of the distribution that the body covers. Only censoring makes it under 1.
 * @param wild how many rows were left out of all this, for lying far past the others
 * @param spike whose rows were left out too
 */
public record Gauge(
    double weight,
    double least,
    double most,
    double mean,
    double deviation,
    double[] body,
    double gap,
    double step,
    boolean hasFloor,
    boolean hasCeiling,
    double ended,
    int wild,
    Spike spike)
    implements Serializable {
  private static final int QUANTILES = 35;

  /** Before any row, values are taken as they are. */
  public static final Gauge NONE = about(0, 1);

  /** An end is a floor or a ceiling if so many rows, and this share of them, have it. */
  private static final int END_ROWS = 3;

  private static final double END_SHARE = 0.03;

  /**
   * A value is wild if it is so many ranges past the others, which are of at least so many kinds.
   */
  private static final double FENCE = 4;

  private static final int LEAST_TAME = 20;

  /** More such values than this allows are taken to be real. */
  private static final int ROWS_FOR_EACH_WILD = 40;

  /** The deviation of a constant, as a share of its size. */
  private static final double CONSTANT = 1e-9;

  private static Gauge about(double value, double deviation) {
    double[] body =
        Vectors.of(QUANTILES, k -> value + deviation * Normal.quantile((k + 0.5) / QUANTILES));
    double reach = 3 * deviation;
    return new Gauge(
        1,
        value - reach,
        value + reach,
        value,
        deviation,
        body,
        deviation,
        0,
        false,
        false,
        1,
        0,
        Spike.NONE);
  }

  public static Gauge of(List<Outcome> outcomes) {
    return of(new Sample(outcomes), 0, Spike.NONE);
  }

  /**
   * Without any spike, or the few values that lie far past all others and would leave them no room.
   */
  static Gauge ofTame(List<Outcome> outcomes) {
    Sample all = new Sample(outcomes);
    Spike spike = Spike.among(all);
    int last = all.count() - 1;
    int most =
        all.distinct().length < LEAST_TAME ? 0 : Math.max(1, all.count() / ROWS_FOR_EACH_WILD);
    double body = most == 0 ? 0 : all.quantile(0.9) - all.quantile(0.1);
    int first = 0;
    int end = last;
    for (int k = 1; k <= most; k++) {
      first = isGap(all.at(k) - all.at(k - 1), all.at(last - most) - all.at(k), body) ? k : first;
      end =
          isGap(all.at(last - k + 1) - all.at(last - k), all.at(last - k) - all.at(most), body)
              ? last - k
              : end;
    }
    if (end - first == last && spike.share() == 0) {
      return of(all, 0, spike);
    }
    double low = all.at(first);
    double high = all.at(end);
    Predicate<Outcome> isTame = y -> y.low() >= low && y.low() <= high && !spike.isAt(y.low());
    return of(new Sample(outcomes.stream().filter(isTame).toList()), last - (end - first), spike);
  }

  /** A tail that is long beside the body has wide gaps of its own. */
  private static boolean isGap(double gap, double range, double body) {
    return range > 0
        && gap > FENCE * range * (body > 0 ? Vectors.clamp(range / body / 3, 1, 25) : 25);
  }

  private static Gauge of(Sample sample, int wild, Spike spike) {
    double[] distinct = sample.distinct();
    if (distinct.length < 2) {
      return distinct.length == 0
          ? NONE
          : about(distinct[0], CONSTANT * (distinct[0] == 0 ? 1 : Math.abs(distinct[0])));
    }
    double least = distinct[0];
    double most = distinct[distinct.length - 1];
    double[] ends =
        DoubleStream.of(least, most).filter(end -> isEnd(sample, distinct.length, end)).toArray();
    double inside = sample.weight() - Vectors.sum(ends.length, k -> sample.weightAt(ends[k]));
    int kinds = distinct.length - ends.length;
    double[] gaps = Vectors.of(distinct.length - 1, i -> distinct[i + 1] - distinct[i]);
    Arrays.sort(gaps);
    int trim = sample.count() < 10 ? 0 : 1;
    double low = sample.at(trim);
    double high = sample.at(sample.count() - 1 - trim);
    return new Gauge(
        sample.weight(),
        least,
        most,
        sample.mean(),
        sample.deviation(),
        Vectors.of(
            QUANTILES, k -> Vectors.clamp(sample.quantile((k + 0.5) / QUANTILES), low, high)),
        distinct[1 + (distinct.length - 2) / 50] - least,
        kinds == 0 || 2 * kinds < inside * (1 - 1e-12) ? gaps[(gaps.length - 1) / 4] : 0,
        isEnd(sample, distinct.length, least),
        isEnd(sample, distinct.length, most),
        1,
        wild,
        spike);
  }

  /**
   * Of times, which an outcome that is open above has outlasted. The ends are those of the positive
   * times that are not wild. The body is Kaplan–Meier's, as far as that goes, and the step is the
   * events'.
   */
  static Gauge ofTimes(List<Outcome> outcomes) {
    Sample all = new Sample(outcomes.stream().filter(y -> y.low() > 0).toList());
    int wild = wildTimes(all);
    double least = all.count() == 0 ? 1 : all.at(0);
    double last = all.count() == 0 ? 1 : all.at(all.count() - 1 - wild);
    double most = last > least ? last : 2 * least;
    KaplanMeier curve = KaplanMeier.of(outcomes);
    double ended = curve.after(most) < 1 ? 1 - curve.after(most) : 1 / (outcomes.size() + 1.0);
    double[] body =
        Vectors.of(
            QUANTILES,
            k -> Vectors.clamp(curve.quantile(ended * (k + 0.5) / QUANTILES), least, most));
    // A few events that fall close together say nothing of the scale.
    body[QUANTILES - 1] = Math.min(most, (ended < 1 ? 3 : 1) * body[QUANTILES - 1]);
    Gauge events = of(outcomes.stream().filter(y -> y.side() == 0 && y.low() <= most).toList());
    return new Gauge(
        events.weight,
        least,
        most,
        Vectors.mean(body),
        most - least,
        body,
        least,
        events.step,
        false,
        false,
        ended,
        wild,
        Spike.NONE);
  }

  /**
   * How many of the last few are more times later than the others than those are than the median.
   */
  private static int wildTimes(Sample times) {
    int count = times.count();
    for (int wild = count < LEAST_TAME ? 0 : 1 + count / ROWS_FOR_EACH_WILD; wild > 0; wild--) {
      double last = times.at(count - wild - 1);
      if (times.at(count - wild) / last > Math.max(FENCE, last / times.at(count / 2))) {
        return wild;
      }
    }
    return 0;
  }

  /** Copies and rounding make ties too, so any end but 0 must stand out from the other values. */
  private static boolean isEnd(Sample sample, int kinds, double value) {
    int rows = sample.rowsAt(value);
    double usual = (sample.count() - rows) / (kinds - 1.0);
    return rows >= (value == 0 || kinds == 2 ? END_ROWS : 2 * usual + 1)
        && sample.weightAt(value) >= END_SHARE * sample.weight() * (1 - 1e-12);
  }

  /** Skew alone cannot take a predicted mean further than half a range from these values. */
  double restrained(double predicted, double median) {
    double reach = (most - least) / 2;
    return Vectors.clamp(
        predicted, Math.min(median, least - reach), Math.max(median, most + reach));
  }

  /** With no rounding, floor or ceiling. */
  public Gauge plain() {
    return new Gauge(
        weight, least, most, mean, deviation, body, gap, 0, false, false, ended, 0, Spike.NONE);
  }

  /** Of rows of this weight, which that of a constant does not keep. */
  Gauge weighing(double all) {
    return new Gauge(
        all,
        least,
        most,
        mean,
        deviation,
        body,
        gap,
        step,
        hasFloor,
        hasCeiling,
        ended,
        wild,
        spike);
  }

  /** With a centre and a width that no outlier can move, for its mean and deviation. */
  Gauge robust() {
    double quartiles = body[QUANTILES - 1 - QUANTILES / 4] - body[QUANTILES / 4];
    double width = quartiles > 0 ? quartiles / 1.35 : spread();
    return new Gauge(
        weight,
        least,
        most,
        median(),
        width,
        body,
        gap,
        step,
        hasFloor,
        hasCeiling,
        ended,
        wild,
        spike);
  }

  double median() {
    return body[QUANTILES / 2];
  }

  /** σ = (q₉₀ − q₁₀)/2.56, or where that is 0, the deviation. */
  double spread() {
    double range = body[QUANTILES - 1 - QUANTILES / 10] - body[QUANTILES / 10];
    return range > 0 ? range / 2.56 : deviation;
  }

  /** Of a function over all rows, roughly. */
  double deviationOf(DoubleUnaryOperator f) {
    double[] values = Arrays.stream(body).map(f).toArray();
    double centre = Vectors.mean(values);
    double ends = Math.hypot(f.applyAsDouble(least) - centre, f.applyAsDouble(most) - centre);
    return Math.sqrt(Vectors.variance(values) + ends * ends / Math.max(weight, 2));
  }

  /** Whether a value says only that it is past the others. None does, unless a training row did. */
  public boolean isWild(double value) {
    return wild > 0 && Math.max(least - value, value - most) > FENCE / 2 * (most - least);
  }

  /** What a value says: itself, or all that would round to it, or all past its end. */
  Outcome widened(Outcome y) {
    if (y.low() < y.high()) {
      return y;
    }
    if (isWild(y.low())) {
      return y.low() > most
          ? new Outcome(most, Double.POSITIVE_INFINITY, y.weight(), y.noise())
          : new Outcome(Double.NEGATIVE_INFINITY, least, y.weight(), y.noise());
    }
    double low = hasFloor && y.low() == least ? Double.NEGATIVE_INFINITY : y.low() - step / 2;
    double high = hasCeiling && y.low() == most ? Double.POSITIVE_INFINITY : y.low() + step / 2;
    return new Outcome(low, high, y.weight(), y.noise());
  }

  /**
   * What a time says. Where times are rounded, an event came within the step that ends at its time,
   * so that survival is Kaplan–Meier's there. One at 0 came by the least positive time, and a row
   * that was censored at 0 says next to nothing. A wild time has only outlasted the others.
   */
  public Outcome asTime(Outcome y) {
    if (y.low() > most && isWild(y.low())) {
      return new Outcome(most, Double.POSITIVE_INFINITY, y.weight(), y.noise());
    }
    double high = Math.max(y.high(), y.low() == 0 ? least : 0);
    double start = y.low() - step > 1e-9 * step ? y.low() - step : 0;
    double low = y.side() == 0 ? start : Math.max(y.low(), 1e-100 * least);
    return new Outcome(low, high, y.weight(), y.noise());
  }

  /** Where the body would lie in a standard normal distribution. */
  double[] probits() {
    return Vectors.of(QUANTILES, k -> Normal.quantile(ended * (k + 0.5) / QUANTILES));
  }

  /**
   * The least that is predicted. Values that come near 0 and never pass it are taken to stop there.
   */
  double lowest() {
    boolean nearsZero = least < median() / 2 && (least > 0 || (least == 0 && step > 0));
    return hasFloor ? least : nearsZero ? 0 : Double.NEGATIVE_INFINITY;
  }

  double highest() {
    return hasCeiling ? most : Double.POSITIVE_INFINITY;
  }

  /** What an outcome must pass before rounding, to be above this after it. */
  double edgeAbove(double value) {
    return step == 0 ? value : least + step * (Math.floor((value - least) / step + 1e-9) + 0.5);
  }

  /** Whether its rows all had one value, and so show no scale. */
  public boolean isConstant() {
    return deviation <= 2 * CONSTANT * Math.max(Math.abs(mean), mean == 0 ? 1 : 0);
  }
}
