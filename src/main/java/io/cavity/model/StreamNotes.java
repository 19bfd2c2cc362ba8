package io.cavity.model;

import io.cavity.table.Encoder;
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What there is to tell a user about the blocks of a stream, in bounded memory. */
final class StreamNotes {
  private static final int MOST_WARNINGS = 100;

  /** Labels count as sorted if they change this many times more rarely than when shuffled. */
  private static final int RARER = 10;

  private final Set<String> warnings;
  private final Map<String, Long> counts = new HashMap<>();
  private long untold;
  private String source = "";
  private int rowsRead;
  private long unlabelled;
  private String firstUnlabelled = "";
  private String lastLabel = "";
  private long runs;

  StreamNotes(List<String> earlier) {
    warnings = new LinkedHashSet<>(earlier);
  }

  boolean isFresh() { return source.isEmpty(); }

 /** How many rows of this source came just before. */
  int rowsRead(String from) {
    return from.equals(source) ? rowsRead : 0;
  }

  void read(Table block, Examples examples, List<String> classes, List<String> news) {
    rowsRead = rowsRead(block.source()) + block.rowCount();
    source = block.source();
    for (List<String> some : List.of(block.warnings(), news)) {
      for (String warning : some) {
        if (warnings.size() < MOST_WARNINGS) {
          warnings.add(warning);
        } else {
          untold++;
        }
      }
    }
    if (unlabelled == 0 && examples.count() < block.rowCount()) {
      firstUnlabelled = examples.firstGap(block);
    }
    unlabelled += block.rowCount() - examples.count();
    for (int label : examples.labels()) {
      runs += classes.get(label).equals(lastLabel) ? 0 : 1;
      lastLabel = classes.get(label);
      counts.merge(lastLabel, 1L, Long::sum);
    }
  }

  List<String> warnings(Encoder encoder) {
    List<String> all = new ArrayList<>(warnings);
    if (untold > 0) {
      all.add("There were " + untold + " more warnings.");
    }
    if (unlabelled > 0) {
      all.add(Examples.leftOut(unlabelled, firstUnlabelled));
    }
    all.addAll(encoder.warnings());
    double rows = counts.values().stream().mapToDouble(count -> count).sum();
    double shuffled =
        counts.values().stream().mapToDouble(count -> count * (1 - count / rows)).sum();
    if (RARER * runs < shuffled) {
      all.add(
          "The rows seem to be sorted by class. Online learning depends on their order, and its running error then means little: shuffle them if you can.");
    }
    return all;
  }
}
