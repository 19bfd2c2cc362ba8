package io.cavity.likelihood.quantity;

import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.noise.Count;
import io.cavity.likelihood.noise.Powered;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.Arrays;
import java.util.List;

/** Counts that are Poisson, with the field for the logarithm of their rate. */
public final class Poisson implements Quantity {
  private static final long serialVersionUID = 1;

  /** The variances of a kernel start at twice this share of the field's. */
  private static final double UNIT = 0.25;

  private final Gauge gauge;
  private final boolean isScaled;

  /** The logarithm of a typical rate. */
  private final double level;

  Poisson(Gauge gauge, boolean isScaled) {
    this.gauge = gauge;
    this.isScaled = isScaled;
    double typical = Vectors.mean(Arrays.stream(gauge.body()).map(Poisson::logOf).toArray());
    level = Math.min(typical, Math.log(gauge.mean() + 0.5 / Math.max(1, gauge.weight())));
  }

  private static double logOf(double count) {
    return Math.log(Math.max(0, count) + 0.5);
  }

  public static boolean isCount(double value) {
    return value >= 0 && value == Math.rint(value);
  }

  /** What is added to the field. */
  private double offset() {
    return isScaled ? level : 0;
  }

  @Override
  public RowTerm of(Outcome y) {
    return Powered.of(Count.of(y.low(), offset()), y.weight());
  }

  /** A count has no noise but its own. */
  @Override
  public Distribution outcome(double mean, double variance, double times) {
    return new Counts(mean + offset(), variance, gauge);
  }

  @Override
  public Gauge gauge() {
    return gauge;
  }

  @Override
  public boolean isScaled() {
    return isScaled;
  }

  @Override
  public Poisson with(Gauge other) {
    return new Poisson(other, isScaled);
  }

  @Override
  public Poisson fittedTo(List<Outcome> outcomes) {
    return with(Gauge.of(outcomes).plain().weighing(new Sample(outcomes).weight()));
  }

  @Override
  public boolean admits(List<Outcome> outcomes) {
    return !gauge.isConstant()
        || outcomes.stream().allMatch(y -> y.low() >= gauge.least() && y.low() <= gauge.most());
  }

  /** Where counts are rare, rates can differ far more than the counts show. */
  @Override
  public double unit() {
    double deviation = Math.max(gauge.deviationOf(Poisson::logOf), Math.sqrt(noise()));
    return UNIT * Math.pow(Math.max(deviation, Math.abs(level - offset()) / 30), 2);
  }

  @Override
  public double noise() {
    return 1 / (1 + Math.exp(level));
  }

  @Override
  public String name() {
    return "poisson";
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    return List.of();
  }

  @Override
  public Poisson at(Values values) {
    return this;
  }

  @Override
  public boolean isLogConcave() {
    return true;
  }

  @Override
  public boolean isStrict() {
    return false;
  }

  /** Its terms are no walls, so a start needs no wider ones. */
  @Override
  public Poisson standIn(double noise) {
    return this;
  }
}
