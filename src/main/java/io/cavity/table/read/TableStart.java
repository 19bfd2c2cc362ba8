package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.Units;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds, in the first rows of a file, the titles, the header and the start of the data. */
final class TableStart {
  private final TableFile file;
  private final List<Row> rows;
  private final Missing missing;
  private final int usualSize;
  private final int usedSize;
  @Nullable Row header;
  private int next;

  TableStart(TableFile file, List<Row> rows) {
    this.file = file;
    this.rows = rows;
    this.missing = file.options.missing;
    List<Row> table = Row.withoutComments(rows);
    usualSize = Row.usualSize(table);
    int used = 1;
    for (Row row : table) {
      used = row.size() == usualSize ? Math.max(used, row.usedSize()) : used;
    }
    usedSize = used;

    int titles = file.options.skipLines == null ? countTitles() : 0;
    next = titles;
    if (file.options.header == null ? findHeader(titles) : file.options.header) {
      header = rows.get(next++);
    }
    file.lacksHeader = header == null;
    if (titles > 0) {
      if (header == null && !rows.get(titles - 1).startsWithHash()) {
        throw unclearTitle(rows.get(titles - 1));
      }
      file.warn(
          Notice.of(
                  Code.SKIPPED_LINES,
                  "%s: skipped {# title line} above line %s. To choose where the table starts, give {skip}.",
                  file.source(),
                  rows.get(titles).line())
              .at(file.source().row(rows.get(0).place()))
              .counting(titles));
    }
    if (header != null && lacksRowNames(titles)) {
      file.warnAt(
          header.place(),
          Code.ASSUMED_LAYOUT,
          "the header is one name short, so the first column is taken as row names.");
    }
    if (header != null && next < rows.size()) {
      lookUnder(header);
    }
  }

  private void lookUnder(Row names) {
    String place = rows.get(next).place();
    int survey = surveyRows(names);
    if (survey > 0) {
      String ids = survey > 1 ? ", and the row of ids below it" : "";
      file.warnAt(
          place, Code.SKIPPED_LINES, "skipped %s, which holds a survey's questions%s.", ids);
      next += survey;
    } else if (holdsUnits(next)) {
      file.warnAt(place, Code.SKIPPED_LINES, "skipped %s, which holds units.");
      next++;
    } else if (file.options.header == null) {
      refuseSecondHeader(names);
    }
  }

  /** The line of the last title, header or row of units; 0 if there is none. */
  long lastLine() {
    return next == 0 ? 0 : rows.get(next - 1).line();
  }

  /** One name a column; empty for a column that has none. */
  List<String> names() {
    if (header == null) {
      return Collections.nCopies(usedSize, "");
    }
    List<String> names = new ArrayList<>(header.texts().limit(header.usedSize()).toList());
    if (names.get(0).equals("#") && header.size() == usualSize + 1) {
      names.remove(0); // numpy writes "# a b c"
    } else if (names.get(0).startsWith("# ") && !names.get(0).startsWith("# of ")) {
      names.set(0, Words.trim(names.get(0).substring(1)));
    }
    if (lacksRowNames(rows.indexOf(header))) {
      names.add(0, "");
    }
    while (names.size() < Math.min(usedSize, header.size())) {
      names.add("");
    }
    return names;
  }

  private int countTitles() {
    int titles = 0;
    while (titles < rows.size() - 1 && isTooSmall(titles)) {
      titles++;
    }
    // A title may be as wide as the table, or wider; then only a clear header below gives it away.
    for (int row = titles; row < rows.size() - 1 && isOdd(rows.get(row)); row++) {
      Row below = rows.get(row + 1);
      if (!isOdd(below) && below.filledCells() >= usedSize - 1 && evidence(row + 1).surelyNames()) {
        return row + 1;
      }
    }
    return titles;
  }

  private boolean isTooSmall(int index) {
    Row row = rows.get(index);
    if (row.size() < usedSize) {
      return !lacksRowNames(index);
    }
    boolean sparse =
        2 * row.filledCells() <= usedSize
            && row.filledCells() < rows.get(rows.size() - 1).filledCells();
    return sparse
        && !(usedSize == 2 && row.text(0).isEmpty())
        && !HeaderEvidence.isValue(row.firstText())
        && !hasBlankNames(index);
  }

  /** Unlike a title, it has no header below it. */
  private boolean hasBlankNames(int index) {
    return rows.get(index).filledCells() > 1
        && evidence(index).surelyNames()
        && !evidence(index + 1).surelyNames();
  }

  /** Survey tools write each question under its name, and Qualtrics then a row of its own ids. */
  private int surveyRows(Row names) {
    if (next + 1 < rows.size() && rows.get(next + 1).firstText().matches("\\{.ImportId.*")) {
      return 2;
    }
    Row row = rows.get(next);
    IntPredicate isQuestion =
        cell ->
            row.text(cell).endsWith("?")
                && row.text(cell).contains(" ")
                && !names.text(cell).contains(" ");
    return 2 * IntStream.range(0, row.size()).filter(isQuestion).count() > row.size()
            && evidence(next).surelyNames()
        ? 1
        : 0;
  }

  private boolean isOdd(Row row) {
    return row.startsWithHash()
        || row.size() < usedSize
        || row.usedSize() > usedSize
        || row.filledCells() < usedSize - 1;
  }

  /** R writes a name in front of each row, and no cell above these names. */
  private boolean lacksRowNames(int index) {
    List<Row> below = below(index);
    Row row = rows.get(index);
    if (row.size() != usedSize - 1
        || row.size() < 2
        || below.size() < 2
        || row.startsWithHash()
        || evidence(index + 1).surelyNames()) {
      return false;
    }
    Set<String> rowNames = new HashSet<>();
    for (Row data : below) {
      String name = data.text(0);
      boolean measured =
          NumberText.isNumber(name)
              && !name.equals(Integer.toString(rowNames.size() + 1))
              && (below.size() < 20 || name.contains("."));
      if (data.size() != usualSize || measured || !rowNames.add(name)) {
        return false;
      }
    }
    return !HeaderEvidence.isValue(row.text(0));
  }

  private boolean findHeader(int index) {
    Row row = rows.get(index);
    HeaderEvidence evidence = evidence(index);
    Dialect usual = file.options.usual;
    if (2 * usual.namesIn(row) > row.filledCells()) {
      return true;
    }
    Optional<Boolean> names =
        usual.lacksHeader() && !evidence.surelyNames() && !row.text(0).equals("x1")
            ? Optional.of(false)
            : evidence.holdsNames();
    // Later copies of a header are skipped, so a row that has copies must be one beyond doubt.
    if (names.isEmpty()
        || (names.get()
            && !evidence.surelyNames()
            && below(index).stream().anyMatch(row::repeats))) {
      throw file.faultAt(
          row.place(),
          Code.AMBIGUOUS_LAYOUT,
          "this row could be column names or data. Give {header} or {no-header}.");
    }
    if (!names.get()) {
      file.warnAt(
          row.place(),
          Code.ASSUMED_LAYOUT,
          "%s looks like data, so the columns are named x1, x2 and so on. If it holds names, give {header}.");
    }
    return names.get();
  }

  private List<Row> below(int index) {
    return rows.subList(index + 1, rows.size());
  }

  /** A title with as many cells as the table cannot be told from the upper of two header rows. */
  private void refuseSecondHeader(Row first) {
    Row second = rows.get(next);
    if (!second.repeats(first) && evidence(next).namesSeveralNumbers()) {
      throw file.faultAt(
          "",
          Code.AMBIGUOUS_LAYOUT,
          "lines %1$s and %2$s both look like column names. Give {skip %1$s} to use the second, or {header} to use the first and read the second as data.",
          first.line(),
          second.line());
    }
  }

  private HeaderEvidence evidence(int index) {
    Row row = rows.get(index);
    List<Row> others = below(index).stream().filter(other -> !other.repeats(row)).toList();
    return new HeaderEvidence(row, others, missing);
  }

  /**
   * A row of units has words or dashes over the numbers, and nothing over the words. Most of those
   * words are common units, or stand in brackets.
   */
  private boolean holdsUnits(int index) {
    Row row = rows.get(index);
    List<Row> below = below(index);
    int filled = 0;
    int units = 0;
    int others = 0;
    for (int column = 0; column < row.size(); column++) {
      String text = row.text(column);
      boolean isBracketed =
          text.matches("[(\\[][^\\d<>].*[)\\]]|[(\\[]1[)\\]]")
              && !missing.amongWords(text.replaceAll("^.|.$", ""));
      if (HeaderEvidence.isValue(text) || (!text.isEmpty() && missing.amongWords(text))) {
        return false;
      } else if (HeaderEvidence.holdsValues(below, column, missing)) {
        filled += text.isEmpty() ? 0 : 1;
        units += isBracketed || Units.isKnown(text) ? 1 : 0;
        others += isBracketed || Units.isKnown(text) || missing.amongNumbers(text) ? 0 : 1;
      } else if (!isBracketed && !missing.amongNumbers(text)) {
        return false;
      }
    }
    return filled >= 2 && units > others && row.size() >= usedSize;
  }

  private InputException unclearTitle(Row row) {
    return file.faultAt(
        row.place(),
        Code.AMBIGUOUS_LAYOUT,
        "this row fills %s, but those below have %s. If it is a title, give {skip %s}; otherwise complete it, or give {delimiter}.",
        Words.count(row.filledCells(), "cell"),
        usedSize,
        row.line());
  }
}
