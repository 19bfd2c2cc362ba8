package io.cavity.model;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.model.state.Examples;
import io.cavity.table.Encoder;
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What there is to tell a user about the blocks of a stream, in bounded memory. */
final class StreamNotices {
  private static final int MOST_WARNINGS = 100;

  /** Labels count as sorted if they change this many times more rarely than when shuffled. */
  private static final int RARER = 10;

  private final Set<Notice> notices;
  private final Map<String, Long> counts = new HashMap<>();
  private long untold;
  private String source = "";
  private int rowsRead;
  private long unlabelled;
  private Place firstUnlabelled = Place.NOWHERE;
  private String lastLabel = "";
  private long runs;

  StreamNotices(List<Notice> earlier) {
    notices = new LinkedHashSet<>(earlier);
  }

  boolean isFresh() {
    return source.isEmpty();
  }

  /** How many rows of this source came just before. */
  int rowsRead(String from) {
    return from.equals(source) ? rowsRead : 0;
  }

  void read(
      Table block, Examples examples, int[] withoutLabel, List<String> classes, List<Notice> news) {
    rowsRead = rowsRead(block.source()) + block.rowCount();
    source = block.source();
    for (List<Notice> some : List.of(block.notices(), news)) {
      for (Notice notice : some) {
        if (notices.size() < MOST_WARNINGS) {
          notices.add(notice);
        } else {
          untold++;
        }
      }
    }
    if (unlabelled == 0 && withoutLabel.length > 0) {
      firstUnlabelled = block.placeOf(withoutLabel[0]);
    }
    unlabelled += withoutLabel.length;
    for (int label : examples.labels()) {
      runs += classes.get(label).equals(lastLabel) ? 0 : 1;
      lastLabel = classes.get(label);
      counts.merge(lastLabel, 1L, Long::sum);
    }
  }

  List<Notice> all(Encoder encoder) {
    List<Notice> all = new ArrayList<>(notices);
    if (untold > 0) {
      all.add(Notice.of(Code.NOT_SHOWN, "There were {#} more warnings.").counting(untold));
    }
    if (unlabelled > 0) {
      all.add(Encoder.unlabelled(unlabelled, firstUnlabelled));
    }
    all.addAll(encoder.notices());
    double rows = counts.values().stream().mapToDouble(count -> count).sum();
    double shuffled =
        counts.values().stream().mapToDouble(count -> count * (1 - count / rows)).sum();
    if (RARER * runs < shuffled) {
      all.add(
          Notice.of(
              Code.SORTED_ROWS,
              "The rows seem to be sorted by class. Online learning depends on their order, and its running error then means little: shuffle them if you can."));
    }
    return all;
  }
}
