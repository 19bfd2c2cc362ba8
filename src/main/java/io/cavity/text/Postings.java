package io.cavity.text;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * For each token, the rows that have it. So the cosines of one row with all of these cost only the
 * tokens that they share.
 */
public final class Postings {
  /** A token that one row in so many has is kept with its zeros, which is quicker to add. */
  private static final int COMMON = 8;

  private final int count;
  private final long[] ids;

  /** For each token, its rows; or none, if it has a weight for every row. */
  private final int[][] rows;

  private final double[][] weights;

  /** Of rows that a {@link Lexicon} has weighed. */
  public Postings(int count, IntFunction<double[]> weighed) {
    this.count = count;
    long[] all =
        IntStream.range(0, count)
            .mapToObj(weighed)
            .flatMapToLong(
                row -> IntStream.range(0, row.length / 2).mapToLong(k -> (long) row[2 * k]))
            .sorted()
            .toArray();
    int[] starts =
        IntStream.rangeClosed(0, all.length)
            .filter(k -> k == 0 || k == all.length || all[k] != all[k - 1])
            .toArray();
    ids = Arrays.stream(starts, 0, starts.length - 1).mapToLong(k -> all[k]).toArray();
    rows = new int[ids.length][];
    weights = new double[ids.length][];
    for (int t = 0; t < ids.length; t++) {
      int size = starts[t + 1] - starts[t];
      boolean isCommon = (long) COMMON * size >= count;
      rows[t] = new int[isCommon ? 0 : size];
      weights[t] = new double[isCommon ? count : size];
    }
    int[] filled = new int[ids.length];
    for (int i = 0; i < count; i++) {
      double[] row = weighed.apply(i);
      for (int k = 0; k < row.length; k += 2) {
        int t = Arrays.binarySearch(ids, (long) row[k]);
        if (rows[t].length > 0) {
          rows[t][filled[t]] = i;
        }
        weights[t][rows[t].length > 0 ? filled[t]++ : i] = row[k + 1];
      }
    }
  }

  /** Writes, for each bag, a weighed row's cosine with each of these rows from one on. */
  public void cosines(double[] row, int from, double[][] into) {
    for (double[] ofBag : into) {
      Arrays.fill(ofBag, from, count, 0);
    }
    for (int k = 0; k < row.length; k += 2) {
      int t = Arrays.binarySearch(ids, (long) row[k]);
      if (t >= 0) {
        add(t, row[k + 1], from, into[Tokens.bag(ids[t])]);
      }
    }
  }

  private void add(int token, double weight, int from, double[] sums) {
    int[] having = rows[token];
    if (having.length == 0) {
      Vectors.add(sums, weight, weights[token], from, count);
    }
    for (int k = having.length - 1; k >= 0 && having[k] >= from; k--) {
      sums[having[k]] += weight * weights[token][k];
    }
  }
}
