package io.cavity.query;

import io.cavity.inference.Posterior;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Picks rows in order of merit, passing over near copies of earlier picks until no others are left.
 * Conditioning the variance on the picks would not do: an uncertain row stays uncertain.
 *
 * @param inputs of a row of the pool
 * @param variance of a row's field, averaged over the fields
 */
record Batch(Posterior posterior, IntFunction<double[]> inputs, IntToDoubleFunction variance) {
  /** A row is a near copy of another if their posterior correlation is above this. */
  private static final double NEAR = 0.9;

  private static final int CHUNK = 256;

  List<Integer> pick(List<Integer> ranked, int count) {
    List<Integer> picks = new ArrayList<>(ranked.subList(0, Math.min(1, ranked.size())));
    List<Integer> passed = new ArrayList<>();
    for (int from = 1; from < ranked.size() && picks.size() < count; from += CHUNK) {
      List<Integer> chunk = ranked.subList(from, Math.min(ranked.size(), from + CHUNK));
      List<Integer> rivals = Stream.concat(picks.stream(), chunk.stream()).toList();
      double[][] covariances = posterior.covariances(inputsOf(chunk), inputsOf(rivals));
      List<Integer> taken = new ArrayList<>(IntStream.range(0, picks.size()).boxed().toList());
      for (int i = 0; i < chunk.size() && picks.size() < count; i++) {
        int row = chunk.get(i);
        double[] with = covariances[i];
        if (taken.stream().anyMatch(j -> isNear(row, rivals.get(j), with[j]))) {
          passed.add(row);
        } else {
          picks.add(row);
          taken.add(rivals.size() - chunk.size() + i);
        }
      }
    }
    return Stream.concat(picks.stream(), passed.stream()).limit(count).toList();
  }

  private double[][] inputsOf(List<Integer> rows) {
    return rows.stream().map(inputs::apply).toArray(double[][]::new);
  }

  private boolean isNear(int row, int other, double covariance) {
    return covariance
        >= NEAR * Math.sqrt(variance.applyAsDouble(row) * variance.applyAsDouble(other));
  }
}
