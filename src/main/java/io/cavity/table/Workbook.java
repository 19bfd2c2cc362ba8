package io.cavity.table;

import io.cavity.InputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.xml.stream.XMLStreamException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Opens an .xlsx file, and chooses the sheet that holds the table. */
final class Workbook {
  private Workbook() {}

  /** A zip archive has its index at the end, so the packed bytes are all read first. */
  static RowSource openSheet(
      InputStream bytes, String source, ReadOptions options, Consumer<String> warnings)
      throws IOException {
    byte[] packed = bytes.readNBytes(Limits.WORKBOOK_BYTES + 1);
    bytes.close();
    if (packed.length > Limits.WORKBOOK_BYTES) {
      throw new InputException(
          source
              + " is larger than the limit of "
              + (Limits.WORKBOOK_BYTES >> 20)
              + " MB for a workbook. Save the table as CSV.");
    }
    try {
      ReadingOptions reading =
          new ReadingOptions(new WorkbookCheck(packed, source).hasStyles(), false);
      ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(packed), reading);
      List<Sheet> sheets = book.getSheets().toList();
      Sheet sheet =
          options.sheet == null
              ? onlyWithData(sheets, source)
              : named(sheets, options.sheet, source);
      int skipped = options.skipLines == null ? 0 : options.skipLines;
      SheetColumns columns =
          SheetColumns.of(sheet, skipped, Limits.unpacked(packed.length), source);
      return new SheetRows(sheet, columns, skipped, source, warnings);
    } catch (IOException | XMLStreamException | RuntimeException e) {
      throw unreadable(source, e);
    }
  }

  /** Fastexcel meets a damaged file with any kind of exception. */
  static InputException unreadable(String source, Exception cause) {
    if (cause instanceof InputException explained) {
      return explained;
    }
    return new InputException(
        source
            + " is a damaged workbook, or a kind that cannot be read. Save the table as CSV, or as an ordinary .xlsx.",
        cause);
  }

  /** Hidden sheets count only if no other has data. */
  private static Sheet onlyWithData(List<Sheet> sheets, String source) throws IOException {
    List<Sheet> filled = new ArrayList<>();
    for (Sheet sheet : sheets) {
      if (SheetColumns.hasData(sheet)) {
        filled.add(sheet);
      }
    }
    if (filled.stream().anyMatch(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)) {
      filled.removeIf(sheet -> sheet.getVisibility() != SheetVisibility.VISIBLE);
    }
    if (filled.size() != 1) {
      throw new InputException(
          source
              + (filled.isEmpty()
                  ? " is empty."
                  : " has "
                      + filled.size()
                      + " sheets with data: "
                      + names(filled)
                      + ". Choose one with --sheet."));
    }
    return filled.get(0);
  }

  private static Sheet named(List<Sheet> sheets, String wanted, String source) {
    int position = new Names(sheets.stream().map(Sheet::getName).toList()).find(wanted);
    if (position < 0 && wanted.matches("\\d{1,6}")) {
      position = Integer.parseInt(wanted) - 1;
    }
    if (position < 0 || position >= sheets.size()) {
      throw new InputException(
          source + " has no sheet " + Words.quote(wanted) + " (--sheet). It has: " + names(sheets));
    }
    return sheets.get(position);
  }

  private static String names(List<Sheet> sheets) {
    return Words.list(sheets.stream().map(Sheet::getName).toList());
  }
}
