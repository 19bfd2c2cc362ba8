package io.cavity.text;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * How common each token is in the training rows. One that only a single row has is as rare as one
 * that none has, so a new row is weighed as a training row is, and online learning can take in new
 * words.
 *
 * @param rows how many rows were counted
 * @param ids of the tokens that two rows or more have, in rising order
 * @param counts how many rows have each
 */
public record Lexicon(int rows, long[] ids, int[] counts) {
  public static final Lexicon EMPTY = new Lexicon(0, new long[0], new int[0]);

  /** Of a larger table, so many rows are counted, at even steps. */
  private static final int MOST_ROWS = 20_000;

  /** From encoded rows whose columns have so many numbers. */
  public static Lexicon of(double[][] encoded, int width) {
    int rows = Math.min(encoded.length, MOST_ROWS);
    long[] all =
        IntStream.range(0, rows)
            .mapToObj(i -> encoded[(int) ((long) i * encoded.length / rows)])
            .flatMapToLong(row -> Arrays.stream(row, width, row.length).mapToLong(Tokens::id))
            .sorted()
            .toArray();
    LongStream.Builder ids = LongStream.builder();
    IntStream.Builder counts = IntStream.builder();
    for (int from = 0, to = 1; from < all.length; to++) {
      if (to == all.length || all[to] != all[from]) {
        if (to - from > 1) {
          ids.add(all[from]);
          counts.add(to - from);
        }
        from = to;
      }
    }
    return new Lexicon(rows, ids.build().toArray(), counts.build().toArray());
  }

  /**
   * A row's tokens as pairs of an id and a weight, (1 + ln count) × idf. Each bag has the length 1.
   */
  public double[] weigh(double[] row, int width) {
    double[] pairs = new double[2 * (row.length - width)];
    double squares = 0;
    double rare = idf(1);
    for (int k = width, at = 0, first = 0; k < row.length; k++, at += 2) {
      long id = Tokens.id(row[k]);
      int place = Arrays.binarySearch(ids, id);
      int count = Tokens.count(row[k]);
      double idf = place < 0 ? rare : idf(counts[place]);
      pairs[at] = (double) id;
      pairs[at + 1] = count == 1 ? idf : idf * (1 + Math.log(count));
      squares += pairs[at + 1] * pairs[at + 1];
      if (k + 1 == row.length || Tokens.bag(Tokens.id(row[k + 1])) != Tokens.bag(id)) {
        for (double length = Math.sqrt(squares); first <= at; first += 2) {
          pairs[first + 1] /= length;
        }
        squares = 0;
      }
    }
    return pairs;
  }

  private double idf(int having) {
    return 1 + Math.log((1.0 + Math.max(1, rows)) / (1 + having));
  }

  /** For each of so many bags, the cosine between two rows that have been {@link #weigh}ed. */
  public static double[] cosines(double[] u, double[] v, int bags) {
    double[] cosines = new double[bags];
    for (int i = 0, j = 0; i < u.length && j < v.length; ) {
      if (u[i] < v[j]) {
        i += 2;
      } else if (u[i] > v[j]) {
        j += 2;
      } else {
        cosines[Tokens.bag((long) u[i])] += u[i + 1] * v[j + 1];
        i += 2;
        j += 2;
      }
    }
    return cosines;
  }
}
