package io.cavity.table.cell;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A column of a table: its cells, with what is needed to read them and to point at one.
 *
 * @param isText whether the source says that the cells are words, whatever they look like. Two that
 *     differ at all are then two values
 * @param order the values of an ordered category, lowest first; otherwise empty
 */
public record Column(
    String name,
    Naming naming,
    Cells cells,
    RowPlaces places,
    Missing missing,
    boolean isText,
    List<String> order) {
  public Column(
      String name, Naming naming, Cells cells, RowPlaces places, Missing missing, boolean isText) {
    this(name, naming, cells, places, missing, isText, List.of());
  }

  public Column inOrder(List<String> lowestFirst) {
    return new Column(name, naming, cells, places, missing, isText, lowestFirst);
  }

  /** Where a column's name comes from. */
  public enum Naming {
    /** The user gave it. */
    GIVEN,
    /** The header has a blank here. */
    BLANK,
    /** The table has no header. */
    POSITION,
    /** The table is LIBSVM: this is an index, or the label after them. */
    INDEX
  }

  public int size() {
    return places.numbers().length;
  }

  public String text(int row) {
    return Words.trim(cells.untrimmed(row));
  }

  public Stream<String> texts() {
    return IntStream.range(0, size()).mapToObj(this::text);
  }

  /** The value of a plain number that is not declared missing; otherwise NaN. */
  public double plainNumber(int row) {
    double value = cells.plainNumber(row);
    return missing.isDeclared(value) ? Double.NaN : value;
  }

  /** Whether the text stands for no category. Where the source says it is a word, NA is one. */
  public boolean isMissingWord(String text) {
    return isText
        ? Words.trim(text).isEmpty() || missing.isDeclared(text)
        : missing.amongWords(text);
  }

  public Column alsoMissing(Missing more) {
    return new Column(name, naming, cells, places, missing.plus(more), isText, order);
  }

  public Column with(Cells other) {
    return new Column(name, naming, other, places, missing, isText, order);
  }

  /** Whether the cell is empty, or cannot be read. */
  public boolean isBlank(int row) {
    return cells.refusal() != null || (Double.isNaN(plainNumber(row)) && text(row).isEmpty());
  }

  /** These rows, which must be those that {@code chosen} was selected for. */
  public Column select(int[] rows, RowPlaces chosen) {
    return new Column(name, naming, cells.select(rows), chosen, missing, isText, order);
  }

  public Place place(int row) {
    return places.place(row).column(name);
  }

  /** A notice that gives the source, and then a template whose first argument is the column. */
  public Notice notice(Code code, String template, Object... arguments) {
    Object[] all = Stream.concat(Stream.of(Place.quote(name)), Arrays.stream(arguments)).toArray();
    Notice remark = Notice.of(code, template, all);
    return remark.within("%s: %s", places.source(), remark).at(places.source().column(name));
  }

  /** An error that gives a cell's place and text, and then the problem. */
  public InputException fault(int row, Code code, String problem, Object... arguments) {
    return new InputException(
        code, "%s: %s %s", place(row), Place.quote(text(row)), Notice.of(code, problem, arguments));
  }

  /** The same as an error. */
  public InputException refusal(Code code, String template, Object... arguments) {
    return new InputException(notice(code, template, arguments), null);
  }

  /** The cells as they were written, with any spaces around them. */
  public Stream<String> written() {
    return IntStream.range(0, size()).mapToObj(cells::untrimmed);
  }

  public Column named(String other) {
    return new Column(other, naming, cells, places, missing, isText, order);
  }

  /** The value of a number, however it is written; NaN if the cell is none. */
  public double number(int row) {
    double value = plainNumber(row);
    if (!Double.isNaN(value) || missing.amongNumbers(text(row))) {
      return value;
    }
    NumberText written = NumberText.parse(text(row), cells.decimalMark());
    return written == null ? Double.NaN : written.value();
  }
}
