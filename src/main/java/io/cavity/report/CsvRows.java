package io.cavity.report;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.io.JsonText;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;

/** CSV with numbers at full precision, in which no text becomes a spreadsheet formula. */
public final class CsvRows implements RowWriter {
  /** A signed number, or signs alone, such as the labels + and −, which no spreadsheet runs. */
  private static final Pattern HARMLESS =
      Pattern.compile("[+-]|[+-](\\d+([.,]\\d*)?|[.,]\\d+)([eE][+-]?\\d+)?");

  private final CsvWriter csv;

  public CsvRows(Writer out, List<String> columns, char delimiter) {
    CsvWriter.CsvWriterBuilder dialect =
        CsvWriter.builder().fieldSeparator(delimiter).lineDelimiter(LineDelimiter.LF);
    // A lone empty cell would be a blank line, which readers skip.
    csv = (columns.size() == 1 ? dialect.quoteStrategy(QuoteStrategies.EMPTY) : dialect).build(out);
    csv.writeRecord(columns.stream().map(CsvRows::asText).toList());
  }

  @Override
  public void row(List<Json> cells) {
    String[] texts = new String[cells.size()];
    for (int c = 0; c < texts.length; c++) {
      Json cell = cells.get(c);
      texts[c] = cell instanceof Json.Text ? asText(cell.text()) : JsonText.of(cell.number());
    }
    csv.writeRecord(texts);
  }

  /** An apostrophe in front tells a spreadsheet that a cell is text. */
  private static String asText(String cell) {
    String start = cell.stripLeading();
    boolean runs = !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0;
    return runs && !HARMLESS.matcher(start).matches() ? "'" + cell : cell;
  }

  @Override
  public void finish(List<Notice> notices) throws IOException {
    csv.flush();
  }
}
