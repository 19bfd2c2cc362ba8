package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.Place;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.cell.Words;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLStreamException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Opens an .xlsx file, and chooses the sheet that holds the table. */
final class Workbook {
  private static final Pattern ISO_DATE_CELL =
      Pattern.compile("(<(?:\\w+:)?c\\b[^>]*\\st=)[\"']d[\"']");

  private Workbook() {}

  /** A zip archive has its index at the end, so the packed bytes are all read first. */
  static RowSource openSheet(InputStream bytes, TableFile file) throws IOException {
    byte[] packed = bytes.readNBytes(Limits.WORKBOOK_BYTES + 1);
    if (packed.length > Limits.WORKBOOK_BYTES) {
      throw file.fault(
          Code.PAST_LIMIT,
          "is larger than the limit of %s MB for a workbook. Save the table as CSV.",
          Limits.WORKBOOK_BYTES >> 20);
    }
    try {
      WorkbookCheck check = new WorkbookCheck(packed, file);
      ReadableWorkbook book =
          new ReadableWorkbook(
              new ByteArrayInputStream(check.hasIsoDates ? withDatesAsText(packed) : packed),
              new ReadingOptions(check.hasStyles, false));
      List<Sheet> sheets = book.getSheets().toList();
      Sheet sheet =
          file.options.sheet == null
              ? onlyWithData(sheets, file)
              : named(sheets, file.options.sheet, file);
      return new SheetRows(
          sheet, SheetColumns.of(sheet, Limits.unpacked(packed.length), file), file);
    } catch (IOException | XMLStreamException | RuntimeException e) {
      throw SheetRows.unreadable(file, e);
    }
  }

  private static byte[] withDatesAsText(byte[] packed) throws IOException {
    ByteArrayOutputStream changed = new ByteArrayOutputStream();
    try (ZipFile zip = ZipFile.builder().setByteArray(packed).get();
        ZipOutputStream out = new ZipOutputStream(changed)) {
      for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
        try (InputStream in = zip.getInputStream(part)) {
          String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
          out.putNextEntry(new ZipEntry(part.getName()));
          out.write(
              ISO_DATE_CELL
                  .matcher(text)
                  .replaceAll("$1\"str\"")
                  .getBytes(StandardCharsets.ISO_8859_1));
        }
      }
    }
    return changed.toByteArray();
  }

  /** Hidden sheets count only if no other has data. */
  private static Sheet onlyWithData(List<Sheet> sheets, TableFile file) throws IOException {
    List<Sheet> filled = new ArrayList<>();
    for (Sheet sheet : sheets) {
      if (SheetColumns.hasData(sheet)) {
        filled.add(sheet);
      }
    }
    if (filled.stream().anyMatch(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)) {
      filled.removeIf(sheet -> sheet.getVisibility() != SheetVisibility.VISIBLE);
    }
    if (filled.isEmpty()) {
      throw file.fault(Code.TOO_FEW_ROWS, "is empty.");
    }
    if (filled.size() > 1) {
      throw file.fault(
          Code.AMBIGUOUS_LAYOUT,
          "has %s sheets with data: %s. Choose one with {sheet}.",
          filled.size(),
          names(filled));
    }
    return filled.get(0);
  }

  private static Sheet named(List<Sheet> sheets, String wanted, TableFile file) {
    int position = new NameIndex(sheets.stream().map(Sheet::getName).toList()).find(wanted);
    if (position < 0 && wanted.matches("\\d{1,6}")) {
      position = Integer.parseInt(wanted) - 1;
    }
    if (position < 0 || position >= sheets.size()) {
      throw file.fault(
          Code.UNKNOWN_NAME,
          "has no sheet %s ({sheet}). It has: %s",
          Place.quote(wanted),
          names(sheets));
    }
    return sheets.get(position);
  }

  private static String names(List<Sheet> sheets) {
    return Words.list(sheets.stream().map(Sheet::getName).toList());
  }
}
