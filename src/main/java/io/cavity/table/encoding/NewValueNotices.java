package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Warnings about new classes or categories: one for each of the first few, and one for the rest.
 */
public final class NewValueNotices {
  private static final int NAMED = 5;

  private final Code code;
  private final String noun;
  private final String plural;
  private final List<Notice> named = new ArrayList<>();
  private final List<Notice> remarks = new ArrayList<>();
  private int count;

  NewValueNotices(Code code, String noun, String plural) {
    this.code = code;
    this.noun = noun;
    this.plural = plural;
  }

  void add(Column column, int row) {
    if (++count <= NAMED + 1) {
      named.add(
          Notice.of(
              code, "%s: new %s %s.", column.place(row), noun, Place.quote(column.text(row))));
    }
  }

  void add(Notice remark) {
    remarks.add(remark);
  }

  void report(Consumer<Notice> warnings) {
    remarks.forEach(warnings);
    if (count == named.size()) {
      named.forEach(warnings);
      return;
    }
    named.subList(0, NAMED).forEach(warnings);
    Notice rest =
        Notice.of(code, "{#} more new %s; first at %s.", plural, named.get(NAMED).place());
    warnings.accept(rest.counting(count - NAMED));
  }
}
