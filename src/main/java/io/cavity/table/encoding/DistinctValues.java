package io.cavity.table.encoding;

import io.cavity.numerics.Vectors;
import io.cavity.table.cell.NumberText;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Counts the distinct values among texts. Spellings of one value go under the most common. */
final class DistinctValues {
  private final Spellings.Rule rule;
  private final UnaryOperator<String> key;
  private final Map<String, Map<String, Integer>> spellings = new LinkedHashMap<>();
  private final int total;

  /** From how often each text comes, in the order of their first rows. */
  DistinctValues(Map<String, Integer> counts, Spellings.Rule rule) {
    this(counts, rule, rule.keyAmong(counts.keySet()));
  }

  /** The same, where the key is equal for the texts of one value. */
  DistinctValues(Map<String, Integer> counts, Spellings.Rule rule, UnaryOperator<String> key) {
    this.rule = rule;
    this.key = key;
    counts.forEach(
        (text, count) ->
            spellings
                .computeIfAbsent(key.apply(text), fresh -> new LinkedHashMap<>())
                .put(text, count));
    total = counts.values().stream().mapToInt(Integer::intValue).sum();
  }

  /** How often each text comes, in the order of their first rows. */
  static Map<String, Integer> counts(Stream<String> texts) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    texts.forEachOrdered(text -> counts.merge(text, 1, Integer::sum));
    return counts;
  }

  Spellings.Rule rule() {
    return rule;
  }

  int size() {
    return spellings.size();
  }

  int total() {
    return total;
  }

  int count(String name) {
    return spellings.getOrDefault(key.apply(name), Map.of()).values().stream()
        .reduce(0, Integer::sum);
  }

  /** One spelling each of up to so many values, whatever the order of the rows. */
  List<String> some(int most) {
    return spellings.entrySet().stream()
        .sorted(Comparator.comparingInt(value -> value.getKey().hashCode() * 0x9E3779B9))
        .limit(most)
        .map(value -> Collections.min(value.getValue().keySet()))
        .toList();
  }

  /** One name for each value, in sort order. */
  List<String> names() {
    return NumberText.sorted(
        spellings.values().stream()
            .map(
                counts -> Collections.max(counts.entrySet(), Map.Entry.comparingByValue()).getKey())
            .map(rule::name)
            .toList());
  }

  /** Up to this many of the {@link #names}: those with the most rows, and of equals the first. */
  List<String> commonest(int limit) {
    List<String> names = names();
    if (names.size() <= limit) {
      return names;
    }
    int[] order = Vectors.order(Vectors.of(names.size(), i -> -count(names.get(i))));
    return NumberText.sorted(Arrays.stream(order).limit(limit).mapToObj(names::get).toList());
  }

  /** The first two values that may be one, unless the rule has settled that. */
  Optional<Spellings.Doubt> firstDoubt() {
    return rule.isStrict() ? Optional.empty() : Spellings.Doubt.among(names(), 0);
  }

  /** The spellings of the first value that has several; empty if none has. */
  List<String> firstMerged() {
    for (Map<String, Integer> counts : spellings.values()) {
      if (counts.size() > 1) {
        return List.copyOf(counts.keySet());
      }
    }
    return List.of();
  }
}
