package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.DateText;
import io.cavity.table.cell.DateText.Order;
import io.cavity.table.cell.Words;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A column of dates, as standardised days.
 *
 * @param order that of the training dates; it serves later files that do not show their own
 * @param firstYear of the hundred in which two-digit years lie
 * @param namesCount whether the name of a zone counts, as it does not in files of version 3 and
 *     before, which were fitted without it
 */
record DateFeature(
    String column,
    Scale scale,
    MissingCodes codes,
    @Nullable Order order,
    int firstYear,
    boolean namesCount)
    implements QuantityFeature {

  static DateFeature fit(Column cells, ScaleRule rule, boolean hasCodes) {
    Order order = cells.cells().dateOrder();
    int firstYear = Century.firstYear(cells, order);
    double[] days = days(cells, order, firstYear, true);
    MissingCodes codes = hasCodes ? MissingCodes.among(days, true) : MissingCodes.NONE;
    Scale scale =
        Scale.fit(codes.removedFrom(days), rule == ScaleRule.NONE ? ScaleRule.MEAN : rule);
    return new DateFeature(cells.name(), scale, codes, order, firstYear, true);
  }

  @Override
  public DateFeature with(Scale other, MissingCodes otherCodes) {
    return new DateFeature(column, other, otherCodes, order, firstYear, namesCount);
  }

  @Override
  public double[] read(Column cells, CellTallies tallies) {
    Order shown = cells.cells().dateOrder();
    Order used = shown == null ? order : shown;
    double[] days = days(cells, used, firstYear, namesCount);
    if (used != null && (shown != null || hasDoubtfulDates(cells, days))) {
      Place place = cells.places().source().column(cells.name());
      if (tallies.dateOrders.computeIfAbsent(place, first -> used) != used) {
        throw cells.refusal(
            Code.AMBIGUOUS_CELL,
            "the dates of column %s turn out to be %s, but those above %s were read as in training. Give {date-order}.",
            used,
            cells.place(0).row());
      }
      if (shown == null) {
        tallies.remark(
            cells.notice(
                Code.ASSUMED_DATE_ORDER,
                "the dates of column %s were read as %s, as in training. If that is wrong, give {date-order}.",
                used));
      }
    }
    return days;
  }

  private static boolean hasDoubtfulDates(Column cells, double[] days) {
    return IntStream.range(0, days.length)
        .anyMatch(
            row -> !Double.isNaN(days[row]) && Double.isNaN(DateText.days(cells.text(row), null)));
  }

  private static double[] days(
      Column cells, @Nullable Order order, int firstYear, boolean namesCount) {
    double[] days = new double[cells.size()];
    for (int row = 0; row < days.length; row++) {
      String text = cells.text(row);
      boolean missing = cells.missing().amongNumbers(text);
      days[row] = missing ? Double.NaN : DateText.days(text, order, firstYear, namesCount);
      if (!missing && Double.isNaN(days[row])) {
        throw notADate(cells, row, order);
      }
    }
    return days;
  }

  private static InputException notADate(Column cells, int row, @Nullable Order order) {
    if (!DateText.isDate(cells.text(row))) {
      return cells.fault(
          row,
          Code.BAD_CELL,
          "is not a date. Correct it, name it with {missing}, or fit with {categorical} or {ignore} for the column.");
    }
    if (!Double.isNaN(DateText.days(cells.text(row), order))) {
      return cells.fault(
          row,
          Code.AMBIGUOUS_CELL,
          "names a time zone that is unknown, or could be one of several. Write its offset, such as -06:00, or its region, such as America/Chicago.");
    }
    if (order == null) {
      String problem = "could have the day or the month first. Give {date-order} DMY, MDY or YMD.";
      return cells.fault(row, Code.AMBIGUOUS_CELL, problem);
    }
    String problem = "is not a date in the column's order, %s. Correct it, or give {date-order}.";
    return cells.fault(row, Code.BAD_CELL, problem, order);
  }

  @Override
  public String spell(double[] numbers) {
    double day = Math.floor(scale.restore(numbers[0]) + 1e-6);
    return scale.marksAsMissing(numbers)
        ? Words.MISSING
        : LocalDate.ofEpochDay((long) day).toString();
  }

  @Override
  public Type type() {
    return Type.DATE;
  }

  @Override
  public String description() {
    return scale.description(LocalDate.ofEpochDay((long) Math.floor(scale.centre())), " days");
  }

  @Override
  public Json toJson() {
    Json.Fields json =
        codes
            .addTo(scale.addTo(jsonOfType("date")))
            .put("first_year", firstYear)
            .put("zone_names", namesCount);
    return order == null ? json : json.put("order", order.name());
  }

  static DateFeature fromJson(String column, Json json) {
    Scale scale = Scale.fromJson(json);
    Json.Malformed.unless(Math.abs(scale.centre()) <= 10_000 * 366, "a mean date is out of range");
    return new DateFeature(
        column,
        scale,
        MissingCodes.fromJson(json),
        json.find("order").map(order -> order.constant(Order.values())).orElse(null),
        json.find("first_year").map(Json::integer).orElse(DateText.USUAL_FIRST_YEAR),
        json.find("zone_names").map(Json::flag).orElse(false));
  }
}
