package io.cavity.table.encoding;

import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Finds the categories that a feature lacks. */
public final class NewCategories {
  private NewCategories() {}

  /** The feature with the new categories of the labelled rows, in order of first appearance. */
  public static FittedFeature grown(
      FittedFeature feature,
      Function<String, Column> columns,
      boolean[] labelled,
      NewValueNotices arrivals) {
    int room = room(feature);
    if (room <= 0 || labelled.length == 0) {
      return feature;
    }
    Column cells = columns.apply(feature.column());
    Set<String> keys = keys(feature);
    UnaryOperator<String> key = keyOf(feature);
    Set<String> met = new HashSet<>();
    List<String> found = new ArrayList<>();
    for (int row = 0; row < labelled.length && found.size() < room; row++) {
      String text = cells.text(row);
      if (labelled[row]
          && met.add(text)
          && !cells.isMissingWord(text)
          && keys.add(key.apply(text))) {
        found.add(text);
        arrivals.add(cells, row);
      }
    }
    if (found.isEmpty()) {
      return feature;
    }
    return feature instanceof BinaryFeature binary
        ? binary.plus(found)
        : ((CategoryFeature) feature).plus(found);
  }

  /** The categories that a model file adds to a feature as it was trained. */
  static List<String> fromJson(FittedFeature trained, Json json) {
    List<String> added = json.find("added").map(list -> list.items(Json::text)).orElse(List.of());
    Set<String> keys = keys(trained);
    UnaryOperator<String> key = keyOf(trained);
    for (String level : added) {
      if (Words.key(level).isEmpty()
          || !keys.add(key.apply(level))
          || added.size() > room(trained)) {
        throw new Json.Malformed(
            "the added categories of column "
                + Place.quote(trained.column())
                + " are blank, repeated or too many");
      }
    }
    return added;
  }

  private static int room(FittedFeature feature) {
    if (feature instanceof BinaryFeature binary) {
      return CategoryFeature.MOST_LEVELS - 2 - binary.added().size();
    }
    return feature instanceof CategoryFeature category ? category.room() : 0;
  }

  private static Set<String> keys(FittedFeature feature) {
    return feature instanceof CategoryFeature category
        ? new Spellings(category.levels(), category.spelling()).keys()
        : ((BinaryFeature) feature).keys();
  }

  /** What is equal for two texts of one category. */
  public static UnaryOperator<String> keyOf(FittedFeature feature) {
    return feature instanceof CategoryFeature category ? category.spelling()::key : Words::key;
  }
}
