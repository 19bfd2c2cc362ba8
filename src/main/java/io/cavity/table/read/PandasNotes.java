package io.cavity.table.read;

import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.io.parquet.ParquetInput;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ObjLongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What pandas notes in a Parquet file, where Parquet has no type for it. */
final class PandasNotes {
  private static final Pattern DURATION =
      Pattern.compile("(?:timedelta64|duration)\\[(s|ms|us|ns)].*");
  private static final Map<String, Double> TICKS_IN_A_SECOND =
      Map.of("s", 1.0, "ms", 1e3, "us", 1e6, "ns", 1e9);

  private final List<Json> index;
  private final Map<Json, Json> columnsByName = new HashMap<>();

  /** A named index of evenly spaced numbers, which has no column in the file. */
  record Range(String name, double start, double step) {}

  PandasNotes(Optional<String> text) {
    Json notes = JsonText.readForeign(text.orElse("{}"));
    index = notes.find("index_columns").map(Json::items).orElse(List.of());
    for (Json column : notes.find("columns").map(Json::items).orElse(List.of())) {
      column.find("field_name").ifPresent(name -> columnsByName.putIfAbsent(name, column));
    }
  }

  boolean isIndex(String column) {
    return index.contains(new Json.Text(column));
  }

  Optional<Range> range() {
    return index.stream()
        .filter(
            each ->
                each instanceof Json.Fields
                    && each.get("name") instanceof Json.Text name
                    && !name.value().isEmpty())
        .map(
            each ->
                new Range(
                    each.get("name").text(), each.get("start").number(), each.get("step").number()))
        .findFirst();
  }

  boolean isCategory(String column) {
    return noted(column, "pandas_type").equals("categorical");
  }

  /** For a column of durations or periods, what makes a cell of the whole number that is stored. */
  Optional<ObjLongConsumer<ParquetInput.Sink>> meaning(String column)
      throws ParquetInput.Unsupported {
    String type = noted(column, "numpy_type");
    Matcher duration = DURATION.matcher(type);
    if (duration.matches()) {
      double day = 86_400 * Objects.requireNonNull(TICKS_IN_A_SECOND.get(duration.group(1)));
      return Optional.of((cells, ticks) -> cells.number(ticks / day));
    }
    if (!type.startsWith("period[")) {
      return Optional.empty();
    }
    return Optional.of(
        switch (type) {
          case "period[D]" -> (cells, days) -> cells.text(LocalDate.ofEpochDay(days).toString());
          case "period[M]" ->
              (cells, months) -> cells.text(YearMonth.of(1970, 1).plusMonths(months).toString());
          case "period[Q-DEC]" ->
              (cells, quarters) ->
                  cells.text(
                      (1970 + Math.floorDiv(quarters, 4)) + "Q" + (1 + Math.floorMod(quarters, 4)));
          case "period[Y-DEC]" -> (cells, years) -> cells.number(1970.0 + years);
          default ->
              throw new ParquetInput.Unsupported(
                  "has the column \"%s\" of the type %s. Write it as dates, with to_timestamp"
                      .formatted(column, type));
        });
  }

  private String noted(String column, String key) {
    return Optional.ofNullable(columnsByName.get(new Json.Text(column)))
        .flatMap(each -> each.find(key))
        .map(Json::text)
        .orElse("");
  }
}
