package io.cavity.spark;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaRDD;

/** What one pass keeps: a sample, and a few rows for each value of some columns, however rare. */
final class Sieve implements Serializable {
  final HashSample draw;
  private final long seed;
  private final int mostValues;
  private final int rowsEach;
  private final Map<Integer, TreeMap<Long, HashSample>> bySlot = new TreeMap<>();

  /** Of a column with more values than that, it keeps those of smallest hash. */
  Sieve(long seed, int rows, List<Integer> slots, int mostValues, int rowsEach) {
    this.draw = new HashSample(rows);
    this.seed = seed;
    this.mostValues = mostValues;
    this.rowsEach = rowsEach;
    slots.forEach(slot -> bySlot.put(slot, new TreeMap<>()));
  }

  Sieve over(JavaRDD<FrameRow> lines) {
    // The last merge is on an executor, so the driver receives one sample and no more.
    return lines.treeAggregate(this, Sieve::add, Sieve::merge, 2, true);
  }

  private Sieve add(FrameRow line) {
    long hash = line.hash(seed);
    draw.add(hash, line);
    for (int slot : bySlot.keySet()) {
      String text = line.text(slot);
      if (!text.isBlank()) {
        rowsWith(slot, FrameRow.hash(text)).add(hash, line);
      }
    }
    return this;
  }

  private Sieve merge(Sieve other) {
    draw.merge(other.draw);
    other.bySlot.forEach(
        (slot, values) -> values.forEach((value, rows) -> rowsWith(slot, value).merge(rows)));
    return this;
  }

  private HashSample rowsWith(int slot, long value) {
    TreeMap<Long, HashSample> byValue = requireNonNull(bySlot.get(slot));
    HashSample rows = byValue.computeIfAbsent(value, fresh -> new HashSample(rowsEach));
    if (byValue.size() > mostValues) {
      byValue.pollLastEntry();
    }
    return rows;
  }

  /** The rows of every value, by their hash. */
  Map<Long, FrameRow> rare() {
    Map<Long, FrameRow> lines = new TreeMap<>();
    bySlot.values().forEach(byValue -> byValue.values().forEach(rows -> rows.putInto(lines)));
    return lines;
  }
}
