package io.cavity.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The distinct rows of smallest hash, and how often each came. Neither the order of the rows nor
 * their partitioning changes it.
 */
final class HashSample implements Serializable {
  private static final class Copies implements Serializable {
    final FrameRow line;
    long count;

    Copies(FrameRow line) {
      this.line = line;
    }
  }

  private final int most;
  private final TreeMap<Long, Copies> kept = new TreeMap<>();
  private long seen;

  HashSample(int most) {
    this.most = most;
  }

  void add(long hash, FrameRow line) {
    seen++;
    keep(hash, line, 1);
  }

  HashSample merge(HashSample other) {
    seen += other.seen;
    other.kept.forEach((hash, copies) -> keep(hash, copies.line, copies.count));
    return this;
  }

  private void keep(long hash, FrameRow line, long count) {
    if (kept.size() < most || hash <= kept.lastKey()) {
      kept.computeIfAbsent(hash, key -> new Copies(line)).count += count;
      if (kept.size() > most) {
        kept.pollLastEntry();
      }
    }
  }

  /** Whether no distinct row was passed over. */
  boolean isWhole() {
    return held() == seen;
  }

  private long held() {
    return kept.values().stream().mapToLong(copies -> copies.count).sum();
  }

  /** Puts each distinct row once, by its hash. */
  void putInto(Map<Long, FrameRow> lines) {
    kept.forEach((hash, copies) -> lines.put(hash, copies.line));
  }

  /** The rows with their repeats, which are thinned in proportion if there are too many. */
  List<FrameRow> lines() {
    long repeats = held() - kept.size();
    double share = Math.min(1, (double) (most - kept.size() / 2) / Math.max(1, repeats));
    List<FrameRow> lines = new ArrayList<>();
    for (Copies copies : kept.values()) {
      for (long copy = (long) (share * (copies.count - 1)); copy >= 0; copy--) {
        lines.add(copies.line);
      }
    }
    return lines;
  }
}
