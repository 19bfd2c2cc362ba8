package io.cavity;

import java.io.Serializable;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where in a user's data a {@link Notice} points. A part that does not apply is empty.
 *
 * @param source a file's name as it was given, or such as "standard input"
 * @param row such as "line 12" of a file, or "row 3" of an array
 */
public record Place(String source, String row, String column) implements Serializable {
  public static final Place NOWHERE = new Place("", "", "");

  private static final int LONGEST_NAME = 40;

  /** A whole file or table. */
  public static Place in(Object source) {
    return new Place(source.toString(), "", "");
  }

  public Place row(String other) {
    return new Place(source, other, column);
  }

  public Place column(String other) {
    return new Place(source, row, other);
  }

  public boolean isKnown() {
    return !equals(NOWHERE);
  }

  /** A source without its folders, which is all that models and reports say of it. */
  public static String fileName(String source) {
    return source.replaceFirst("(?s)^.*[/\\\\](?=.)", "");
  }

  /** A user's text in quotes, on one short line. */
  public static String quote(String text) {
    return '"' + shorten(text) + '"';
  }

  /** The same without the quotes. */
  public static String shorten(String text) {
    String shown = text.length() > LONGEST_NAME ? text.substring(0, LONGEST_NAME) + "..." : text;
    return shown.replaceAll("\\p{Cc}", " ");
  }

  /** Such as {@code pima.csv, line 12, column "glu"}. */
  @Override
  public String toString() {
    return Stream.of(source, row, column.isEmpty() ? "" : "column " + quote(column))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(", "));
  }
}
