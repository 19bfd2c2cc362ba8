package io.cavity.report;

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
      body { font: 16px/1.5 system-ui, sans-serif; color: #1b1b1b; background: #fff; max-width: 96rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
      h2 { font-size: 1.25rem; margin: 2rem 0 .5rem; border-bottom: 1px solid #ccc }
      p { max-width: 46rem }
      .lead { font-size: 1.15rem }
      .warning { background: #fff6e5; border-left: 4px solid #e69f00; padding: .4rem .8rem }
      .scroll { overflow-x: auto }
      table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; overflow-wrap: normal }
      td, th { padding: .2rem .6rem; text-align: left }
      th { border-bottom: 1px solid #888; vertical-align: bottom }
      tr:nth-child(even) { background: #f4f6f8 }
      .r { text-align: right }
      td.r { white-space: nowrap }
      img { width: 31rem; max-width: 100%; margin-top: .75rem; break-inside: avoid }
      @media print, (48rem <= width <= 66rem) { img { width: 49% } }
      </style>
      """;

  private Html() {}

  static String document(String title, String body) {
    String frame = "<title>%1$s</title>\n</head>\n<body>\n<h1>%1$s</h1>\n%2$s</body>\n</html>\n";
    return HEAD + frame.formatted(escape(title), body);
  }

  static String table(TextTable table) {
    StringBuilder html = new StringBuilder("<div class=\"scroll\"><table>\n");
    for (int r = 0; r < table.rows.size(); r++) {
      String tag = table.hasHeader && r == 0 ? "th" : "td";
      html.append("<tr>");
      for (int c = 0; c < table.rows.get(r).size(); c++) {
        html.append(
            "<%s class=\"%s\">%s</%s>"
                .formatted(tag, table.alignment.charAt(c), escape(table.rows.get(r).get(c)), tag));
      }
      html.append("</tr>\n");
    }
    return html.append("</table></div>\n").toString();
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
