package io.cavity.table.encoding;

import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Numbers such as −9999 and dates such as 9999-12-31, which stand for no value in one column. A
 * value is one if it is written as a code and lies far from the column's other values.
 *
 * @param found those of the training rows
 * @param watchful whether later rows may bring others
 */
record MissingCodes(List<Double> found, boolean watchful) {
  /** For a column in which every number is a value. */
  static final MissingCodes NONE = new MissingCodes(List.of(), false);

  /** A code lies beyond a gap of so many times the range of the other values. */
  private static final double GAP = 1.5;

  /** A code that training did not have is at least this large, and so many deviations away. */
  private static final double LONG = 999;

  private static final double FAR = 100;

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
    Set<Double> candidates = new TreeSet<>();
    double least = Double.POSITIVE_INFINITY;
    double most = Double.NEGATIVE_INFINITY;
    for (double value : values) {
      if (isWrittenAsOne(value, areDates)) {
        candidates.add(value);
      } else if (!Double.isNaN(value)) {
        least = Math.min(least, value);
        most = Math.max(most, value);
      }
    }
    List<Double> found = new ArrayList<>();
    for (double code : least < most ? candidates : Set.<Double>of()) {
      boolean isOnlyNegative = !areDates && code < 0 && least >= 0;
      if (isOnlyNegative || Math.max(code - most, least - code) > GAP * (most - least)) {
        found.add(code);
      }
    }
    return new MissingCodes(List.copyOf(found), true);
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
