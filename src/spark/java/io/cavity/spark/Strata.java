package io.cavity.spark;

import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;

/** A few rows for each value of one column, however rare. Past a limit, values go by their hash. */
final class Strata implements Serializable {
  private final int slot;
  private final int mostValues;
  private final int rowsEach;
  private final TreeMap<Long, Draw> byValue = new TreeMap<>();

  Strata(int slot, int mostValues, int rowsEach) {
    this.slot = slot;
    this.mostValues = mostValues;
    this.rowsEach = rowsEach;
  }

  void add(long hash, Line line) {
    String text = Layout.text(line, slot);
    if (!text.isBlank()) {
      draw(Line.hash(text)).add(hash, line);
      trim();
    }
  }

  Strata merge(Strata other) {
    other.byValue.forEach((value, rows) -> draw(value).merge(rows));
    trim();
    return this;
  }

  private Draw draw(long value) {
    return byValue.computeIfAbsent(value, key -> new Draw(rowsEach));
  }

  private void trim() {
    while (byValue.size() > mostValues) {
      byValue.pollLastEntry();
    }
  }

  Map<Long, Line> distinct() {
    Map<Long, Line> lines = new TreeMap<>();
    byValue.values().forEach(rows -> lines.putAll(rows.distinct()));
    return lines;
  }
}
