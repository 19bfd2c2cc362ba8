package io.cavity.table.encoding;

import io.cavity.Place;
import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A feature whose cells are each one of some values, to which later rows can add. */
public interface Categorical extends Feature {
  /** Values past this many are pooled. */
  int MOST_LEVELS = 1_000;

  List<String> levels();

  Spellings.Rule spelling();

  /** How many more values can have a number of their own. */
  int room();

  Categorical plus(List<String> more);

  /** For each row, whether the cell is a known value under another word, as "y" is for "true". */
  default IntPredicate synonymsIn(Column cells) {
    return row -> false;
  }

  /** The values of these cells that it lacks and has room for, in order of first appearance. */
  default List<String> newLevels(Column cells, List<NewValue> arrivals) {
    List<String> texts = cells.written().toList();
    List<String> coming =
        texts.stream().distinct().filter(text -> !cells.isMissingWord(text)).toList();
    Spellings spellings = new Spellings(levels(), spelling(), cells.isText(), coming);
    IntPredicate isSynonym = synonymsIn(cells);
    Set<String> waiting = new HashSet<>(coming);
    List<String> found = new ArrayList<>();
    for (int row = 0, room = room(); row < texts.size() && found.size() < room; row++) {
      String text = texts.get(row);
      if (waiting.remove(text) && !isSynonym.test(row) && spellings.add(text)) {
        found.add(spellings.rule().name(text));
        arrivals.add(new NewValue(cells, row));
      }
    }
    return found;
  }

  /** With the values that a model file adds to the feature as it was trained. */
  default Categorical plusSaved(Json json) {
    List<String> added = json.find("added").map(list -> list.items(Json::text)).orElse(List.of());
    Set<String> names = new HashSet<>(levels());
    Json.Malformed.unless(
        added.size() <= room()
            && added.stream().allMatch(level -> !level.isBlank() && names.add(level)),
        "the added categories of column "
            + Place.quote(column())
            + " are blank, repeated or too many");
    return plus(added);
  }

  /** Which of these numbers is 1; -1 if none is. */
  static int marked(double[] row, int offset, int count) {
    return IntStream.range(0, count).filter(i -> row[offset + i] == 1).findFirst().orElse(-1);
  }
}
