package io.cavity.table;

import io.cavity.table.encoding.Feature;
import java.util.List;

/** An encoding with more classes, categories or inputs, and the one that it grew from. */
public record Growth(Encoding encoding, Encoding previous) {
  /** A row of the previous encoding with zeros in the new places; itself if there are none. */
  public double[] widen(double[] oldRow) {
    previous.inputs().requireWidth(oldRow);
    int width = encoding.width();
    if (width == oldRow.length) {
      return oldRow;
    }
    List<Feature> before = previous.features();
    List<Feature> after = encoding.features();
    double[] row = new double[width];
    int from = 0;
    int to = 0;
    for (int i = 0; i < before.size(); i++) {
      System.arraycopy(oldRow, from, row, to, before.get(i).width());
      from += before.get(i).width();
      to += after.get(i).width();
    }
    return row;
  }
}
