package io.cavity.theory;

import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A mean over independent runs. */
public record Estimate(double mean, double standardError) {
  /** Of two values or more. */
  public static Estimate of(double[] values) {
    int n = values.length;
    double mean = Vectors.mean(values);
    double squares = Vectors.sum(n, i -> (values[i] - mean) * (values[i] - mean));
    return new Estimate(mean, Math.sqrt(squares / (n - 1) / n));
  }

  /** Of one figure of each run. */
  public static <T> Estimate of(List<T> runs, ToDoubleFunction<T> figure) {
    return of(runs.stream().mapToDouble(figure).toArray());
  }
}
