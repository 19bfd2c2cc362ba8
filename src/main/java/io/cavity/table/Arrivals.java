package io.cavity.table;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Warnings about new classes or categories: one for each of the first few, and one for the rest.
 */
final class Arrivals {
  private static final int NAMED = 5;

  private final String noun;
  private final String plural;
  private final List<String> named = new ArrayList<>();
  private String firstOfRest = "";
  private int count;

  Arrivals(String noun, String plural) {
    this.noun = noun;
    this.plural = plural;
  }

  void add(Column column, int row) {
    count++;
    if (count <= NAMED + 1) {
      firstOfRest = column.place(row);
      named.add(firstOfRest + ": new " + noun + " " + Words.quote(column.text(row)) + ".");
    }
  }

  boolean isEmpty() {
    return count == 0;
  }

  void report(Consumer<String> warnings) {
    if (count == named.size()) {
      named.forEach(warnings);
      return;
    }
    named.subList(0, NAMED).forEach(warnings);
    warnings.accept((count - NAMED) + " more new " + plural + "; first at " + firstOfRest + ".");
  }
}
