package io.cavity.text;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/**
 * How an encoded row holds its texts. After its columns' numbers come its tokens, in rising order.
 * Each is a whole number made of a bag, a hash and a count. Text t has the bag 2t for its words,
 * and 2t + 1 for its runs of characters.
 */
public final class Tokens {
  /** So many texts leave each token exact in a double. */
  public static final int MOST_TEXTS = 256;

  public static final int BAGS_OF_A_TEXT = 2;

  private static final int COUNT_BITS = 8;
  private static final int MOST_COUNT = (1 << COUNT_BITS) - 1;

  private Tokens() {}

  /** Those of a {@link Tokenizer#normal} cell of the text that has this number. */
  public static double[] of(String cell, int text) {
    DoubleStream.Builder tokens = DoubleStream.builder();
    count(Tokenizer.words(cell), BAGS_OF_A_TEXT * text, tokens);
    count(Tokenizer.runs(cell), BAGS_OF_A_TEXT * text + 1, tokens);
    return tokens.build().toArray();
  }

  private static void count(int[] hashes, int bag, DoubleStream.Builder tokens) {
    long[] ids =
        Arrays.stream(hashes)
            .mapToLong(hash -> ((long) bag << Integer.SIZE) + Integer.toUnsignedLong(hash))
            .sorted()
            .toArray();
    for (int from = 0, to = 1; from < ids.length; to++) {
      if (to == ids.length || ids[to] != ids[from]) {
        tokens.add((double) ((ids[from] << COUNT_BITS) + Math.min(MOST_COUNT, to - from)));
        from = to;
      }
    }
  }

  /** A token's bag and hash. */
  public static long id(double token) {
    return (long) token >> COUNT_BITS;
  }

  static int count(double token) {
    return (int) ((long) token & MOST_COUNT);
  }

  static int bag(long id) {
    return (int) (id >> Integer.SIZE);
  }

  /** One text's tokens, in a row whose columns have so many numbers. */
  public static double[] in(double[] row, int width, int text) {
    return Arrays.copyOfRange(
        row,
        start(row, width, BAGS_OF_A_TEXT * text),
        start(row, width, BAGS_OF_A_TEXT * (text + 1)));
  }

  /** The ids of its words alone. */
  public static long[] words(double[] row, int width, int text) {
    int bag = BAGS_OF_A_TEXT * text;
    return Arrays.stream(row, start(row, width, bag), start(row, width, bag + 1))
        .mapToLong(Tokens::id)
        .toArray();
  }

  /** A copy of the row with other tokens for that text. */
  public static double[] replacing(double[] row, int width, int text, double[] tokens) {
    return Vectors.join(
        Arrays.copyOf(row, start(row, width, BAGS_OF_A_TEXT * text)),
        tokens,
        Arrays.copyOfRange(row, start(row, width, BAGS_OF_A_TEXT * (text + 1)), row.length));
  }

  /** A copy of the row in which that text has no tokens, and the later ones move up. */
  public static double[] without(double[] row, int width, int text) {
    double[] rest = replacing(row, width, text, new double[0]);
    for (int k = start(rest, width, BAGS_OF_A_TEXT * text); k < rest.length; k++) {
      rest[k] -= (double) ((long) BAGS_OF_A_TEXT << (Integer.SIZE + COUNT_BITS));
    }
    return rest;
  }

  /** Of the tokens from this place on. It is 0 if there are none. */
  public static long hash(double[] row, int from) {
    return Arrays.stream(row, from, row.length)
        .mapToLong(token -> new SplittableRandom((long) token).nextLong())
        .sum();
  }

  /** No token has the count 0, so the search ends between two. */
  private static int start(double[] row, int width, int bag) {
    return -1
        - Arrays.binarySearch(
            row, width, row.length, (double) ((long) bag << (Integer.SIZE + COUNT_BITS)));
  }

  /** Whether a row has its columns' numbers, and then only tokens of so many texts. */
  public static boolean fit(double[] row, int width, int texts) {
    for (int k = width; k < row.length; k++) {
      boolean rises = id(row[k]) > (k == width ? -1 : id(row[k - 1]));
      if (!rises || count(row[k]) == 0 || bag(id(row[k])) >= BAGS_OF_A_TEXT * texts) {
        return false;
      }
    }
    return row.length >= width;
  }
}
