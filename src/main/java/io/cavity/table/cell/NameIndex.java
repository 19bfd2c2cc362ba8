package io.cavity.table.cell;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Matches the names that a user gives with those of a table's columns. */
public final class NameIndex {
  private final List<String> names;
  private final Map<String, Integer> exact = new HashMap<>();
  private final Map<String, Integer> folded = new HashMap<>();

  public NameIndex(List<String> names) {
    this.names = List.copyOf(names);
    for (int i = 0; i < names.size(); i++) {
      exact.put(names.get(i), i);
      String key = fold(names.get(i));
      folded.put(key, folded.containsKey(key) ? -1 : i);
    }
  }

  public List<String> all() {
    return names;
  }

  public boolean contains(String name) {
    return exact.containsKey(name);
  }

  /** The position of this very name, or else of the only one alike; -1 if there is neither. */
  public int find(String name) {
    Integer position = exact.get(name);
    return position != null ? position : folded.getOrDefault(fold(name), -1);
  }

  /** The first few names, those that share most with the wanted one first. */
  public String nearest(String wanted) {
    String key = fold(wanted);
    Map<String, Integer> shared = new HashMap<>();
    names.forEach(name -> shared.put(name, sharedPairs(key, fold(name))));
    return Words.list(
        names.stream()
            .sorted(Comparator.comparing(name -> -shared.getOrDefault(name, 0)))
            .toList());
  }

  private static int sharedPairs(String wanted, String name) {
    String padded = " " + wanted + " ";
    String other = " " + name + " ";
    int shared = 0;
    for (int i = 0; i + 2 <= padded.length(); i++) {
      shared += other.contains(padded.substring(i, i + 2)) ? 1 : 0;
    }
    return shared;
  }

  public static String fold(String name) {
    return Words.fold(name).replace(" ", "").replace("_", "");
  }
}
