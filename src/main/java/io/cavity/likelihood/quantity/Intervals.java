package io.cavity.likelihood.quantity;

import io.cavity.Require;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.noise.Between;
import io.cavity.likelihood.noise.Ladder;
import io.cavity.likelihood.noise.Noise;
import io.cavity.likelihood.noise.Powered;
import io.cavity.likelihood.noise.Residual;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Axis;
import io.cavity.parameter.Hyperprior;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The thesis's likelihood with an interval for a label: the field plus noise lies between u(low)
 * and u(high), where u is a {@link Warp}.
 */
public final class Intervals implements Quantity {
  private static final long serialVersionUID = 1;

  /**
   * What is settled before tuning.
   *
   * @param noise the shape of the noise
   * @param isScaled whether the field is standardised, or in the target's units
   */
  public record Design(
      String name, Warping warping, Noise noise, boolean isScaled, boolean hasNoiseField)
      implements Serializable {
    /** Before it has seen any outcome. */
    public Intervals blank() {
      return new Intervals(this, Gauge.NONE);
    }
  }

  /** The variances of a kernel start at twice this share of the field's. */
  private static final double UNIT = 0.25;

  private final Design design;
  private final Gauge gauge;
  private final Warp warp;

  /** Half the stretch of the field that the gauge's spike takes up. */
  private final double pause;

  private final Noise shape;
  private final double noise;
  private transient volatile @Nullable Ladder ladder;

  private Intervals(Design design, Gauge gauge, Warp warp, Noise shape, double noise) {
    this.design = design;
    this.gauge = gauge;
    this.warp = warp;
    pause = gauge.spike().reach(warp::at, gauge.body());
    this.shape = shape;
    this.noise = noise;
  }

  /** Until it has values, it is a straight line. */
  private Intervals(Design design, Gauge gauge) {
    this(design, gauge, Warping.STRAIGHT.at(name -> 0, gauge, design.isScaled), design.noise, 1);
  }

  @Override
  public RowTerm of(Outcome given) {
    if (gauge.spike().isAt(given.low())) {
      double centre = warp.at(given.low());
      return Powered.of(
          new Between(centre - pause, centre + pause, shape, noise * given.noise(), 0),
          given.weight());
    }
    Outcome y = design.warping.widened(given, gauge);
    double width = y.high() - y.low();
    double shift = shiftAt(given.low());
    double low = warp.at(y.low()) + shift;
    // Z is a density in the target's units, but for an outcome that is open on one side.
    double factor = width == 0 ? warp.slope(y.low()) : y.side() == 0 ? 1 / width : 1;
    double high = width == 0 ? low : warp.at(y.high()) + shift;
    return Powered.of(
        new Between(low, high, shape, noise * y.noise(), Math.log(factor)), y.weight());
  }

  /** How far a spike moves a value, or what is just above it, on the field's scale. */
  private double shiftAt(double value) {
    return value < gauge.spike().value() ? -pause : pause;
  }

  /** The field with the spike's stretch taken out. */
  private double closed(double field) {
    if (pause == 0) {
      return field;
    }
    double centre = warp.at(gauge.spike().value());
    return field - Vectors.clamp(field - centre, -pause, pause);
  }

  @Override
  public Distribution outcome(double mean, double variance, double times) {
    return new Unwarped(mean, variance, times);
  }

  @Override
  public Outcome meant(Outcome written) {
    return design.warping == Warping.TIME ? gauge.asTime(written) : written;
  }

  @Override
  public boolean isScaled() {
    return design.isScaled;
  }

  public Warp warp() {
    return warp;
  }

  @Override
  public Gauge gauge() {
    return gauge;
  }

  @Override
  public Intervals with(Gauge other) {
    return new Intervals(design, other);
  }

  @Override
  public Intervals fittedTo(List<Outcome> outcomes) {
    Gauge found = design.warping.gauge(outcomes);
    return with(design.noise.isLogConcave() ? found : found.robust());
  }

  @Override
  public boolean admits(List<Outcome> outcomes) {
    return outcomes.stream().allMatch(y -> admits(y.low()));
  }

  /** Within the ends, and on the field's scale within one more range of the training values. */
  private boolean admits(double value) {
    if ((value >= gauge.least() || warp.isPositive()) && value <= gauge.most()) {
      return true;
    }
    double low = warp.at(gauge.least());
    double high = warp.at(gauge.most());
    boolean isNear = Math.abs(warp.at(value) - (low + high) / 2) <= 1.5 * (high - low);
    return !gauge.isConstant()
        && (warp.isStraight()
            ? isNear || !design.isScaled
            : isNear && value >= gauge.lowest() && value <= gauge.highest());
  }

  @Override
  public String name() {
    return design.name;
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    double all = design.isScaled ? 1 : gauge.deviation() * gauge.deviation();
    double usual = design.warping.noise() * all;
    Axis axis = Axis.Warp.POSITIVE.between(1e-6 * all, 2 * usual, 1e3 * all);
    // Under a wider prior, a rough kernel often takes all the noise of a small table for signal.
    Parameter ofNoise =
        Parameter.of(Parameter.NOISE, axis, 4)
            .under(Hyperprior.around(Math.log(usual), 2))
            .untunedAt(usual);
    Stream<Parameter> ofShape =
        Stream.concat(
            design.noise.parameters(scales).stream(), design.warping.parameters().stream());
    double rows = scales.directions() * scales.directions();
    return Stream.concat(
            Stream.of(ofNoise.curving(1 + 0.3 * rows)),
            ofShape.map(each -> each.curving(1 + 0.03 * rows)))
        .toList();
  }

  @Override
  public Intervals at(Values values) {
    double given = values.get(Parameter.NOISE);
    Require.that(given > 0, "{noise}", "above 0 for a number, such as 1e-6", given);
    Warp found = design.warping.at(values::get, gauge, design.isScaled);
    return new Intervals(design, gauge, found, design.noise.at(values), given);
  }

  /** An unscaled field must be able to reach a mean that is far from 0. */
  @Override
  public double unit() {
    return UNIT
        * (design.isScaled
            ? 1
            : Math.pow(Math.max(gauge.deviation(), Math.abs(gauge.mean()) / 30), 2));
  }

  @Override
  public ObservationModel onScaleOf(ObservationModel other) {
    return other.withNoise(noise).orElseThrow();
  }

  @Override
  public boolean hasNoiseField() {
    return design.hasNoiseField;
  }

  @Override
  public double noise() {
    return noise;
  }

  @Override
  public boolean isLogConcave() {
    return shape.isLogConcave();
  }

  @Override
  public boolean isStrict() {
    return false;
  }

  @Override
  public Intervals standIn(double other) {
    return new Intervals(design, gauge, warp, Noise.GAUSSIAN, other);
  }

  @Override
  public Optional<ObservationModel> withNoise(double other) {
    return Optional.of(new Intervals(design, gauge, warp, shape, other));
  }

  @Override
  public String remedy() {
    return "a smaller {variance} or more {noise}";
  }

  private Ladder ladder() {
    Ladder known = ladder;
    if (known == null) {
      known = new Ladder(shape);
      ladder = known;
    }
    return known;
  }

  /** The noisy field, taken back through the warp. */
  private final class Unwarped implements Distribution {
    private final double mean;
    private final double variance;
    private final double times;

    Unwarped(double mean, double variance, double times) {
      this.mean = mean;
      this.variance = variance;
      this.times = times;
    }

    private Residual residual() {
      return shape.added(variance, noise());
    }

    private double unwarped(double residual) {
      return warp.inverse(closed(mean + residual));
    }

    /** Of residuals that rise. */
    private double[] unwarped(double[] residuals) {
      return warp.inverses(Vectors.of(residuals.length, k -> closed(mean + residuals[k])));
    }

    /**
     * A quantile of the label as it is written. Rounding adds an error that is even over one step,
     * and the two distances from the middle add as deviations do.
     */
    private double written(double level, double residual, double value, double middle) {
      double rounding = design.warping == Warping.TIME ? 0 : gauge.step() * (level - 0.5);
      if (rounding == 0) {
        return label(mean + residual, value);
      }
      double steps = (value - middle) / rounding;
      double wider = middle + rounding * Math.sqrt(1 + steps * steps);
      double spike = gauge.spike().value();
      boolean passesSpike = pause > 0 && (value < spike) != (wider < spike);
      return label(mean + residual, passesSpike ? spike : wider);
    }

    /** At the spike or within the ends, for a field that the warp takes back to this value. */
    private double label(double field, double value) {
      if (pause > 0 && Math.abs(field - warp.at(gauge.spike().value())) <= pause) {
        return gauge.spike().value();
      }
      return warp.isStraight() ? value : Vectors.clamp(value, gauge.lowest(), gauge.highest());
    }

    /** Over the mid-quantiles, whose deviation is made up for the tails that they miss. */
    @Override
    public Moments moments() {
      double middle = unwarped(0);
      double median = label(mean, middle);
      if (warp.isStraight()) {
        return new Moments(median, residual().width() / warp.slope(median));
      }
      double[] rungs = ladder().rungs(variance, noise());
      double[] values = unwarped(rungs);
      double spread = gauge.spread();
      double[] exact =
          Vectors.of(rungs.length, k -> (label(mean + rungs[k], values[k]) - median) / spread);
      double[] rounded =
          Vectors.of(
              rungs.length,
              k -> (written(Ladder.rung(k), rungs[k], values[k], middle) - median) / spread);
      return new Moments(
          gauge.restrained(median + spread * Vectors.mean(exact), median),
          spread
              * residual().width()
              * Math.sqrt(Vectors.variance(rounded) / Vectors.variance(rungs)));
    }

    @Override
    public double quantile(double level) {
      double residual = residual().quantile(level);
      return written(level, residual, unwarped(residual), unwarped(0));
    }

    @Override
    public double[] twentieths() {
      double[] residuals = ladder().twentieths(variance, noise());
      double[] values = unwarped(residuals);
      double middle = values[values.length / 2];
      return Vectors.of(
          values.length, k -> written(Ladder.twentieth(k), residuals[k], values[k], middle));
    }

    @Override
    public double above(double value) {
      if (!warp.isStraight() && (value < gauge.lowest() || value >= gauge.highest())) {
        return value < gauge.lowest() ? 1 : 0;
      }
      double edge = gauge.spike().isAt(value) ? value : design.warping.edgeAbove(value, gauge);
      return Math.exp(residual().below(mean - warp.at(edge) - shiftAt(value)).value());
    }

    @Override
    public double atLeast(double value) {
      return above(Math.nextDown(value - gauge.step() / 2));
    }

    @Override
    public double logProbability(Outcome y) {
      return of(y.weighing(1).noisier(times)).logZ(mean, variance);
    }

    @Override
    public double noise() {
      return times * noise;
    }
  }
}
