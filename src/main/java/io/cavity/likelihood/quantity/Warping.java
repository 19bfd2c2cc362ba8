package io.cavity.likelihood.quantity;

import io.cavity.likelihood.Outcome;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Axis;
import io.cavity.parameter.Parameter;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A family of warps, among which tuning chooses. */
public enum Warping {
  /** The values as they are, or standardised. They are never rounded, and have no ends. */
  STRAIGHT {
    @Override
    List<Parameter> parameters() {
      return List.of();
    }

    @Override
    Gauge gauge(List<Outcome> outcomes) {
      return Gauge.of(outcomes).plain();
    }

    @Override
    Warp at(ToDoubleFunction<String> values, Gauge gauge, boolean isScaled) {
      return isScaled ? Warp.straight(gauge.mean(), gauge.deviation()) : Warp.straight(0, 1);
    }
  },

  /**
   * A line, plus a logarithm for a long upper tail, a squeeze for two long tails, and a squeeze
   * about the greatest value for a long lower one.
   */
  NUMBER {
    @Override
    List<Parameter> parameters() {
      return List.of(
          weight("warp_log", -1),
          Parameter.of("warp_offset", Axis.Warp.POSITIVE.between(0.5, 2, 1e4), 1.5),
          weight("warp_tails", -1),
          weight("warp_top", -2));
    }

    @Override
    Warp at(ToDoubleFunction<String> values, Gauge gauge, boolean isScaled) {
      double offset = values.applyAsDouble("warp_offset") * Math.max(gauge.gap(), gauge.step());
      List<Bend> bends =
          List.of(
              new Bend.Line(gauge.median(), gauge.spread()),
              new Bend.Logarithm(gauge.least(), offset),
              new Bend.Squeeze(gauge.median(), gauge.spread()),
              new Bend.Squeeze(gauge.most(), gauge.spread() / 4));
      double[] weights =
          Stream.of("warp_log", "warp_tails", "warp_top").mapToDouble(values).toArray();
      return Warp.mixing(bends, Vectors.join(new double[] {1}, weights), gauge, isScaled);
    }
  },

  /**
   * A logarithm with an offset, plus the same with both tails squeezed, a line, and a squeeze about
   * the last time. It is always scaled.
   */
  TIME {
    @Override
    List<Parameter> parameters() {
      return List.of(
          Parameter.of("warp_offset", Axis.Warp.POSITIVE.between(1e-6, 0.02, 100), 2.5)
              .untunedAt(0),
          weight("warp_tails", -3),
          weight("warp_line", -2),
          weight("warp_top", -4));
    }

    @Override
    Gauge gauge(List<Outcome> outcomes) {
      return Gauge.ofTimes(outcomes);
    }

    @Override
    Warp at(ToDoubleFunction<String> values, Gauge gauge, boolean isScaled) {
      double offset = values.applyAsDouble("warp_offset") * gauge.median();
      Bend log = new Bend.Logarithm(gauge.least(), gauge.least() + offset);
      List<Bend> bends =
          List.of(
              log,
              new Bend.Chain(log, new Bend.Squeeze(log.at(gauge.median()), 1)),
              new Bend.Line(gauge.median(), gauge.spread()),
              new Bend.Squeeze(gauge.most(), gauge.spread() / 4));
      double[] weights =
          Stream.of("warp_tails", "warp_line", "warp_top").mapToDouble(values).toArray();
      return Warp.ofTimes(bends, Vectors.join(new double[] {1}, weights), gauge);
    }

    @Override
    Outcome widened(Outcome y, Gauge gauge) {
      return gauge.asTime(y);
    }

    @Override
    double edgeAbove(double value, Gauge gauge) {
      return value;
    }

    @Override
    double noise() {
      return 0.5;
    }
  };

  abstract List<Parameter> parameters();

  abstract Warp at(ToDoubleFunction<String> values, Gauge gauge, boolean isScaled);

  Gauge gauge(List<Outcome> outcomes) {
    return Gauge.ofTame(outcomes);
  }

  /** All that an outcome could have been before it was written down. */
  Outcome widened(Outcome y, Gauge gauge) {
    return gauge.widened(y);
  }

  /** What an outcome must pass, to be written down as above this. */
  double edgeAbove(double value, Gauge gauge) {
    return gauge.edgeAbove(value);
  }

  /** The share of the variance that is expected to be noise. */
  double noise() {
    return 0.1;
  }

  /** That of a bend beside the first one's, with the centre of its logarithm's prior. */
  private static Parameter weight(String name, double centre) {
    return Parameter.of(name, Axis.Warp.POSITIVE.between(1e-6, Math.exp(centre), 1e6), 3)
        .untunedAt(0);
  }
}
