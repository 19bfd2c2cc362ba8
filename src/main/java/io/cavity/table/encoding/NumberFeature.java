package io.cavity.table.encoding;

import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;

/**
 * A column of numbers.
 *
 * @param unit the sign or the word that the training cells had, "days", or empty
 */
record NumberFeature(String column, Scale scale, MissingCodes codes, String unit)
    implements QuantityFeature {

  private static final String REMEDY = "give {categorical} or {ignore} for the column";

  static NumberFeature fit(Column cells, NumberColumn.Form form, ScaleRule rule, boolean hasCodes) {
    NumberColumn numbers = new NumberColumn(cells, form, REMEDY);
    MissingCodes codes = hasCodes ? MissingCodes.among(numbers.values, false) : MissingCodes.NONE;
    Scale scale = Scale.fit(codes.removedFrom(numbers.values), rule);
    return new NumberFeature(cells.name(), scale, codes, numbers.unit);
  }

  @Override
  public NumberFeature with(Scale other, MissingCodes otherCodes) {
    return new NumberFeature(column, other, otherCodes, unit);
  }

  @Override
  public double[] read(Column cells, CellTallies tallies) {
    NumberColumn.Form form =
        unit.equals(NumberColumn.DAYS)
            ? NumberColumn.Form.TIMES
            : isSign() ? NumberColumn.Form.SIGNED : NumberColumn.Form.MEASURES;
    NumberColumn numbers = new NumberColumn(cells, form, "fit again with {categorical}");
    numbers.requireUnit(unit);
    return numbers.values;
  }

  /** Whether the unit is none, or a percent or currency sign. */
  private boolean isSign() {
    return unit.isEmpty() || unit.matches("%|.*\\p{Sc}");
  }

  @Override
  public String spell(double[] numbers) {
    if (scale.marksAsMissing(numbers)) {
      return Words.MISSING;
    }
    double restored = scale.restore(numbers[0]);
    // Undoing the scale leaves a little rounding where there was a zero.
    double value = Math.abs(restored) < 1e-12 * Math.abs(scale.centre()) ? 0 : restored;
    if (unit.equals("%")) {
      return Words.rounded(100 * value, 6) + unit;
    }
    return isSign() ? unit + Words.rounded(value, 6) : Words.rounded(value, 6) + " " + unit;
  }

  @Override
  public Type type() {
    return Type.NUMBER;
  }

  @Override
  public String description() {
    return scale.description(Words.rounded(scale.centre()), isSign() ? "" : " " + unit);
  }

  @Override
  public Json toJson() {
    Json.Fields json = codes.addTo(scale.addTo(jsonOfType("number")));
    return unit.isEmpty() ? json : json.put("unit", unit);
  }

  static NumberFeature fromJson(String column, Json json) {
    return new NumberFeature(
        column,
        Scale.fromJson(json),
        MissingCodes.fromJson(json),
        json.find("unit").map(Json::text).orElse(""));
  }
}
