package io.cavity.table;

import io.cavity.InputException;
import java.util.HashSet;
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
  private final Notices notices = new Notices();
  private final Set<String> countedFromOne = new HashSet<>();

  Encoder(
      Names columns,
      String label,
      Classes classes,
      List<FittedFeature> features,
      int width,
      Missing missing) {
    this.columns = columns;
    this.label = label;
    this.classes = classes;
    this.features = features;
    this.width = width;
    this.missing = missing;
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

  /** One warning for each kind of trouble met so far, with its count and its first place. */
  public List<String> warnings() {
    return notices.warnings();
  }

  private Matching matching(Table table) {
    return new Matching(table, columns, label, features, notices, countedFromOne);
  }
}
