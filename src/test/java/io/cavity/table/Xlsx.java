package io.cavity.table;

import static io.cavity.table.Fixtures.cells;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes small workbooks from their XML. Style 1 is a date, 2 a date and time, 3 a quantity. */
public final class Xlsx {
  private static final String TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.";

  private final Map<String, String> parts = new LinkedHashMap<>();
  private final StringBuilder sheets = new StringBuilder();
  private final StringBuilder links = new StringBuilder();
  private String properties = "";

  public Xlsx() {
    part(
        "[Content_Types].xml",
        "<Types><Override PartName='/xl/styles.xml' ContentType='%sstyles+xml'/><Override PartName='/xl/sharedStrings.xml' ContentType='%ssharedStrings+xml'/></Types>"
            .formatted(TYPE, TYPE));
    part(
        "xl/styles.xml",
        """
        <styleSheet><numFmts><numFmt numFmtId='164' formatCode='dd/mm/yyyy\\ hh:mm'/>
        <numFmt numFmtId='165' formatCode='[Red]0.0" days"'/></numFmts>
        <cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='165'/></cellXfs>
        </styleSheet>""");
    part("xl/sharedStrings.xml", "<sst><si><r><t>sha</t></r><r><t>red</t></r></si></sst>");
  }

  static String text(String text) {
    return "<c t='inlineStr'><is><t>" + text + "</t></is></c>";
  }

  /** A row of numbers, strings, and cells that are already XML. */
  public static String row(Object... cells) {
    return Stream.of(cells)
        .map(
            cell ->
                cell instanceof String text
                    ? (text.startsWith("<") ? text : text(text))
                    : "<c><v>" + cell + "</v></c>")
        .collect(Collectors.joining("", "<row>", "</row>"));
  }

  public Xlsx sheet(String name, String... rows) {
    int id = parts.size();
    sheets.append(
        "<sheet name='%s' r:id='r%s' state='%s'/>"
            .formatted(name, id, name.equals("hidden") ? name : "visible"));
    links.append("<Relationship Id='r%s' Target='%s.xml'/>".formatted(id, name));
    return part(
        "xl/" + name + ".xml",
        "<worksheet><sheetData>" + String.join("", rows) + "</sheetData></worksheet>");
  }

  Xlsx from1904() {
    properties = "<workbookPr date1904='1'/>";
    return this;
  }

  Xlsx part(String name, String content) {
    parts.put(name, content);
    return this;
  }

  public byte[] bytes() {
    part("xl/_rels/workbook.xml.rels", "<Relationships>" + links + "</Relationships>");
    part(
        "xl/workbook.xml",
        "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'>"
            + properties
            + "<sheets>"
            + sheets
            + "</sheets></workbook>");
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, String> part : parts.entrySet()) {
        ZipEntry entry = new ZipEntry(part.getKey());
        entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0));
        zip.putNextEntry(entry);
        zip.write(part.getValue().getBytes(StandardCharsets.UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }
}
