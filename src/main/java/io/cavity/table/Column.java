package io.cavity.table;

import io.cavity.InputException;

/**
 * A column of a table: its cells, with what is needed to read them and to point at one.
 *
 * @param isText whether the source says that the cells are words, whatever they look like
 */
record Column(
    String name, Naming naming, Cells cells, Origin origin, Missing missing, boolean isText) {
  Column(String name, Naming naming, Cells cells, Origin origin, Missing missing) {
    this(name, naming, cells, origin, missing, false);
  }

  /** Where a column's name comes from. */
  enum Naming {
    /** The user gave it. */
    GIVEN,
    /** The header has a blank here. */
    BLANK,
    /** The table has no header. */
    POSITION,
    /** The table is LIBSVM: this is an index, or the label after them. */
    INDEX
  }

  int size() {
    return origin.rowCount();
  }

  String text(int row) {
    return Words.trim(cells.untrimmed(row));
  }

  /** The value of a plain number that is not declared missing; otherwise NaN. */
  double plainNumber(int row) {
    double value = cells.plainNumber(row);
    return missing.isDeclared(value) ? Double.NaN : value;
  }

  /** Whether the text stands for no category. Where the source says it is a word, NA is one. */
  boolean isMissingWord(String text) {
    return isText
        ? Words.trim(text).isEmpty() || missing.isDeclared(text)
        : missing.amongWords(text);
  }

  Column alsoMissing(Missing more) {
    return new Column(name, naming, cells, origin, missing.plus(more), isText);
  }

  String place(int row) {
    return origin.source() + ", " + origin.place(row) + ", column " + Words.quote(name);
  }

  /** An error that gives a cell's place and text, and then the problem. */
  InputException fault(int row, String problem) {
    return new InputException(place(row) + ": " + Words.quote(text(row)) + " " + problem);
  }
}
