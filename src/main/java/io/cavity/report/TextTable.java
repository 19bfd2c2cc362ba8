package io.cavity.report;

import java.util.ArrayList;
import java.util.List;

/** Aligned columns of text, for a terminal or a page. */
public final class TextTable {
  final String alignment;
  final List<List<String>> rows = new ArrayList<>();

  boolean hasHeader;

  /** One letter for each column: {@code l} for left, {@code r} for right. */
  public TextTable(String alignment) {
    this.alignment = alignment;
  }

  /** Adds the headings, before any row. */
  public TextTable header(List<String> headings) {
    hasHeader = true;
    return row(headings);
  }

  /** Adds a row, which may be short. */
  public TextTable row(List<String> cells) {
    rows.add(cells.stream().map(TextTable::printable).toList());
    return this;
  }

  public TextTable row(String... cells) {
    return row(List.of(cells));
  }

  /** Users' text, without the control characters that a terminal would obey. */
  public static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  /** Every line is indented by two spaces, and ends in a line feed. */
  @Override
  public String toString() {
    int[] widths = new int[alignment.length()];
    for (List<String> row : rows) {
      for (int c = 0; c < row.size(); c++) {
        widths[c] = Math.max(widths[c], row.get(c).length());
      }
    }
    StringBuilder text = new StringBuilder();
    for (List<String> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int c = 0; c < row.size(); c++) {
        String padding = " ".repeat(widths[c] - row.get(c).length());
        line.append("  ")
            .append(alignment.charAt(c) == 'l' ? row.get(c) + padding : padding + row.get(c));
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }
}
