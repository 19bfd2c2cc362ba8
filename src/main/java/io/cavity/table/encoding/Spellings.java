package io.cavity.table.encoding;

import io.cavity.table.cell.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a cell's value among known ones, whichever way it is spelt. But where two of the known ones
 * are spellings of one value, as AA and Aa may be, those were meant to stay apart, and only the
 * very text will do.
 */
public final class Spellings {
  private final boolean exactWords;
  private final Set<String> shared = new HashSet<>();
  private final Map<String, Integer> positions = new HashMap<>();

  Spellings(List<String> names) {
    this(names, false);
  }

  /** With {@code exactWords}, letter case and outer spaces always make a difference. */
  Spellings(List<String> names, boolean exactWords) {
    this.exactWords = exactWords;
    Set<String> seen = new HashSet<>();
    names.stream()
        .map(name -> DistinctValues.key(name, exactWords))
        .filter(key -> !seen.add(key))
        .forEach(shared::add);
    for (int i = 0; i < names.size(); i++) {
      positions.put(key(names.get(i)), i);
    }
  }

  /** Equal for two texts of one value. */
  String key(String text) {
    String key = DistinctValues.key(text, exactWords);
    return shared.contains(key) ? "=" + Words.trim(text) : key;
  }

  Set<String> keys() {
    return new HashSet<>(positions.keySet());
  }

  public @Nullable Integer position(String text) {
    return positions.get(key(text));
  }

  /** Whether some names differ only in spelling. */
  public boolean hasTwins() {
    return !shared.isEmpty();
  }
}
