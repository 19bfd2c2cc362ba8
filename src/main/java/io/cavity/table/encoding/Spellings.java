package io.cavity.table.encoding;

import io.cavity.table.cell.Column;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a cell's value among known ones. */
public final class Spellings {
  /** Which texts are one value. */
  public enum Rule {
    /** Whatever their letter case and spaces, and however a number is written. */
    LOOSE,
    /** Only equal numbers. */
    EXACT_WORDS,
    /** None but for outer spaces. */
    EXACT;

    public static Rule of(Column column, boolean exactWords) {
      return column.isExact() ? EXACT : exactWords ? EXACT_WORDS : LOOSE;
    }

    /** Equal for two texts of one value. */
    public String key(String text) {
      if (this == EXACT) {
        return Words.trim(text);
      }
      return this == EXACT_WORDS && NumberText.exact(text) == null ? text : Words.key(text);
    }
  }

  private final Rule rule;
  private final Map<String, Integer> positions = new HashMap<>();

  Spellings(List<String> names, Rule rule) {
    this.rule = rule;
    for (int i = 0; i < names.size(); i++) {
      positions.put(rule.key(names.get(i)), i);
    }
  }

  String key(String text) {
    return rule.key(text);
  }

  Set<String> keys() {
    return new HashSet<>(positions.keySet());
  }

  public @Nullable Integer position(String text) {
    return positions.get(key(text));
  }
}
