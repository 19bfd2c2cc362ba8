package io.cavity.fit;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.Encoder;
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What there is to tell a user about the blocks of a stream, in bounded memory. */
final class StreamNotices {
  private static final int MOST_WARNINGS = 100;

  private final Set<Notice> notices;

  private long untold;
  private String source = "";
  private int rowsRead;
  private long unlabelled;
  private Place firstUnlabelled = Place.NOWHERE;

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

  void read(Table block, int[] withoutLabel, List<Notice> news) {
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
    return all;
  }
}
