package io.cavity.io.parquet;

import io.cavity.io.Json;
import io.cavity.io.JsonText;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What pandas notes in a Parquet file about the frame that it was. */
public final class PandasNotes {
  private final Set<String> index = new HashSet<>();
  private final Map<String, Json> columns = new HashMap<>();
  private Optional<Range> range = Optional.empty();
  private Optional<String> last = Optional.empty();

  /** A named index of evenly spaced numbers, which has no column in the file. */
  public record Range(String name, long start, long stop, long step) {
    long size() {
      return step == 0 ? -1 : Math.max(0, -Math.floorDiv(start - stop, step));
    }
  }

  PandasNotes(String text) {
    Json notes = JsonText.readForeign(text);
    for (Json entry : list(notes, "index_columns")) {
      String name = nameOf(entry);
      if (!noted(entry, "kind").equals("range")) {
        index.add(name);
      } else if (!name.isEmpty()) {
        range =
            Optional.of(
                new Range(name, whole(entry, "start"), whole(entry, "stop"), whole(entry, "step")));
      }
    }
    for (Json entry : list(notes, "columns")) {
      String name = nameOf(entry);
      columns.putIfAbsent(name, entry);
      last = index.contains(name) ? last : Optional.of(name);
    }
  }

  private static List<Json> list(Json notes, String key) {
    return notes.find(key).orElse(null) instanceof Json.Items list ? list.values() : List.of();
  }

  /** A text alone is a column's name. */
  private static String nameOf(Json entry) {
    String field = entry instanceof Json.Text name ? name.value() : noted(entry, "field_name");
    return field.isEmpty() ? noted(entry, "name") : field;
  }

  /** Empty unless the entry has a plain value under this key. */
  private static String noted(@Nullable Json entry, String key) {
    Json value = entry instanceof Json.Fields ? entry.find(key).orElse(null) : null;
    return value instanceof Json.Text text ? text.value() : "";
  }

  private static long whole(Json entry, String key) {
    return noted(entry, key).isEmpty() ? 0 : Long.parseLong(noted(entry, key));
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
    return noted(columns.get(column), "pandas_type").equals("categorical");
  }

  /** Such as timedelta64[ns]; empty if none is noted. */
  String numpyType(String column) {
    return noted(columns.get(column), "numpy_type");
  }
}
