package io.cavity.kernel;

import io.cavity.kernel.matrix.Points;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.text.Lexicon;
import io.cavity.text.Postings;
import io.cavity.text.Tokens;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The cosines between the texts of a fit's rows, which no tuned value changes. It knows a row by
 * its very array. Once it is closed it knows none, so that a model does not hold them.
 */
public final class Cosines implements AutoCloseable {
  /** With more than so many, none are kept. */
  private static final double MOST_KEPT = 3e7;

  /**
   * @param byBag for each row and bag, the cosines with all rows
   */
  private record Known(
      IdentityHashMap<double[], double[]> points,
      IdentityHashMap<double[], Integer> places,
      double[][][] byBag) {
    static final Known NONE =
        new Known(new IdentityHashMap<>(), new IdentityHashMap<>(), new double[0][][]);
  }

  private volatile Known known = Known.NONE;

  /** It knows none. */
  Cosines() {}

  Cosines(Lexicon lexicon, double[][] rows, Columns columns) {
    int n = rows.length;
    int bags = Tokens.BAGS_OF_A_TEXT * columns.texts().size();
    if ((double) n * n * bags > MOST_KEPT) {
      return;
    }
    Known found =
        new Known(new IdentityHashMap<>(), new IdentityHashMap<>(), new double[n][bags][n]);
    double[][] weighed =
        Vectors.rows(
            n,
            i -> found.points.computeIfAbsent(rows[i], row -> lexicon.weigh(row, columns.width())));
    Postings postings = new Postings(n, i -> weighed[i]);
    for (int j = 0; j < n; j++) {
      found.places.put(weighed[j], j);
      postings.cosines(weighed[j], j, found.byBag[j]);
      for (int bag = 0; bag < bags; bag++) {
        for (int i = 0; i < j; i++) {
          found.byBag[j][bag][i] = found.byBag[i][bag][j];
        }
      }
    }
    known = found;
  }

  boolean knows(double[][] rows) {
    return Stream.of(rows).allMatch(known.points::containsKey);
  }

  Optional<double[]> pointOf(double[] row) {
    return Optional.ofNullable(known.points.get(row));
  }

  /** Writes, for each bag, a point's cosine with each of some rows from one on. */
  interface Source {
    void write(double[] point, int from, double[][] into);
  }

  /** It works out whatever is not known. */
  Source against(Points rows) {
    Known now = known;
    int[] places =
        IntStream.range(0, rows.count())
            .map(i -> now.places.getOrDefault(rows.get(i), -1))
            .takeWhile(place -> place >= 0)
            .toArray();
    return (point, from, into) -> {
      Integer place = places.length < rows.count() ? null : now.places.get(point);
      if (place == null) {
        rows.postings().cosines(point, from, into);
      } else {
        for (int bag = 0; bag < into.length; bag++) {
          gather(now.byBag[place][bag], places, from, into[bag]);
        }
      }
    };
  }

  private static void gather(double[] all, int[] places, int from, double[] into) {
    for (int i = from; i < places.length; i++) {
      into[i] = all[places[i]];
    }
  }

  @Override
  public void close() {
    known = Known.NONE;
  }
}
