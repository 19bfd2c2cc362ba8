package io.cavity.tuning;

import io.cavity.inference.Observations;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.UnaryOperator;

/**
 * Values that some rows had no say in. Hundreds of tuned values remember the labels, so a row's
 * cavity is honest only at values that were tuned without it.
 *
 * @param parts none if the table is so large that its cavities are honest as they are
 */
public record Validation(List<Part> parts) {
  public static final Validation WHOLE = new Validation(List.of());

  /**
   * Some of the rows, and the values that were tuned on all the others.
   *
   * @param rows a key for each, by which a later fit at these values knows it again; sorted
   */
  public record Part(List<Long> rows, List<Hyperparameter> values) {}

  /**
   * For each row its part, or −1 if tuning never saw it. A group goes with the first of its rows
   * that has a part.
   */
  public int[] partsOf(long[] keys, Observations data) {
    Map<Long, Queue<Integer>> known = new HashMap<>();
    for (int p = 0; p < parts.size(); p++) {
      for (long key : parts.get(p).rows) {
        known.computeIfAbsent(key, fresh -> new ArrayDeque<>()).add(p);
      }
    }
    int[] found = new int[keys.length];
    for (int[] unit : data.units()) {
      int part = -1;
      for (int row : unit) {
        Integer own = known.getOrDefault(keys[row], new ArrayDeque<>()).poll();
        part = part < 0 && own != null ? own : part;
      }
      for (int row : unit) {
        found[row] = part;
      }
    }
    return found;
  }

  Validation map(UnaryOperator<Hyperparameter> change) {
    return new Validation(
        parts.stream()
            .map(part -> new Part(part.rows, part.values.stream().map(change).toList()))
            .toList());
  }
}
