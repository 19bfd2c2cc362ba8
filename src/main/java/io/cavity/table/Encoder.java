package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.NoticeTexts;
import io.cavity.Place;
import io.cavity.table.cell.Limits;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.FittedFeature;
import io.cavity.table.encoding.NewClasses;
import java.util.List;
import java.util.Set;

/**
 * Applies an {@link Encoding} to tables, or to the blocks of one, and gathers the warnings of them
 * all. Columns match by name, or by position in a table without names. Not thread-safe.
 */
public final class Encoder {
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
   * Each row's position in {@link Encoding#classes}, or -1 for a row with no label.
   *
   * @throws InputException if the label column is absent, or holds an unknown class
   */
  public int[] labels(Table table) {
    return encoding.classes.indices(matching(table).get(encoding.labelColumn()));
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
  public List<String> warnings() {
    return NoticeTexts.of(notices());
  }

  /** The {@link #warnings}, typed. */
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
