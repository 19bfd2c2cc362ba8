package io.cavity.report;

import static java.util.stream.Collectors.joining;

import io.cavity.io.Json;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import org.apache.commons.io.function.Uncheck;

/**
 * A table whose cells have a form for people and one for programs. A column's key is its heading in
 * lower case with underscores, and a row may leave columns out.
 */
public final class Grid {

  private final Map<String, Boolean> isNumeric = new LinkedHashMap<>();
  private final List<Row> rows = new ArrayList<>();

  /** One row, filled from left to right. */
  public final class Row {
    private final Map<String, String> cells = new LinkedHashMap<>();
    private final Json.Fields json = Json.object();

    public Row text(String heading, String text) {
      return put(heading, text, new Json.Text(text));
    }

    public Row count(String heading, long count) {
      return put(heading, Long.toString(count), new Json.Numeral((double) count));
    }

    /** A number shown to at most so many significant digits. */
    public Row digits(String heading, double value, int significant) {
      return put(heading, Figures.brief(value, significant), new Json.Numeral(value));
    }

    public Row number(String heading, double value, int decimals) {
      return put(heading, Figures.fixed(value, decimals), new Json.Numeral(value));
    }

    public Row number(String heading, OptionalDouble value, int decimals) {
      return value.isPresent() ? number(heading, value.getAsDouble(), decimals) : this;
    }

    /** A score to four decimals, or to four digits if it is in units that may be of any size. */
    public Row figure(String heading, OptionalDouble value, boolean isInUnits) {
      return isInUnits && value.isPresent()
          ? brief(heading, value.getAsDouble())
          : number(heading, value, 4);
    }

    public Row brief(String heading, double value) {
      return digits(heading, value, 4);
    }

    public Row percent(String heading, double fraction) {
      return put(heading, Figures.percent(fraction), new Json.Numeral(fraction));
    }

    public Row percent(String heading, OptionalDouble fraction) {
      isNumeric.putIfAbsent(heading, true);
      return fraction.isPresent() ? percent(heading, fraction.getAsDouble()) : this;
    }

    /** Keeps the place of a column of numbers that only other rows have. */
    public Row blank(String heading) {
      isNumeric.putIfAbsent(heading, true);
      return this;
    }

    /** Words under no heading, which only people get. */
    public Row remark(String text) {
      isNumeric.putIfAbsent("", false);
      cells.put("", text);
      return this;
    }

    public Row flag(String heading, boolean value) {
      return put(heading, value ? "yes" : "no", new Json.Flag(value));
    }

    /** A value that only programs get. */
    public Row hidden(String key, Json value) {
      json.put(key, value);
      return this;
    }

    public Row hidden(String key, double value) {
      return hidden(key, new Json.Numeral(value));
    }

    public Row hidden(String key, String value) {
      return hidden(key, new Json.Text(value));
    }

    public Json.Fields json() {
      return json;
    }

    private Json scalar(String key) {
      Json value = json.find(key).filter(Grid::isScalar).orElse(new Json.Text(""));
      return value instanceof Json.Flag ? new Json.Text(String.valueOf(value.flag())) : value;
    }

    private Row put(String heading, String text, Json value) {
      isNumeric.putIfAbsent(heading, value instanceof Json.Numeral);
      cells.put(heading, text);
      return hidden(heading.toLowerCase(Locale.ROOT).replaceAll("[ -]", "_"), value);
    }
  }

  public Row row() {
    Row row = new Row();
    rows.add(row);
    return row;
  }

  public boolean isEmpty() {
    return rows.isEmpty();
  }

  /** An object for each row. */
  public Json json() {
    return Json.of(rows, row -> row.json);
  }

  /** The values of {@link #json} under their keys, apart from lists and objects. */
  String csv() {
    List<String> keys =
        rows.stream()
            .flatMap(row -> row.json.keys().stream().filter(key -> isScalar(row.json.get(key))))
            .distinct()
            .toList();
    StringWriter out = new StringWriter();
    if (keys.isEmpty()) {
      return "";
    }
    CsvRows csv = new CsvRows(out, keys, ',');
    rows.forEach(row -> csv.row(keys.stream().map(row::scalar).toList()));
    Uncheck.run(csv::finish);
    return out.toString();
  }

  private static boolean isScalar(Json value) {
    return !(value instanceof Json.Items || value instanceof Json.Fields);
  }

  public TextTable table() {
    List<String> headings = List.copyOf(isNumeric.keySet());
    String alignment = isNumeric.values().stream().map(is -> is ? "r" : "l").collect(joining());
    TextTable table = new TextTable(alignment).header(headings);
    for (Row row : rows) {
      table.row(headings.stream().map(heading -> row.cells.getOrDefault(heading, "")).toList());
    }
    return table;
  }
}
