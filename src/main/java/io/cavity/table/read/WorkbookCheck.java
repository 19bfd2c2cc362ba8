package io.cavity.table.read;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import io.cavity.Code;
import io.cavity.Place;
import io.cavity.table.cell.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * A pass over a workbook's archive before fastexcel sees it. That library sets no limits: it
 * allocates whatever a cell's address or a string's number asks for, and skips the checksums.
 */
final class WorkbookCheck {
  private static final Pattern ADDRESS = Pattern.compile("\\$?[A-Z]{1,3}\\$?\\d{1,7}");

  private final TableFile file;
  private final long allowedBytes;
  private final XMLInputFactory xml = new InputFactoryImpl();
  private long bytes;
  private long sharedStrings;
  private long sharedStringsNeeded;
  private long cells;
  private long arrayFormulas;
  private boolean cellIsShared;

  /** Fastexcel fails if it is asked for the formats of a workbook that has none. */
  boolean hasStyles;

  /** Fastexcel does not know the cells that hold a date as ISO text. */
  boolean hasIsoDates;

  WorkbookCheck(byte[] packed, TableFile file) throws IOException, XMLStreamException {
    this.file = file;
    allowedBytes = Math.min(Limits.unpacked(packed.length), Limits.UNPACKED_WORKBOOK_BYTES);
    xml.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    xml.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    try (ZipFile zip = ZipFile.builder().setByteArray(packed).get()) {
      refuseOtherArchives(zip);
      List<ZipArchiveEntry> parts = Collections.list(zip.getEntries());
      for (ZipArchiveEntry part : parts) {
        unpack(zip, part);
      }
      for (ZipArchiveEntry part : parts) {
        if (part.getName().endsWith(".xml") && !part.getName().startsWith("customXml")) {
          scan(zip, part);
        }
      }
    }
    if (sharedStringsNeeded > sharedStrings) {
      throw new IOException("a cell refers to a shared string that is not there");
    }
  }

  private void refuseOtherArchives(ZipFile zip) {
    String other = "is %s. Save the table as CSV or .xlsx.";
    if (zip.getEntry("mimetype") != null && zip.getEntry("content.xml") != null) {
      throw file.fault(Code.WRONG_FORMAT, other, "an OpenDocument file, such as .ods");
    } else if (zip.getEntry("xl/workbook.bin") != null) {
      throw file.fault(Code.WRONG_FORMAT, other, "a binary .xlsb workbook");
    } else if (zip.getEntry("[Content_Types].xml") == null) {
      throw file.fault(Code.WRONG_FORMAT, "is a zip archive, not a workbook. Unpack it first.");
    }
  }

  private void unpack(ZipFile zip, ZipArchiveEntry part) throws IOException {
    byte[] buffer = new byte[1 << 13];
    CRC32 checksum = new CRC32();
    try (InputStream in = zip.getInputStream(part)) {
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        checksum.update(buffer, 0, count);
        bytes += count;
        require(
            bytes <= allowedBytes,
            "unpacks to more than the limit of %s MB for its size",
            allowedBytes >> 20);
      }
    }
    if (checksum.getValue() != part.getCrc()) {
      throw new IOException("a checksum is wrong");
    }
  }

  private void scan(ZipFile zip, ZipArchiveEntry part) throws IOException, XMLStreamException {
    try (InputStream in = zip.getInputStream(part)) {
      XMLStreamReader reader = xml.createXMLStreamReader(in);
      while (reader.hasNext()) {
        int event = reader.next();
        if (event == XMLStreamConstants.DTD) {
          throw new IOException("it declares XML entities");
        } else if (event == XMLStreamConstants.START_ELEMENT) {
          checkElement(reader);
        }
      }
    }
  }

  private void checkElement(XMLStreamReader reader) throws IOException, XMLStreamException {
    switch (reader.getLocalName()) {
      case "styleSheet" -> hasStyles = true;
      case "si" ->
          require(
              ++sharedStrings <= Limits.SHARED_STRINGS,
              "has more than the limit of %s shared strings",
              Limits.SHARED_STRINGS);
      case "f" -> arrayFormulas += "array".equals(reader.getAttributeValue(null, "t")) ? 1 : 0;
      case "c" -> checkCell(reader);
      case "v" -> checkValue(reader.getElementText());
      default -> {}
    }
  }

  private void checkCell(XMLStreamReader reader) throws IOException {
    String address = reader.getAttributeValue(null, "r");
    if (address != null && !ADDRESS.matcher(address).matches()) {
      throw new IOException("a cell has the address " + Place.quote(address));
    }
    hasIsoDates |= "d".equals(reader.getAttributeValue(null, "t"));
    cellIsShared = "s".equals(reader.getAttributeValue(null, "t"));
    // Fastexcel looks through every array formula for every cell.
    require(
        ++cells * arrayFormulas <= Limits.CELLS_TIMES_ARRAY_FORMULAS,
        "has more than the limit of %s array formulas for its size",
        Limits.CELLS_TIMES_ARRAY_FORMULAS / cells);
  }

  private void checkValue(String value) {
    require(
        value.length() <= Limits.WORKBOOK_VALUE_LENGTH,
        "has a value longer than the limit of %s characters",
        Limits.WORKBOOK_VALUE_LENGTH);
    if (cellIsShared && !value.isEmpty()) {
      sharedStringsNeeded = Math.max(sharedStringsNeeded, Integer.parseInt(value) + 1L);
    }
    cellIsShared = false;
  }

  private void require(boolean within, String problem, long limit) {
    if (!within) {
      throw file.fault(Code.PAST_LIMIT, problem + ". Save the table as CSV.", limit);
    }
  }
}
