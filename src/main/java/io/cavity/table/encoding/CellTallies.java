package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.DateText.Order;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Warnings about cells, gathered into one for each kind of trouble and column. */
public final class CellTallies {
  private final Map<String, Notice> firsts = new LinkedHashMap<>();
  private final Map<String, Long> counts = new HashMap<>();
  private final Set<Notice> remarks = new LinkedHashSet<>();
  private final Map<String, Long> blanks = new HashMap<>();
  private long unassigned;

  /** For each column of a file, the order in which its first dates were read. */
  final Map<Place, Order> dateOrders = new HashMap<>();

  /** The LIBSVM files of which some block has been read as counting from 1. */
  public final Set<String> countedFromOne = new HashSet<>();

  /** How many missing cells have been filled in, by the name of their training column. */
  public Map<String, Long> blanks() {
    return Map.copyOf(blanks);
  }

  /** Puts the cells that were filled in since the last call down to this training column. */
  void ended(String column) {
    if (unassigned > 0) {
      blanks.merge(column, unassigned, Long::sum);
      unassigned = 0;
    }
  }

  void missing(Column column, int row) {
    unassigned++;
    String what = "{# missing cell} filled in from the training rows";
    count("", () -> aboutCell(Code.MISSING_CELLS, what, column, row, ""));
  }

  void code(Column column, int row) {
    String what = "{# cell} with a code for no value, far from the other values, taken as missing";
    String remedy = " If it is a value, fit with {numeric} for the column.";
    count("code:" + column.name(), () -> aboutCell(Code.WILD_CELL, what, column, row, remedy));
  }

  void unseen(Column column, int row, String takenAs) {
    String what = "{# cell} with a category not seen in training, taken as " + takenAs;
    count(":" + column.name(), () -> aboutCell(Code.UNSEEN_CATEGORY, what, column, row, ""));
  }

  private static Notice aboutCell(Code code, String what, Column column, int row, String remedy) {
    String text = column.text(row).isEmpty() ? "" : " (" + Place.quote(column.text(row)) + ")";
    return Notice.of(code, what + "; first at %s%s." + remedy, column.place(row), text);
  }

  /** Counts the rows of weight 0. */
  public void weightless(double[] weights, IntFunction<Place> places) {
    String template = "Left out {# row} of weight 0; first at %s.";
    for (int row : IntStream.range(0, weights.length).filter(row -> weights[row] == 0).toArray()) {
      count("weightless", () -> Notice.of(Code.WEIGHTLESS_ROWS, template, places.apply(row)));
    }
  }

  /** Counts one more case of a trouble. Only the first is worded. */
  public void count(String trouble, Supplier<Notice> notice) {
    if (counts.merge(trouble, 1L, Long::sum) == 1) {
      firsts.put(trouble, notice.get());
    }
  }

  public void remark(Notice warning) {
    remarks.add(warning);
  }

  public List<Notice> all() {
    List<Notice> all = new ArrayList<>(remarks);
    firsts.forEach((key, first) -> all.add(first.counting(counts.getOrDefault(key, 0L))));
    return List.copyOf(all);
  }
}
