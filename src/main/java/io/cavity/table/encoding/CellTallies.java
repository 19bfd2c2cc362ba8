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

/** Warnings about cells, gathered into one for each kind of trouble and column. */
public final class CellTallies {
  private final Map<String, Notice> firsts = new LinkedHashMap<>();
  private final Map<String, Long> counts = new HashMap<>();
  private final Map<Place, Order> orders = new HashMap<>();
  private final Set<Notice> remarks = new LinkedHashSet<>();

  /** The LIBSVM files of which some block has been read as counting from 1. */
  public final Set<String> countedFromOne = new HashSet<>();

  public void missing(Column column, int row) {
    count(
        "",
        Code.MISSING_CELLS,
        "{# missing cell} filled in from the training rows; first at %s%s.",
        column,
        row);
  }

  void code(Column column, int row) {
    count(
        "code:" + column.name(),
        Code.WILD_CELL,
        "{# cell} with a code for no value, far from the other values, taken as missing; first at %s%s. If it is a value, fit with {numeric} for the column.",
        column,
        row);
  }

  /** Notes the order in which a column's dates were read, and says whether that has changed. */
  boolean changesOrder(Column column, Order order) {
    return orders.computeIfAbsent(column.places().source().column(column.name()), place -> order)
        != order;
  }

  void unseen(Column column, int row, String takenAs) {
    count(
        ":" + column.name(),
        Code.UNSEEN_CATEGORY,
        "{# cell} with a category not seen in training, taken as " + takenAs + "; first at %s%s.",
        column,
        row);
  }

  /** Counts the rows of weight 0. */
  public void weightless(double[] weights, IntFunction<Place> places) {
    for (int row = 0; row < weights.length; row++) {
      if (weights[row] == 0 && counts.merge("weightless", 1L, Long::sum) == 1) {
        firsts.put(
            "weightless",
            Notice.of(
                Code.WEIGHTLESS_ROWS,
                "Left out {# row} of weight 0; first at %s.",
                places.apply(row)));
      }
    }
  }

  public void remark(Notice warning) {
    remarks.add(warning);
  }

  private void count(String key, Code code, String template, Column column, int row) {
    if (counts.merge(key, 1L, Long::sum) == 1) {
      String text = column.text(row);

      firsts.put(
          key,
          Notice.of(
              code,
              template,
              column.place(row),
              text.isEmpty() ? "" : " (" + Place.quote(text) + ")"));
    }
  }

  public List<Notice> all() {
    List<Notice> all = new ArrayList<>(remarks);
    firsts.forEach((key, first) -> all.add(first.counting(counts.getOrDefault(key, 0L))));
    return List.copyOf(all);
  }
}
