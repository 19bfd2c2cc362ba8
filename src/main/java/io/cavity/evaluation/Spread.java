package io.cavity.evaluation;

import io.cavity.numerics.Vectors;
import java.util.Arrays;

/**
 * How some values lie. The deviation divides by one less than their count, and is 0 for one value.
 */
public record Spread(double mean, double deviation, double least, double most) {
  public static Spread of(double[] values) {
    double mean = Vectors.mean(values);
    double squares = Vectors.sum(values.length, i -> Math.pow(values[i] - mean, 2));
    return new Spread(
        mean,
        Math.sqrt(squares / Math.max(1, values.length - 1)),
        Arrays.stream(values).min().orElseThrow(),
        Arrays.stream(values).max().orElseThrow());
  }
}
