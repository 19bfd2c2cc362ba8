package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Some results of a released program, which an entry of the changelog says have changed. */
record Excuse(String program, String keys, String entry) {
  /** Each must name, by its bold title, an entry under the changelog's first heading. */
  static List<Excuse> parse(String table, String changelog) {
    String latest = changelog.split("(?m)^## ", 3)[1];
    return table
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(
            line -> {
              String[] cells = line.strip().split(" +\\| +", -1);
              assertThat(cells).as(line).hasSize(3);
              assertThat(latest).as("CHANGELOG.md").contains("**" + cells[2] + "**");
              return new Excuse(cells[0], cells[1], cells[2]);
            })
        .toList();
  }

  /** The program's differences that nothing excuses, and its excuses that excuse nothing. */
  static Map<String, String> unexplained(
      String program, Map<String, String> differences, List<Excuse> excuses) {
    Map<String, String> left = new TreeMap<>(differences);
    for (Excuse excuse : excuses) {
      if (excuse.program.equals(program)) {
        List<String> excused =
            differences.keySet().stream().filter(key -> key.matches(excuse.keys)).toList();
        excused.forEach(left::remove);
        if (excused.isEmpty()) {
          left.put(excuse.keys, "is excused, but has not changed");
        }
      }
    }
    return left;
  }
}
