package io.cavity.table;

import io.cavity.io.Json;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A column of dates, as standardised days.
 *
 * @param order that of the training dates; it serves later files that do not show their own
 */
record DateFeature(String column, Scale scale, @Nullable DateOrder order) implements ScaledFeature {
  static DateFeature fit(Column cells) {
    DateOrder order = cells.cells().dateOrder();
    return new DateFeature(cells.name(), Scale.fit(days(cells, order), Scaling.STANDARD), order);
  }

  @Override
  public void encode(Column cells, double[][] rows, int offset, Notices notices) {
    DateOrder shown = cells.cells().dateOrder();
    double[] days = days(cells, shown == null ? order : shown);
    for (int row = 0; row < days.length && shown == null && order != null; row++) {
      if (!Double.isNaN(days[row]) && Double.isNaN(DateText.days(cells.text(row), null))) {
        notices.remark(
            cells.origin().source()
                + ": the dates of column "
                + Words.quote(cells.name())
                + " were read as "
                + order
                + ", as in training. If that is wrong, give --date-order.");
        break;
      }
    }
    scale.encode(days, cells, rows, offset, notices);
  }

  private static double[] days(Column cells, @Nullable DateOrder order) {
    double[] days = new double[cells.size()];
    for (int row = 0; row < days.length; row++) {
      String text = cells.text(row);
      boolean missing = cells.missing().amongNumbers(text);
      days[row] = missing ? Double.NaN : DateText.days(text, order);
      if (!missing && Double.isNaN(days[row])) {
        throw cells.fault(row, problem(text, order));
      }
    }
    return days;
  }

  private static String problem(String text, @Nullable DateOrder order) {
    if (!DateText.isDate(text)) {
      return "is not a date. Correct it, name it with --missing, or fit with --categorical or --ignore for the column.";
    }
    return order == null
        ? "could have the day or the month first. Give --date-order DMY, MDY or YMD."
        : "is not a date in the column's order, " + order + ". Correct it, or give --date-order.";
  }

  @Override
  public Type type() {
    return Type.DATE;
  }

  @Override
  public String description() {
    return "mean "
        + LocalDate.ofEpochDay((long) Math.floor(scale.mean()))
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
    if (Math.abs(scale.mean()) > 10_000 * 366) {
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
