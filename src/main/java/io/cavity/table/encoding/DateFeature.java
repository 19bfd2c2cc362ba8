package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.io.Json;
import io.cavity.table.DateOrder;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.DateText;
import io.cavity.table.cell.Words;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column of dates, as standardised days.
 *
 * @param order that of the training dates; it serves later files that do not show their own
 */
record DateFeature(String column, Scale scale, @Nullable DateOrder order) implements ScaledFeature {
  static DateFeature fit(Column cells, ScaleRule rule) {
    ScaleRule always = rule == ScaleRule.NONE ? ScaleRule.MEAN : rule;
    DateOrder order = cells.cells().dateOrder();
    return new DateFeature(cells.name(), Scale.fit(days(cells, order), always), order);
  }

  @Override
  public void encode(Column cells, double[][] rows, int offset, CellTallies tallies) {
    DateOrder shown = cells.cells().dateOrder();
    double[] days = days(cells, shown == null ? order : shown);
    for (int row = 0; row < days.length && shown == null && order != null; row++) {
      if (!Double.isNaN(days[row]) && Double.isNaN(DateText.days(cells.text(row), null))) {
        tallies.remark(
            cells.notice(
                Code.ASSUMED_DATE_ORDER,
                "the dates of column %s were read as %s, as in training. If that is wrong, give {date-order}.",
                order));
        break;
      }
    }
    scale.encode(days, cells, rows, offset, tallies);
  }

  @Override
  public Optional<double[]> quantities(Column cells) {
    return Optional.of(days(cells, order));
  }

  private static double[] days(Column cells, @Nullable DateOrder order) {
    double[] days = new double[cells.size()];
    for (int row = 0; row < days.length; row++) {
      String text = cells.text(row);
      boolean missing = cells.missing().amongNumbers(text);
      days[row] = missing ? Double.NaN : DateText.days(text, order);
      if (!missing && Double.isNaN(days[row])) {
        throw notADate(cells, row, order);
      }
    }
    return days;
  }

  private static InputException notADate(Column cells, int row, @Nullable DateOrder order) {
    if (!DateText.isDate(cells.text(row))) {
      return cells.fault(
          row,
          Code.BAD_CELL,
          "is not a date. Correct it, name it with {missing}, or fit with {categorical} or {ignore} for the column.");
    }
    return order == null
        ? cells.fault(
            row,
            Code.AMBIGUOUS_CELL,
            "could have the day or the month first. Give {date-order} DMY, MDY or YMD.")
        : cells.fault(
            row,
            Code.BAD_CELL,
            "is not a date in the column's order, %s. Correct it, or give {date-order}.",
            order);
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
    return scale.centreName()
        + " "
        + LocalDate.ofEpochDay((long) Math.floor(scale.centre()))
        + ", deviation "
        + Words.rounded(scale.deviation())
        + " days"
        + scale.remarks();
  }

  @Override
  public Json toJson() {
    Json.Fields json = scale.addTo(jsonOfType("date"));
    return order == null ? json : json.put("order", order.name());
  }

  static DateFeature fromJson(String column, Json json) {
    Scale scale = Scale.fromJson(json);
    if (Math.abs(scale.centre()) > 10_000 * 366) {
      throw new Json.Malformed("a mean date is out of range");
    }
    try {
      return new DateFeature(
          column, scale, json.find("order").map(Json::text).map(DateOrder::valueOf).orElse(null));
    } catch (IllegalArgumentException e) {
      throw new Json.Malformed("a date order is unknown");
    }
  }
}
