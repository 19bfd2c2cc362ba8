package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.Feature;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the categories that a feature lacks. */
final class NewCategories {
  private NewCategories() {}

  /** The feature with the new categories of these cells, in order of first appearance. */
  static FittedFeature grown(FittedFeature feature, Column cells, NewValueNotices arrivals) {
    List<String> found = found(feature, cells, arrivals);
    if (found.isEmpty()) {
      return feature;
    }
    return feature instanceof BinaryFeature binary
        ? binary.plus(found)
        : ((CategoryFeature) feature).plus(found);
  }

  static List<String> found(FittedFeature feature, Column cells, NewValueNotices arrivals) {
    int room = room(feature);
    List<String> known = levels(feature);
    List<String> texts = DistinctValues.written(cells).toList();
    List<String> coming =
        texts.stream().distinct().filter(text -> !cells.isMissingWord(text)).toList();
    Spellings spellings = new Spellings(known, spelling(feature), cells.isText(), coming);
    int[] synonyms =
        feature.type() == Feature.Type.BOOLEAN && feature instanceof BinaryFeature binary
            ? binary.positions(cells)
            : new int[0];
    Set<String> waiting = new HashSet<>(coming);
    List<String> found = new ArrayList<>();
    for (int row = 0; row < texts.size() && found.size() < room; row++) {
      String text = texts.get(row);
      if (waiting.remove(text)
          && (synonyms.length == 0 || synonyms[row] < 0)
          && spellings.add(text)) {
        found.add(spellings.rule().name(text));
        arrivals.add(cells, row);
      }
    }
    if (!found.isEmpty() && !spellings.rule().isStrict()) {
      Spellings.Doubt.among(Words.concat(known, found), known.size())
          .ifPresent(
              doubt ->
                  arrivals.add(
                      doubt.notice(
                          cells,
                          Code.SIMILAR_CATEGORIES,
                          "column %s ",
                          "count as two categories")));
    }
    return found;
  }

  /** The categories that a model file adds to a feature as it was trained. */
  static List<String> fromJson(FittedFeature trained, Json json) {
    List<String> added = json.find("added").map(list -> list.items(Json::text)).orElse(List.of());
    Set<String> names = new HashSet<>(levels(trained));
    if (added.size() > room(trained)
        || added.stream().anyMatch(level -> level.isBlank() || !names.add(level))) {
      throw new Json.Malformed(
          "the added categories of column "
              + Place.quote(trained.column())
              + " are blank, repeated or too many");
    }
    return added;
  }

  /** How many more categories it can take; 0 if it is no column of categories. */
  static int room(FittedFeature feature) {
    if (feature instanceof BinaryFeature binary) {
      return CategoryFeature.MOST_LEVELS - binary.levels().size();
    }
    return feature instanceof CategoryFeature category ? category.room() : 0;
  }

  private static List<String> levels(FittedFeature feature) {
    return feature instanceof CategoryFeature category
        ? category.levels()
        : ((BinaryFeature) feature).levels();
  }

  static Spellings.Rule spelling(FittedFeature feature) {
    return feature instanceof CategoryFeature category
        ? category.spelling()
        : ((BinaryFeature) feature).spelling();
  }
}
