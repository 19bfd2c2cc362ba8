package io.cavity.kernel;

import io.cavity.kernel.matrix.Panel;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.text.Lexicon;
import io.cavity.text.Postings;
import io.cavity.text.Tokens;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.stream.IntStream;

/** The cosines between the texts of some rows, which no tuned value changes. */
public final class Cosines {
  /** More than so many are worked out afresh each time, and not kept. */
  private static final double MOST_KEPT = 2e7;

  private final IdentityHashMap<double[], double[]> points = new IdentityHashMap<>();
  private final double[][] weighed;

  /** For each row and bag, the cosines with the rows from that one on; or none. */
  private final double[][][] kept;

  Cosines(Lexicon lexicon, double[][] rows, Columns columns) {
    int n = rows.length;
    weighed =
        Vectors.rows(
            n, i -> points.computeIfAbsent(rows[i], row -> lexicon.weigh(row, columns.width())));
    Postings postings = new Postings(n, i -> weighed[i]);
    double[][] column = new double[Tokens.BAGS_OF_A_TEXT * columns.texts().size()][n];
    kept = new double[0.5 * n * n * column.length > MOST_KEPT ? 0 : n][][];
    for (int j = 0; j < kept.length; j++) {
      int from = j;
      postings.cosines(weighed[j], from, column);
      kept[j] = Vectors.rows(column.length, bag -> Arrays.copyOfRange(column[bag], from, n));
    }
  }

  Optional<double[]> pointOf(double[] row) {
    return Optional.ofNullable(points.get(row));
  }

  /** Whether a panel is of the lower triangle among the first of these rows. */
  @SuppressWarnings("ReferenceEquality") // equal rows would do too, but cost more to recognise
  boolean beginWith(Panel.Span span) {
    return span.rows() == span.columns()
        && span.top() == span.from()
        && span.rows().count() <= kept.length
        && IntStream.range(0, span.rows().count()).allMatch(i -> span.rows().get(i) == weighed[i]);
  }

  /** Writes, for each bag, a row's cosines with itself and the later rows. */
  void copy(int row, double[][] into) {
    for (int bag = 0; bag < into.length; bag++) {
      System.arraycopy(kept[row][bag], 0, into[bag], row, into[bag].length - row);
    }
  }
}
