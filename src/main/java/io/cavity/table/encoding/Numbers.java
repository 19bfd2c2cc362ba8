package io.cavity.table.encoding;

import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.TimeText;
import io.cavity.table.cell.Units;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A label of numbers.
 *
 * @param unit what the training cells were written with, such as "kg"; or empty
 * @param codes the training cells' numbers that stand for no label, such as −9999
 * @param size a power of two that bounds the other training values, by which later codes are known;
 *     infinite if every number is a value
 */
public record Numbers(String unit, Spellings.Rule spelling, List<Double> codes, double size)
    implements Label {
  /** Rows are put into so many strata of about equal size. */
  private static final int STRATA = 5;

  private static final String REMEDY = "choose another {label} or {target}";

  /** One for which every number is a value. */
  public Numbers(String unit, Spellings.Rule spelling) {
    this(unit, spelling, List.of(), Double.POSITIVE_INFINITY);
  }

  /** Finds the unit of a training column, and any codes if it may have some. */
  public static Numbers fit(Column cells, Spellings.Rule spelling, boolean mayHaveCodes) {
    NumberColumn numbers = read(cells);
    List<Double> codes = mayHaveCodes ? MissingCodes.amongLabels(numbers.values) : List.of();
    double most =
        Arrays.stream(numbers.values)
            .filter(y -> !Double.isNaN(y) && !codes.contains(y))
            .map(Math::abs)
            .max()
            .orElse(0);
    return mayHaveCodes && most > 0
        ? new Numbers(numbers.unit, spelling, codes, 2 * Math.scalb(1.0, Math.getExponent(most)))
        : new Numbers(numbers.unit, spelling);
  }

  /** Whether a text is a number in any of the ways that a label may be written. */
  public static boolean isWritten(String text) {
    return NumberText.isNumber(text)
        || !Units.of(text).isEmpty()
        || !Double.isNaN(TimeText.days(text));
  }

  private boolean isCode(double value) {
    return (!codes.isEmpty() && codes.contains(value)) || MissingCodes.isLaterCode(value, size);
  }

  private static NumberColumn read(Column cells) {
    return new NumberColumn(cells, NumberColumn.Form.MEASURES, REMEDY);
  }

  @Override
  public LabelKind kind() {
    return LabelKind.NUMBER;
  }

  @Override
  public double[] values(Column cells) {
    NumberColumn numbers = read(cells);
    numbers.requireUnit(unit);
    return Arrays.stream(numbers.values).map(y -> isCode(y) ? Double.NaN : y).toArray();
  }

  @Override
  public int[] strata(double[] values) {
    return fifths(values);
  }

  /** Counted from the lowest without a gap, with equal values together, and −1 for NaN. */
  public static int[] fifths(double[] values) {
    double[] sorted = Arrays.stream(values).filter(y -> !Double.isNaN(y)).sorted().toArray();
    double[] tops =
        IntStream.range(1, sorted.length == 0 ? 0 : STRATA)
            .mapToDouble(k -> sorted[(int) ((sorted.length - 1L) * k / STRATA)] + 0.0)
            .distinct()
            .toArray();
    int[] strata = new int[values.length];
    for (int i = 0; i < values.length; i++) {
      strata[i] = Double.isNaN(values[i]) ? -1 : 0;
      for (double top : tops) {
        strata[i] += values[i] > top ? 1 : 0;
      }
    }
    return strata;
  }

  @Override
  public boolean[] labelled(Column cells) {
    boolean[] labelled = new boolean[cells.size()];
    for (int row = 0; row < labelled.length; row++) {
      double value = cells.number(row);
      labelled[row] =
          Double.isNaN(value) ? !cells.missing().amongNumbers(cells.text(row)) : !isCode(value);
    }
    return labelled;
  }

  @Override
  public boolean isMissing(String text, Missing missing, boolean isText) {
    return missing.amongNumbers(text);
  }

  /** No marker can be a number. */
  @Override
  public void requireRareMarkers(Column cells) {}

  @Override
  public Numbers grownBy(Column cells, Consumer<Notice> warnings) {
    return this;
  }

  @Override
  public Json.Fields addTo(Json.Fields json) {
    if (Double.isFinite(size)) {
      json.put("label_codes", Json.of(codes, Json.Numeral::new)).put("label_size", size);
    }
    return json.put("target", kind().toString())
        .putIfAny("label_unit", unit)
        .put("spelling", spelling.toString());
  }

  public static Numbers fromJson(Json json) {
    return new Numbers(
        json.find("label_unit").map(Json::text).orElse(""),
        Spellings.Rule.fromJson(json, Spellings.Rule.SURE),
        json.find("label_codes").map(all -> all.items(Json::number)).orElse(List.of()),
        json.find("label_size").map(Json::number).orElse(Double.POSITIVE_INFINITY));
  }
}
