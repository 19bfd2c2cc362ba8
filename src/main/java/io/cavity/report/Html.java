package io.cavity.report;

import java.util.Arrays;

/** The frame of a report: one file, with no script, that may fetch nothing. */
final class Html {
  private static final String HEAD =
      """
      <!DOCTYPE html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <link rel="icon" href="data:,">
      <style>
      body { font: 16px/1.5 system-ui, sans-serif; color: #1b1b1b; background: #fff; max-width: 78rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
      h1 { font-size: 1.6rem; line-height: 1.25 }
      h2 { font-size: 1.25rem; margin: 2rem 0 .5rem; border-bottom: 1px solid #ccc }
      p { max-width: 46rem }
      .lead { font-size: 1.15rem }
      .warning { background: #fff6e5; border-left: 4px solid #e69f00; padding: .4rem .8rem }
      .scroll { overflow-x: auto; margin-bottom: .75rem }
      table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; overflow-wrap: normal }
      td, th { padding: .2rem .6rem; text-align: left }
      th { border-bottom: 1px solid #888; vertical-align: bottom }
      tr:nth-child(even) { background: #f4f6f8 }
      .r { text-align: right }
      td.r { white-space: nowrap }
      td.long, th.long { white-space: normal; overflow-wrap: anywhere; min-width: 6rem }
      img { width: 27.5rem; max-width: 100%; margin-bottom: .75rem; vertical-align: top; break-inside: avoid }
      @media (width >= 72rem) { img { width: 32.9% } }
      @media print, (44rem <= width <= 60rem) { img { width: 49% } }
      @media screen and (width < 44rem) {
        body { margin: 1rem auto; padding: 0 .75rem }
        h1 { font-size: 1.35rem }
        table { font-size: .78rem }
        td, th { padding: .2rem .25rem }
        .wide table, .wide tbody { display: block; overflow-wrap: anywhere }
        .wide tr { display: flex; flex-wrap: wrap; padding: .3rem 0 }
        .wide tr:first-child, .wide td:empty { display: none }
        .wide td { text-align: left; white-space: normal; min-width: 4rem }
        .wide td:first-child { width: 100%; font-weight: bold }
        .wide td::before { content: attr(data-heading); display: block; font-size: .75rem; font-weight: normal; line-height: 1.2; color: #555 }
        .wide td:first-child::before { display: inline-block; margin-right: .4em }
        .wide td[data-heading=""]::before { display: none }
      }
      </style>
      """;

  /** In pixels: the width of a phone's page, of a broad letter there, and between two columns. */
  private static final int PHONE = 366;

  private static final double LETTER = 7.6;
  private static final int PADDING = 8;

  /** A cell with a longer word may break anywhere. */
  private static final int LONGEST_WORD = 16;

  /** It then keeps room for so many letters. */
  private static final int BROKEN_WORD = 12;

  private Html() {}

  static String document(String title, String body) {
    String frame = "<title>%1$s</title>\n</head>\n<body>\n<h1>%1$s</h1>\n%2$s</body>\n</html>\n";
    return HEAD + frame.formatted(escape(title), body);
  }

  /** On a phone, each row of a table that is too wide becomes a block of cells with headings. */
  static String table(TextTable table) {
    boolean isWide = table.hasHeader && leastWidth(table) > PHONE;
    StringBuilder html =
        new StringBuilder("<div class=\"scroll%s\"><table>\n".formatted(isWide ? " wide" : ""));
    for (int r = 0; r < table.rows.size(); r++) {
      String tag = table.hasHeader && r == 0 ? "th" : "td";
      html.append("<tr>");
      for (int c = 0; c < table.rows.get(r).size(); c++) {
        String cell = table.rows.get(r).get(c);
        String heading =
            isWide && r > 0 ? " data-heading=\"" + escape(table.rows.get(0).get(c)) + "\"" : "";
        String kind = table.alignment.charAt(c) + (isLong(cell) ? " long" : "");
        html.append("<%s%s class=\"%s\">%s</%s>".formatted(tag, heading, kind, escape(cell), tag));
      }
      html.append("</tr>\n");
    }
    return html.append("</table></div>\n").toString();
  }

  /** On a phone, with every line broken that may be. Figures stay whole. */
  private static double leastWidth(TextTable table) {
    double[] widths = new double[table.alignment.length()];
    for (int r = 0; r < table.rows.size(); r++) {
      for (int c = 0; c < table.rows.get(r).size(); c++) {
        String cell = table.rows.get(r).get(c);
        boolean isFigure = r > 0 && table.alignment.charAt(c) == 'r';
        int least = isLong(cell) ? BROKEN_WORD : isFigure ? cell.length() : longestWord(cell);
        widths[c] = Math.max(widths[c], LETTER * least + PADDING);
      }
    }
    return Arrays.stream(widths).sum();
  }

  private static boolean isLong(String cell) {
    return longestWord(cell) > LONGEST_WORD || cell.length() > 2 * LONGEST_WORD;
  }

  private static int longestWord(String text) {
    return Arrays.stream(text.split(" ", -1)).mapToInt(String::length).max().orElse(0);
  }

  static String escape(String text) {
    return TextTable.printable(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }
}
