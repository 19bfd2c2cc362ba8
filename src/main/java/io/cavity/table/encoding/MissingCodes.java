package io.cavity.table.encoding;

import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Numbers such as −9999 and dates such as 9999-12-31, which stand for no value in one column. A
 * value is one if it is written as a code or recurs, and lies far from the column's other values.
 *
 * @param found those of the training rows
 * @param watchful whether later rows may bring others
 */
record MissingCodes(List<Double> found, boolean watchful) {
  /** For a column in which every number is a value. */
  static final MissingCodes NONE = new MissingCodes(List.of(), false);

  /** A value that fills so many cells is there by design. */
  private static final int RECURRING = 3;

  /** Fewer other values may be the steps of a price list, and show no range. */
  private static final int MANY_VALUES = 5;

  /**
   * The gap before a code, in ranges of the other values: for one that recurs, for one that does
   * not, and for one that is beside few values or is not written as a code.
   */
  private static final double GAP = 1.5;

  private static final double LONE_GAP = 3;
  private static final double WIDE_GAP = 20;

  /** A code that training did not have is at least this large, and so many deviations away. */
  private static final double LONG = 999;

  private static final double FAR = 20;

  private static final double[] NUMBERS = numbers();

  private static final double[] DATES =
      Stream.of(
              "0001-01-01",
              "1753-01-01",
              "1899-12-30",
              "1899-12-31",
              "1900-01-01",
              "1970-01-01",
              "2099-12-31",
              "2999-12-31",
              "9999-01-01",
              "9999-09-09",
              "9999-12-31")
          .mapToDouble(date -> (double) LocalDate.parse(date).toEpochDay())
          .toArray();

  /** 99, 999.9, 998, 777 and 8888 of any length and sign, −9, −1000, and the ends of integers. */
  private static double[] numbers() {
    DoubleStream.Builder all = DoubleStream.builder();
    DoubleStream.of(-9, 32_767, -32_768, 65_535, Integer.MAX_VALUE, Integer.MIN_VALUE).forEach(all);
    for (int length = 2; length <= 10; length++) {
      String nines = "9".repeat(length);
      Stream.of(
              nines,
              nines + ".9",
              nines + ".99",
              nines + ".999",
              nines + "8",
              nines + "7",
              "7".repeat(length + 1),
              "8".repeat(length + 1))
          .map(Double::parseDouble)
          .forEach(code -> all.add(code).add(-code));
      all.add(-Math.pow(10, length));
    }
    return all.build().sorted().toArray();
  }

  /** From a column's values, in which NaN is missing. */
  static MissingCodes among(double[] values, boolean areDates) {
    DoublePredicate isWritten = value -> isWrittenAsOne(value, areDates);
    Others plain = Others.of(values, isWritten.negate());
    Map<Double, Integer> counts = new TreeMap<>();
    for (double value : values) {
      if (isWritten.test(value)
          || (!areDates && value != 0 && (value == plain.least || value == plain.most))) {
        counts.merge(value, 1, Integer::sum);
      }
    }
    List<Double> found = new ArrayList<>();
    counts.forEach(
        (value, count) -> {
          boolean recurs = count >= RECURRING;
          if (isWritten.test(value)
              ? plain.setApart(value, recurs, areDates)
              : recurs
                  && Others.of(values, isWritten.negate().and(other -> other != value))
                      .setApartUnwritten(value)) {
            found.add(value);
          }
        });
    return new MissingCodes(List.copyOf(found), true);
  }

  /** The values that a possible code is judged against. */
  private record Others(double least, double most, boolean areMany) {
    static Others of(double[] values, DoublePredicate isOne) {
      DoubleSummaryStatistics range = new DoubleSummaryStatistics();
      Set<Double> few = new HashSet<>();
      for (double value : values) {
        if (!Double.isNaN(value) && isOne.test(value)) {
          range.accept(value);
          if (few.size() < MANY_VALUES) {
            few.add(value);
          }
        }
      }
      return new Others(range.getMin(), range.getMax(), few.size() == MANY_VALUES);
    }

    private boolean areFurtherThan(double ranges, double value) {
      return least < most && Math.max(value - most, least - value) > ranges * (most - least);
    }

    boolean setApart(double code, boolean recurs, boolean isDate) {
      boolean isOnlyNegative = !isDate && code < 0 && least >= 0 && least < most && code != -100;
      return (isOnlyNegative && (recurs || code <= -LONG))
          || areFurtherThan(!areMany ? WIDE_GAP : recurs ? GAP : LONE_GAP, code);
    }

    /** For such as −1e30, and for −1 among ages. */
    boolean setApartUnwritten(double value) {
      return areMany
          && (areFurtherThan(WIDE_GAP, value)
              || (value == -1 && least >= 5 && areFurtherThan(0.1, value)));
    }
  }

  /** Among labels only the plainest codes count: 99 may be a yield, and a ceiling may recur. */
  static List<Double> amongLabels(double[] values) {
    return among(values, false).found.stream()
        .filter(code -> isLongCode(code) || (code < 0 && isWrittenAsOne(code, false)))
        .toList();
  }

  /** For a label that training did not have, where those were up to so large. */
  static boolean isLaterCode(double value, double size) {
    return Math.abs(value) > FAR * size && isLongCode(value);
  }

  private static boolean isLongCode(double value) {
    return Math.abs(value) >= LONG && isWrittenAsOne(value, false);
  }

  private static boolean isWrittenAsOne(double value, boolean isDate) {
    return isDate
        ? Arrays.binarySearch(DATES, Math.floor(value)) >= 0
        : Math.abs(value) >= 9 && Arrays.binarySearch(NUMBERS, value) >= 0;
  }

  /** The values with NaN in place of the training rows' codes. */
  double[] removedFrom(double[] values) {
    return found.isEmpty()
        ? values
        : Arrays.stream(values).map(value -> found.contains(value) ? Double.NaN : value).toArray();
  }

  /** Puts NaN in place of every code among the values of later cells, and counts them. */
  void remove(double[] values, Scale scale, boolean areDates, Column cells, CellTallies tallies) {
    double far = scale.deviation() > 0 ? FAR * scale.deviation() : Double.POSITIVE_INFINITY;
    for (int row = 0; watchful && row < values.length; row++) {
      double value = values[row];
      boolean isNew =
          Math.abs(value - scale.centre()) > far
              && (areDates ? isWrittenAsOne(value, true) : isLongCode(value));
      if (isNew || (!found.isEmpty() && found.contains(value))) {
        values[row] = Double.NaN;
        tallies.code(cells, row);
      }
    }
  }

  Json.Fields addTo(Json.Fields json) {
    return watchful ? json.put("codes", Json.of(found, code -> new Json.Numeral(code))) : json;
  }

  static MissingCodes fromJson(Json json) {
    return json.find("codes")
        .map(all -> new MissingCodes(all.items(Json::number), true))
        .orElse(NONE);
  }
}
