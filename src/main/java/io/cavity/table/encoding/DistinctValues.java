package io.cavity.table.encoding;

import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Counts the distinct values among texts. Spellings of one value go under the most common. */
public final class DistinctValues {
  private static final Pattern STRAY = Pattern.compile("^['\"`]++|[.,;:!'\"`]$");

  private static final Pattern JOINER = Pattern.compile("_|(?<=\\p{L})-(?=\\p{L})");

  private final Spellings.Rule rule;
  private final Map<String, Map<String, Integer>> spellings = new LinkedHashMap<>();
  private int total;

  DistinctValues(Spellings.Rule rule) {
    this.rule = rule;
  }

  void add(String text, int count) {
    spellings
        .computeIfAbsent(rule.key(text), key -> new LinkedHashMap<>())
        .merge(text, count, Integer::sum);
    total += count;
  }

  int size() {
    return spellings.size();
  }

  int total() {
    return total;
  }

  int count(String name) {
    return spellings.getOrDefault(rule.key(name), Map.of()).values().stream()
        .reduce(0, Integer::sum);
  }

  /** One name for each value, in sort order. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    for (Map<String, Integer> counts : spellings.values()) {
      String commonest = Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey();
      names.add(rule == Spellings.Rule.EXACT_WORDS ? commonest : Words.trim(commonest));
    }
    return Words.sorted(names);
  }

  /** Up to this many of the {@link #names}: those with the most rows, and of equals the first. */
  List<String> commonest(int limit) {
    List<String> names = names();
    if (names.size() <= limit) {
      return names;
    }
    Map<String, Integer> counts = new HashMap<>();
    names.forEach(name -> counts.put(name, count(name)));
    return Words.sorted(
        names.stream()
            .sorted(Comparator.comparing(name -> -counts.getOrDefault(name, 0)))
            .limit(limit)
            .toList());
  }

  /** The first two names that differ only in stray marks, such as "red." and "red"; or none. */
  List<String> firstNearlyEqual() {
    Map<String, String> byLetters = new HashMap<>();
    for (String name : names()) {
      String letters =
          Words.fold(JOINER.matcher(STRAY.matcher(name).replaceAll("")).replaceAll(" "));
      String other =
          letters.isEmpty() || NumberText.isNumber(name)
              ? null
              : byLetters.putIfAbsent(letters, name);
      if (other != null && !Words.key(other).equals(Words.key(name))) {
        return List.of(other, name);
      }
    }
    return List.of();
  }

  /** The spellings of the first value that has several; empty if none has. */
  List<String> firstMerged() {
    for (Map.Entry<String, Map<String, Integer>> level : spellings.entrySet()) {
      if (level.getValue().size() > 1) {
        return List.copyOf(level.getValue().keySet());
      }
    }
    return List.of();
  }
}
