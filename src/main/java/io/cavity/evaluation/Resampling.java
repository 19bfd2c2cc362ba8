package io.cavity.evaluation;

import io.cavity.inference.Observations;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/** Repeats rows in proportion to their weights, for learners that take no weights. */
final class Resampling {
  private Resampling() {}

  static boolean isEven(Observations data) {
    return Arrays.stream(data.weights()).distinct().limit(2).count() < 2;
  }

  /**
   * About so many times the rows, or the same rows if their weights are even. Each row is within
   * one copy of its share, and no class is lost.
   */
  static Observations copies(Observations data, int times) {
    if (isEven(data)) {
      return data;
    }
    double step = Vectors.mean(data.weights()) / times;
    IntStream.Builder chosen = IntStream.builder();
    double[] classes = data.weightByStratum();
    double[] owed = Vectors.of(classes.length, k -> 0.5);
    for (int i = 0; i < data.count(); i++) {
      int k = data.stratum(i);
      for (owed[k] += data.weights()[i] / Math.min(step, classes[k]); owed[k] >= 1; owed[k]--) {
        chosen.add(i);
      }
    }
    return data.select(chosen.build().toArray());
  }

  /** How often each row comes up in as many draws as there are rows. */
  static int[] bootstrap(double[] weights, Random random) {
    double[] ends = weights.clone();
    for (int i = 1; i < ends.length; i++) {
      ends[i] += ends[i - 1];
    }
    int[] counts = new int[ends.length];
    for (int draw = 0; draw < ends.length; draw++) {
      int found = Arrays.binarySearch(ends, random.nextDouble() * ends[ends.length - 1]);
      counts[found < 0 ? -found - 1 : found]++;
    }
    return counts;
  }
}
