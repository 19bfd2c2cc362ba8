package io.cavity.spark;

import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;

/** A few rows for each value of one column, however rare. Past a limit, values go by their hash. */
final class RowsByValue implements Serializable {
  private final int slot;
  private final int mostValues;
  private final int rowsEach;
  private final TreeMap<Long, HashSample> byValue = new TreeMap<>();

  RowsByValue(int slot, int mostValues, int rowsEach) {
    this.slot = slot;
    this.mostValues = mostValues;
    this.rowsEach = rowsEach;
  }

  void add(long hash, FrameRow line) {
    String text = FrameLayout.text(line, slot);
    if (!text.isBlank()) {
      draw(FrameRow.hash(text)).add(hash, line);
      trim();
    }
  }

  RowsByValue merge(RowsByValue other) {
    other.byValue.forEach((value, rows) -> draw(value).merge(rows));
    trim();
    return this;
  }

  private HashSample draw(long value) {
    return byValue.computeIfAbsent(value, key -> new HashSample(rowsEach));
  }

  private void trim() {
    while (byValue.size() > mostValues) {
      byValue.pollLastEntry();
    }
  }

  void putInto(Map<Long, FrameRow> lines) {
    byValue.values().forEach(rows -> rows.putInto(lines));
  }
}
