package io.cavity.table.encoding;

import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A label of numbers.
 *
 * @param unit what the training cells were written with, such as "kg"; or empty
 */
public record Numbers(String unit, Spellings.Rule spelling) implements Label {
  /** Rows are put into so many strata of about equal size. */
  private static final int STRATA = 5;

  private static final String REMEDY = "choose another {label} or {target}";

  /** Finds the unit of a training column. */
  public static Numbers fit(Column cells, Spellings.Rule spelling) {
    return new Numbers(read(cells).unit, spelling);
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
    return numbers.values;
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
      labelled[row] =
          !Double.isNaN(cells.plainNumber(row)) || !cells.missing().amongNumbers(cells.text(row));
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
    return json.put("target", kind().toString())
        .putIfAny("label_unit", unit)
        .put("spelling", spelling.toString());
  }

  public static Numbers fromJson(Json json) {
    return new Numbers(
        json.find("label_unit").map(Json::text).orElse(""),
        Spellings.Rule.fromJson(json, Spellings.Rule.SURE));
  }
}
