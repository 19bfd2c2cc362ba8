package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.NoticeTexts;
import io.cavity.Place;
import java.util.List;
import java.util.Set;

/**
 * Applies an {@link Encoding} to tables, or to the blocks of one, and gathers the warnings of them
 * all. Columns match by name, or by position in a table without names. Not thread-safe.
 */
public final class Encoder {
  private final Names columns;
  private final String label;
  private final Classes classes;
  private final List<FittedFeature> features;
  private final int width;
  private final Missing missing;
  private final Notices notices;
  private final Set<String> countedFromOne;

  Encoder(
      Names columns,
      String label,
      Classes classes,
      List<FittedFeature> features,
      int width,
      Missing missing,
      Notices notices,
      Set<String> countedFromOne) {
    this.columns = columns;
    this.label = label;
    this.classes = classes;
    this.features = features;
    this.width = width;
    this.missing = missing;
    this.notices = notices;
    this.countedFromOne = countedFromOne;
  }

  /** An encoder for the grown encoding, which shares this one's warnings. */
  public Encoder continuedUnder(Encoding grown) {
    return grown.encoder(notices, countedFromOne);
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
    Matching matching = matching(table);
    try {
      double[][] rows = new double[table.rowCount()][width];
      int offset = 0;
      for (FittedFeature feature : features) {
        feature.encode(matching.get(feature.column()).alsoMissing(missing), rows, offset, notices);
        offset += feature.width();
      }
      return rows;
    } catch (OutOfMemoryError e) {
      throw Limits.outOfMemory(table.source());
    }
  }

  /**
   * Each row's position in {@link Encoding#classes}, or -1 for a row with no label.
   *
   * @throws InputException if the label column is absent, or holds an unknown class
   */
  public int[] labels(Table table) {
    return classes.indices(matching(table).get(label).alsoMissing(missing));
  }

  /** Whether the table has the label column, filled or not. */
  public boolean hasLabels(Table table) {
    return matching(table).has(label);
  }

  /** For each row, whether it has a label, of a known class or not. */
  public boolean[] labelled(Table table) {
    Matching matching = matching(table);
    return matching.has(label)
        ? new NewClasses(classes).read(matching.get(label).alsoMissing(missing))
        : new boolean[table.rowCount()];
  }

  /** One warning for each kind of trouble met so far, with its count and its first place. */
  public List<String> warnings() {
    return NoticeTexts.of(notices());
  }

  /** The {@link #warnings}, typed. */
  public List<Notice> notices() {
    return notices.all();
  }

  /** Internal: the warning that so many rows were left out for want of a label. */
  public static Notice unlabelled(long rows, Place first) {
    return Notice.of(Code.UNLABELLED_ROWS, "Left out {# row} with no label; first at %s.", first)
        .counting(rows);
  }

  private Matching matching(Table table) {
    return new Matching(table, columns, label, features, notices, countedFromOne);
  }
}
