package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import java.util.ArrayList;
import java.util.List;

/** The first cell that has a new class or category. */
record NewValue(Column cells, int row) {
  private static final int NAMED = 5;

  /** One warning for each of the first few, and one for the rest. */
  static List<Notice> notices(List<NewValue> all, Code code, String noun, String plural) {
    int named = all.size() > NAMED + 1 ? NAMED : all.size();
    List<Notice> notices = new ArrayList<>();
    for (NewValue value : all.subList(0, named)) {
      String text = Place.quote(value.cells.text(value.row));
      notices.add(Notice.of(code, "%s: new %s %s.", value.place(), noun, text));
    }
    if (named < all.size()) {
      Notice rest =
          Notice.of(code, "{#} more new %s; first at %s.", plural, all.get(named).place());
      notices.add(rest.counting(all.size() - named));
    }
    return notices;
  }

  Place place() {
    return cells.place(row);
  }
}
