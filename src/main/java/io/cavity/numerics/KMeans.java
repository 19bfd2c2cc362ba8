package io.cavity.numerics;

import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A few rounds of k-means from a k-means++ start. Unlike Commons Math's, it weighs coordinates, and
 * returns fewer centres when there are fewer distinct points.
 */
public final class KMeans {
  private static final int ROUNDS = 6;

  private KMeans() {}

  /**
   * At most this many centres. Distances are taken after each coordinate is multiplied by its
   * weight.
   */
  public static double[][] centres(
      double[][] points, double[] weights, int count, SplittableRandom random) {
    double[][] scaled =
        Vectors.rows(
            points.length, i -> Vectors.of(weights.length, c -> weights[c] * points[i][c]));
    int[] owners = new int[points.length];
    int found = seed(scaled, count, owners, random);
    for (int round = 0; round < ROUNDS; round++) {
      double[][] centres = means(scaled, owners, found);
      double[] halves = Vectors.of(centres.length, k -> Vectors.dot(centres[k], centres[k]) / 2);
      for (int i = 0; i < scaled.length; i++) {
        double least = Double.POSITIVE_INFINITY;
        for (int k = 0; k < centres.length; k++) {
          double distance = halves[k] - Vectors.dot(centres[k], scaled[i], 0, weights.length);
          if (distance < least) {
            least = distance;
            owners[i] = k;
          }
        }
      }
    }
    return means(points, owners, found);
  }

  /** Each seed is a point drawn by its squared distance from the nearest so far. */
  private static int seed(double[][] points, int count, int[] owners, SplittableRandom random) {
    double[] distances = Vectors.of(points.length, i -> Double.POSITIVE_INFINITY);
    int next = random.nextInt(points.length);
    for (int k = 0; ; k++) {
      double total = 0;
      for (int i = 0; i < points.length; i++) {
        double distance = Vectors.squaredDistance(points[i], points[next]);
        owners[i] = distance < distances[i] ? k : owners[i];
        distances[i] = Math.min(distances[i], distance);
        total += distances[i];
      }
      if (k + 1 == count || !(total > 0 && Double.isFinite(total))) {
        return k + 1;
      }
      double left = random.nextDouble(total);
      for (next = 0; next < points.length - 1 && left >= distances[next]; next++) {
        left -= distances[next];
      }
    }
  }

  /** Of the clusters that have a point. */
  private static double[][] means(double[][] points, int[] owners, int count) {
    double[][] sums = new double[count][points[0].length];
    int[] sizes = new int[count];
    for (int i = 0; i < points.length; i++) {
      Vectors.add(sums[owners[i]], 1, points[i], 0, points[i].length);
      sizes[owners[i]]++;
    }
    return IntStream.range(0, count)
        .filter(k -> sizes[k] > 0)
        .mapToObj(k -> Vectors.times(1.0 / sizes[k], sums[k]))
        .toArray(double[][]::new);
  }
}
