package io.cavity.table.encoding;

import io.cavity.table.cell.Column;
import io.cavity.table.cell.DateText;
import io.cavity.table.cell.DateText.Order;
import java.time.LocalDate;
import java.util.IntSummaryStatistics;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the hundred years in which a column's two-digit years lie. */
final class Century {
  /** Dates with no century are taken to centre before this year, as births and deadlines do. */
  private static final int LATEST_MIDDLE = 2040;

  /** Years outside these stand for "never" or "unknown". */
  private static final int EARLIEST = 1000;

  private static final int LATEST = 9000;

  private Century() {}

  /**
   * The first of the hundred years around those that are written in full. If none is, it is the
   * hundred in which the dates lie closest together.
   */
  static int firstYear(Column cells, @Nullable Order order) {
    IntSummaryStatistics full = new IntSummaryStatistics();
    TreeSet<Integer> brief = new TreeSet<>();
    for (String text : cells.texts().distinct().toList()) {
      double days = DateText.days(text, order, 1900, false);
      int year = Double.isNaN(days) ? 0 : LocalDate.ofEpochDay((long) Math.floor(days)).getYear();
      if (year >= 1900 && year < 2000 && days != DateText.days(text, order, 2000, false)) {
        brief.add(year);
      } else if (year > EARLIEST && year < LATEST) {
        full.accept(year);
      }
    }
    if (full.getCount() > 0) {
      return (full.getMin() + full.getMax()) / 2 - 49;
    }
    return brief.isEmpty() ? DateText.USUAL_FIRST_YEAR : middle(brief) - 49;
  }

  /** Of years in the 1900s that may each be a century later. They start after their widest gap. */
  private static int middle(SortedSet<Integer> years) {
    int first = years.first();
    int last = years.last();
    int before = first;
    for (int year : years) {
      if (before + 100 - year < last - first) {
        first = year;
        last = before + 100;
      }
      before = year;
    }
    int middle = (first + last) / 2;
    return middle + 100 < LATEST_MIDDLE
        ? middle + 100
        : middle < LATEST_MIDDLE ? middle : middle - 100;
  }
}
