package io.cavity.cli;

import io.cavity.io.Json;
import io.cavity.io.JsonText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a program computed, without its wording: numbers and short names, each under a key. A key is
 * a column of a table or a path in JSON, and the items of a list share one.
 */
final class Results {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
  private static final Pattern SENTENCE = Pattern.compile("(?s)\\S+\\s+\\S+\\s+\\S.*");
  private static final Pattern CELL = Pattern.compile(",(?=([^\"]*\"[^\"]*\")*[^\"]*$)");

  /** These keys must be there, but hold wording, or say how a run went and not what it found. */
  private static final Pattern INCIDENTAL =
      Pattern.compile(
          "warnings|notices|origin|backend|description|reason|iterations|fits|(.*_)?seconds");

  private static final String ANYTHING = "*";

  private final Map<String, List<String>> values = new LinkedHashMap<>();

  /** Reads what {@link #toString} wrote. */
  static Results parse(String text) {
    Results results = new Results();
    for (String line : text.lines().toList()) {
      List<String> cells = List.of(line.split("\t", -1));
      results.values.put(cells.get(0), new ArrayList<>(cells.subList(1, cells.size())));
    }
    return results;
  }

  Results add(String key, String value) {
    values
        .computeIfAbsent(key, k -> new ArrayList<>())
        .add(SENTENCE.matcher(value.strip()).matches() ? ANYTHING : value.replaceAll("\\s", " "));
    return this;
  }

  Results addJson(String key, Json json) {
    if (json instanceof Json.Fields fields) {
      for (String name : fields.keys()) {
        if (INCIDENTAL.matcher(name).matches()) {
          add(key + "." + name, ANYTHING);
        } else {
          addJson(key + "." + name, fields.get(name));
        }
      }
    } else if (json instanceof Json.Items items) {
      if (items.values().isEmpty()) {
        add(key, "[]");
      }
      items.values().forEach(item -> addJson(key, item));
    } else {
      add(key, json instanceof Json.Text text ? text.value() : JsonText.of(json));
    }
    return this;
  }

  Results addCsv(String key, String csv) {
    List<String[]> rows = csv.lines().map(line -> CELL.split(line, -1)).toList();
    for (String[] row : rows.stream().skip(1).toList()) {
      for (int column = 0; column < row.length; column++) {
        add(key + "." + rows.get(0)[column], row[column]);
      }
    }
    return this;
  }

  Results addAll(Results other) {
    values.putAll(other.values);
    return this;
  }

  Results only(Predicate<String> wanted) {
    Results some = new Results().addAll(this);
    some.values.keySet().removeIf(wanted.negate());
    return some;
  }

  /**
   * How each of these keys fares in later results, which may have more keys. Numbers must agree
   * within the tolerance times the larger of their size and 0.01.
   */
  Map<String, String> differences(Results later, double tolerance) {
    Map<String, String> differences = new LinkedHashMap<>();
    values.forEach(
        (key, then) -> {
          List<String> now = later.values.get(key);
          if (now == null) {
            differences.put(key, "is gone");
          } else if (now.size() != then.size()) {
            differences.put(key, "had " + then.size() + " values, and has " + now.size());
          } else {
            for (int i = 0; i < then.size(); i++) {
              if (!agree(then.get(i), now.get(i), tolerance)) {
                differences.putIfAbsent(key, "was " + then.get(i) + ", and is " + now.get(i));
              }
            }
          }
        });
    return differences;
  }

  private static boolean agree(String then, String now, double tolerance) {
    if (NUMBER.matcher(then).matches() && NUMBER.matcher(now).matches()) {
      double expected = Double.parseDouble(then);
      return Math.abs(Double.parseDouble(now) - expected)
          <= tolerance * Math.max(Math.abs(expected), 0.01);
    }
    return then.equals(now) || (then.equals(ANYTHING) && !now.isEmpty());
  }

  /** A line for each key, with tabs before its values. Numbers keep eight digits. */
  @Override
  public String toString() {
    return values.entrySet().stream()
        .map(
            entry ->
                thinned(entry.getValue()).stream()
                    .map(Results::brief)
                    .collect(Collectors.joining("\t", entry.getKey() + "\t", "\n")))
        .collect(Collectors.joining());
  }

  /** Of very many values, such as a whole matrix, their count and an even sample. */
  private static List<String> thinned(List<String> all) {
    if (all.size() <= 2000) {
      return all;
    }
    List<String> some = new ArrayList<>(List.of(all.size() + " values:"));
    for (long i = 0; i < 500; i++) {
      some.add(all.get((int) (i * (all.size() - 1) / 499)));
    }
    return some;
  }

  private static String brief(String value) {
    return NUMBER.matcher(value).matches() && value.length() > 10
        ? new BigDecimal(value, new MathContext(8)).stripTrailingZeros().toString()
        : value;
  }
}
