package io.cavity.table;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Warnings about cells, gathered into one for each kind of trouble and column. */
final class Notices {
  private record Subject(String column, String noun, String outcome) {}

  private static final class Tally {
    final String first;
    long count;

    Tally(String first) {
      this.first = first;
    }
  }

  private static final String MISSING = "missing cell";

  private final Map<Subject, Tally> tallies = new LinkedHashMap<>();
  private final Set<String> remarks = new LinkedHashSet<>();

  void missing(Column column, int row) {
    count(new Subject("", MISSING, "filled in from the training rows"), column, row);
  }

  void unseen(Column column, int row) {
    count(
        new Subject(
            column.name(),
            "cell",
            "with a category not seen in training, taken as the training average"),
        column,
        row);
  }

  void remark(String warning) {
    remarks.add(warning);
  }

  private void count(Subject subject, Column column, int row) {
    Tally tally = tallies.get(subject);
    if (tally == null) {
      String text = column.text(row);
      tally = new Tally(column.place(row) + (text.isEmpty() ? "" : " (" + Words.quote(text) + ")"));
      tallies.put(subject, tally);
    }
    tally.count++;
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>(remarks);
    for (Map.Entry<Subject, Tally> entry : tallies.entrySet()) {
      Subject subject = entry.getKey();
      Tally tally = entry.getValue();
      warnings.add(
          Words.count(tally.count, subject.noun)
              + " "
              + subject.outcome
              + "; first at "
              + tally.first
              + ".");
    }
    return List.copyOf(warnings);
  }
}
