package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.Place;
import io.cavity.table.cell.Limits;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.FittedFeature;
import io.cavity.table.encoding.NewClasses;
import io.cavity.table.encoding.RoleCells;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Applies an {@link Encoding} to tables, or to the blocks of one, and gathers the warnings of them
 * all. Columns match by name, or by position in a table without names. Not thread-safe.
 */
public final class Encoder implements Noticed {
  private final Encoding encoding;
  private final CellTallies tallies;
  private final Set<String> countedFromOne;

  Encoder(Encoding encoding, CellTallies tallies, Set<String> countedFromOne) {
    this.encoding = encoding;
    this.tallies = tallies;
    this.countedFromOne = countedFromOne;
  }

  /** An encoder for the grown encoding, which shares this one's warnings. */
  public Encoder continuedUnder(Encoding grown) {
    return new Encoder(grown, tallies, countedFromOne);
  }

  /**
   * One array of {@link Encoding#width} finite numbers for each row.
   *
   * @throws InputException if an input column is absent, or a cell does not fit its column
   */
  public double[][] inputs(Table table) {
    if (table.columns().isEmpty() && table.rowCount() == 0) {
      return new double[0][];
    }
    ColumnMatching matching = matching(table);
    try {
      double[][] rows = new double[table.rowCount()][encoding.width()];
      int offset = 0;
      for (FittedFeature feature : encoding.features) {
        feature.encode(matching.get(feature.column()), rows, offset, tallies);
        offset += feature.width();
      }
      return rows;
    } catch (OutOfMemoryError e) {
      throw Limits.outOfMemory(table.place());
    }
  }

  /**
   * Each row's position in {@link Encoding#classes}, or -1 for a row with no label or of weight 0.
   *
   * @throws InputException if the label column is absent, or holds an unknown class
   */
  public int[] labels(Table table) {
    double[] weights = encoding.weights(table, matching(table));
    int[] found =
        encoding.classes.indices(matching(table.rowsOfWeight(weights)).get(encoding.labelColumn()));
    int[] labels = new int[weights.length];
    for (int row = 0, next = 0; row < labels.length; row++) {
      labels[row] = weights[row] > 0 ? found[next++] : -1;
    }
    return labels;
  }

  /**
   * Each row's weight: 1, unless the training table had a column of weights or the file gives its
   * own.
   *
   * @throws InputException if a row with a label has a weight that is missing or negative
   */
  public double[] weights(Table table) {
    ColumnMatching matching = matching(table);
    encoding
        .columnFor(LeftOut.Cause.WEIGHT)
        .filter(name -> !matching.has(name) && !table.namesWeights())
        .ifPresent(
            name ->
                tallies.remark(
                    Notice.of(
                        Code.NO_WEIGHTS,
                        "%s has no column %s, which gave the training rows their weights. Each of its rows counts once.",
                        table.place(),
                        Place.quote(name))));
    double[] weights = encoding.weights(table, matching);
    tallies.weightless(weights, table::placeOf);
    return weights;
  }

  /**
   * Internal: a text that the rows of a group share, for each row; empty if the encoding has no
   * groups.
   */
  public List<String> groups(Table table) {
    return encoding
        .columnFor(LeftOut.Cause.GROUP)
        .map(name -> RoleCells.groups(matching(table).get(name), encoding.spelling()))
        .orElse(List.of());
  }

  /** Internal: a number that rises with time, for each row; empty if the encoding has no times. */
  public double[] times(Table table) {
    return encoding
        .columnFor(LeftOut.Cause.TIME)
        .map(name -> RoleCells.times(matching(table).get(name)))
        .orElse(new double[0]);
  }

  /** Internal: the cell of a training column in each row, as it was written. */
  public List<String> cells(Table table, String column) {
    return matching(table).get(column).texts().toList();
  }

  /** Internal: the rows that have no label, but for those of weight 0. */
  public int[] unlabelledRows(Table table) {
    int[] labels = labels(table);
    double[] weights = encoding.weights(table, matching(table));
    return IntStream.range(0, labels.length)
        .filter(row -> labels[row] < 0 && weights[row] > 0)
        .toArray();
  }

  /** Internal: whether a row has no cell at all, as a line of commas has none. */
  public static boolean isBlank(Table table, int row) {
    return table.columns().stream().allMatch(column -> column.isBlank(row));
  }

  /** Whether the table has the label column, filled or not. */
  public boolean hasLabels(Table table) {
    return matching(table).has(encoding.labelColumn());
  }

  /** For each row, whether it has a label, of a known class or not. */
  public boolean[] labelled(Table table) {
    ColumnMatching matching = matching(table);
    return matching.has(encoding.labelColumn())
        ? new NewClasses(encoding.classes).read(matching.get(encoding.labelColumn()))
        : new boolean[table.rowCount()];
  }

  /** One warning for each kind of trouble met so far, with its count and its first place. */
  @Override
  public List<Notice> notices() {
    return tallies.all();
  }

  /** Internal: the warning that so many rows were left out for want of a label. */
  public static Notice unlabelled(long rows, Place first) {
    return Notice.of(Code.UNLABELLED_ROWS, "Left out {# row} with no label; first at %s.", first)
        .counting(rows);
  }

  private ColumnMatching matching(Table table) {
    return new ColumnMatching(table, encoding, tallies, countedFromOne);
  }
}
