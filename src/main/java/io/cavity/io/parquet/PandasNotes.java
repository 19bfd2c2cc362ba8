package io.cavity.io.parquet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** What pandas notes in a Parquet file about the frame that it was. */
public final class PandasNotes {
  /** Python writes NaN where JSON has no such word. */
  private static final JsonFactory PYTHON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private static final String NAME = "field_name";

  private final Set<String> index = new HashSet<>();
  private final Map<String, Map<String, String>> columns = new HashMap<>();
  private Optional<Range> range = Optional.empty();
  private Optional<String> last = Optional.empty();

  /** A named index of evenly spaced numbers, which has no column in the file. */
  public record Range(String name, long start, long stop, long step) {
    long size() {
      return step == 0 ? -1 : Math.max(0, -Math.floorDiv(start - stop, step));
    }
  }

  PandasNotes(String text) {
    Map<String, List<Map<String, String>>> lists = new HashMap<>();
    try (JsonParser in = PYTHON.createParser(ObjectReadContext.empty(), text)) {
      in.nextToken();
      for (String key = in.nextName(); key != null; key = in.nextName()) {
        if (in.nextToken() == JsonToken.START_ARRAY) {
          lists.put(key, entries(in));
        }
        in.skipChildren();
      }
    }
    for (Map<String, String> entry : lists.getOrDefault("index_columns", List.of())) {
      String name = entry.getOrDefault("name", "");
      if (!"range".equals(entry.get("kind"))) {
        index.add(entry.getOrDefault(NAME, name));
      } else if (!name.isEmpty()) {
        range =
            Optional.of(
                new Range(name, whole(entry, "start"), whole(entry, "stop"), whole(entry, "step")));
      }
    }
    for (Map<String, String> entry : lists.getOrDefault("columns", List.of())) {
      String name = entry.getOrDefault(NAME, entry.getOrDefault("name", ""));
      columns.putIfAbsent(name, entry);
      last = index.contains(name) ? last : Optional.of(name);
    }
  }

  /** The plain values of each object in a list. A text alone is a column's name. */
  private static List<Map<String, String>> entries(JsonParser in) {
    List<Map<String, String>> entries = new ArrayList<>();
    while (in.nextToken() != JsonToken.END_ARRAY) {
      Map<String, String> entry = new HashMap<>();
      if (in.isExpectedStartObjectToken()) {
        for (String key = in.nextName(); key != null; key = in.nextName()) {
          if (in.nextToken().isScalarValue() && !in.hasToken(JsonToken.VALUE_NULL)) {
            entry.put(key, in.getString());
          }
          in.skipChildren();
        }
      } else {
        entry.put(NAME, in.getString());
        in.skipChildren();
      }
      entries.add(entry);
    }
    return entries;
  }

  private static long whole(Map<String, String> entry, String key) {
    return Long.parseLong(entry.getOrDefault(key, "0"));
  }

  Optional<Range> range() {
    return range;
  }

  /**
   * A table's columns. Its index and the keys of its partitions come first, so that neither is
   * taken for the label, unless such a key was the frame's last column.
   */
  public List<String> order(List<String> keys, List<String> stored) {
    return Stream.concat(keys.stream(), stored.stream())
        .sorted(
            Comparator.comparing((String name) -> !index.contains(name))
                .thenComparing(name -> keys.contains(name) && last.equals(Optional.of(name))))
        .toList();
  }

  boolean isCategory(String column) {
    return noted(column, "pandas_type").equals("categorical");
  }

  /** Such as timedelta64[ns]; empty if none is noted. */
  String numpyType(String column) {
    return noted(column, "numpy_type");
  }

  private String noted(String column, String key) {
    return columns.getOrDefault(column, Map.of()).getOrDefault(key, "");
  }
}
