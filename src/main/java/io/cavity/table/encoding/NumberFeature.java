package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.Optional;

/**
 * A column of numbers.
 *
 * @param unit the percent or currency sign of the training cells, {@link #DAYS}, or empty
 */
record NumberFeature(String column, Scale scale, String unit) implements ScaledFeature {
  /** The unit of a column of {@link TimeText}. */
  static final String DAYS = "days";

  private static final String REMEDY = "give {categorical} or {ignore} for the column";

  static NumberFeature fit(Column cells, ScaleRule rule) {
    NumberColumn numbers = NumberColumn.read(cells, false, REMEDY);
    return new NumberFeature(cells.name(), Scale.fit(numbers.values(), rule), numbers.unit());
  }

  static NumberFeature ofTimes(Column cells, ScaleRule rule) {
    return new NumberFeature(
        cells.name(), Scale.fit(NumberColumn.read(cells, true, REMEDY).values(), rule), DAYS);
  }

  @Override
  public Optional<double[]> quantities(Column cells) {
    return Optional.of(NumberColumn.read(cells, unit.equals(DAYS), REMEDY).values());
  }

  @Override
  public void encode(Column cells, double[][] rows, int offset, CellTallies tallies) {
    NumberColumn numbers =
        NumberColumn.read(cells, unit.equals(DAYS), "fit again with {categorical}");
    boolean percentDiffers = numbers.unit().equals("%") != unit.equals("%");
    boolean currencyDiffers =
        !unit.isEmpty() && !numbers.unit().isEmpty() && !numbers.unit().equals(unit);
    if ((percentDiffers && numbers.hasNonZero()) || currencyDiffers) {
      tallies.remark(
          cells.notice(
              Code.CHANGED_UNIT,
              "column %s has %s, but had %s in training. %s",
              sign(numbers.unit()),
              sign(unit),
              percentDiffers ? "12% is read as 0.12." : "Nothing was converted."));
    }
    if (unit.equals(DAYS) && numbers.hasNonZero()) {
      tallies.remark(
          cells.notice(
              Code.CHANGED_UNIT,
              "column %s has bare numbers, but had times in training. They are taken as days."));
    }
    scale.encode(numbers.values(), cells, rows, offset, tallies);
  }

  private static String sign(String unit) {
    return unit.isEmpty() ? "bare numbers" : "the sign " + unit;
  }

  @Override
  public String spell(double[] numbers) {
    if (scale.marksAsMissing(numbers)) {
      return Words.MISSING;
    }
    double restored = scale.restore(numbers[0]);
    // Undoing the scale leaves a little rounding where there was a zero.
    double value = Math.abs(restored) < 1e-12 * Math.abs(scale.centre()) ? 0 : restored;
    return switch (unit) {
      case "%" -> Words.rounded(100 * value, 6) + unit;
      case DAYS -> Words.rounded(value, 6) + " " + unit;
      default -> unit + Words.rounded(value, 6);
    };
  }

  @Override
  public Type type() {
    return Type.NUMBER;
  }

  @Override
  public String description() {
    return scale.centreName()
        + " "
        + Words.rounded(scale.centre())
        + ", deviation "
        + Words.rounded(scale.deviation())
        + (unit.equals(DAYS) ? " days" : "")
        + scale.remarks();
  }

  @Override
  public Json toJson() {
    Json.Fields json = scale.addTo(jsonOfType("number"));
    return unit.isEmpty() ? json : json.put("unit", unit);
  }

  static NumberFeature fromJson(String column, Json json) {
    return new NumberFeature(
        column, Scale.fromJson(json), json.find("unit").map(Json::text).orElse(""));
  }
}
