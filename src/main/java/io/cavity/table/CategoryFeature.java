package io.cavity.table;

import io.cavity.io.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A column of categories, as one 0 or 1 for each. A cell that fits none gets their shares of the
 * training rows, which is the mean of each of these numbers.
 *
 * @param levels the categories; the empty one, if training had missing cells, stands for those
 * @param counts how many training rows each level has
 */
record CategoryFeature(String column, List<String> levels, List<Integer> counts)
    implements FittedFeature {
  static CategoryFeature fit(Column cells, Levels found) {
    List<String> levels = new ArrayList<>(found.names());
    List<Integer> counts = new ArrayList<>();
    for (String level : levels) {
      counts.add(found.count(level));
    }
    if (found.total() < cells.size()) {
      levels.add("");
      counts.add(cells.size() - found.total());
    }
    return new CategoryFeature(cells.name(), List.copyOf(levels), List.copyOf(counts));
  }

  @Override
  public void encode(Column cells, double[][] rows, int offset, Notices notices) {
    Map<String, Integer> positions = positions(levels);
    double total = 0;
    for (int count : counts) {
      total += count;
    }
    for (int row = 0; row < rows.length; row++) {
      String text = cells.text(row);
      boolean missing = cells.missing().amongWords(text);
      Integer position = positions.get(missing ? "" : Words.key(text));
      if (position != null) {
        rows[row][offset + position] = 1;
        continue;
      }
      for (int level = 0; level < width(); level++) {
        rows[row][offset + level] = counts.get(level) / total;
      }
      if (missing) {
        notices.missing(cells, row);
      } else {
        notices.unseen(cells, row);
      }
    }
  }

  private static Map<String, Integer> positions(List<String> levels) {
    Map<String, Integer> positions = new HashMap<>();
    for (int level = 0; level < levels.size(); level++) {
      positions.put(Words.key(levels.get(level)), level);
    }
    return positions;
  }

  @Override
  public int width() {
    return levels.size();
  }

  @Override
  public boolean isConstant() {
    return levels.size() == 1;
  }

  @Override
  public String kind() {
    return "category";
  }

  @Override
  public String description() {
    List<String> shown = new ArrayList<>(levels);
    shown.replaceAll(level -> level.isEmpty() ? "(missing)" : level);
    return levels.size()
        + (levels.size() == 1 ? " category: " : " categories: ")
        + Words.list(shown);
  }

  @Override
  public Json toJson() {
    return jsonOfType("category")
        .put("levels", levels)
        .put("counts", Json.of(counts, count -> new Json.Numeral(count)));
  }

  static CategoryFeature fromJson(String column, Json json) {
    List<String> levels = json.get("levels").items(Json::text);
    List<Integer> counts = json.get("counts").items(Json::integer);
    if (levels.isEmpty()
        || positions(levels).size() != levels.size()
        || counts.size() != levels.size()
        || Collections.min(counts) < 1) {
      throw new Json.Malformed(
          "the categories of column " + Words.quote(column) + " do not fit their counts");
    }
    return new CategoryFeature(column, levels, counts);
  }
}
