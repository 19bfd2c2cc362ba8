package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.io.FileKinds;
import io.cavity.io.Libraries;
import io.cavity.table.cell.Limits;
import io.cavity.table.read.ReadOverrides.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells the formats apart by the start of a file, and opens the reader for the one it finds. */
public final class Formats {
  private static final int SAMPLE_LENGTH = 1 << 16;

  /** The magic, and then the control character with which a page or the footer starts. */
  private static final Pattern PARQUET = Pattern.compile("PAR[1E][^\\p{Print}\\s]");

  private Formats() {}

  /** The caller closes the file, even if this fails. */
  public static BlockSource open(TableFile file) {
    try {
      return open(file, ByteInput.open(file));
    } catch (IOException e) {
      throw file.unreadable(e);
    } catch (OutOfMemoryError e) {
      throw Limits.outOfMemory(file.source());
    }
  }

  private static BlockSource open(TableFile file, InputStream bytes) throws IOException {
    String magic = new String(ByteInput.peek(bytes, 512), StandardCharsets.ISO_8859_1);
    Format given = file.options.format;
    if (magic.startsWith("\320\317\21\340")) {
      throw file.fault(
          Code.WRONG_FORMAT,
          "is an old .xls workbook, or has a password. Save the table as CSV, or as .xlsx without a password.");
    }
    if (given == Format.PARQUET
        || Files.isDirectory(file.path)
        || PARQUET.matcher(magic).lookingAt()) {
      requireParquet(file, magic);
      return new RowBlocks(file, Libraries.parquet(() -> new ParquetRows(file, bytes)));
    }
    Optional<String> other = FileKinds.describe(magic);
    if (other.isPresent()) {
      throw file.fault(Code.WRONG_FORMAT, "is %s.", other.get());
    }
    boolean zipped = magic.startsWith("PK\3\4");
    if (given != null && zipped != (given == Format.XLSX)) {
      throw file.fault(
          Code.WRONG_FORMAT,
          "is %s. Change {format}, or leave it out.",
          zipped ? "a workbook or a zip archive" : "not an .xlsx workbook");
    }
    if (zipped) {
      return new RowBlocks(file, Workbook.openSheet(bytes, file));
    }
    Lines lines = new Lines(TextInput.open(bytes, file), file);
    lines.skipMark();
    lines.skip(file.options.skipped());
    Format format = given == null ? recognise(lines.sample(SAMPLE_LENGTH)) : given;
    if (format == Format.LIBSVM) {
      return new Libsvm(lines);
    }
    return new RowBlocks(file, format == Format.ARFF ? new Arff(lines) : new DelimitedText(lines));
  }

  private static void requireParquet(TableFile file, String magic) {
    if (file.options.format != null && file.options.format != Format.PARQUET) {
      throw Files.isDirectory(file.path)
          ? ParquetFolder.notATable(file)
          : file.fault(Code.WRONG_FORMAT, "is a Parquet file. Change {format}, or leave it out.");
    }
    if (!magic.startsWith("PAR") && !Files.isDirectory(file.path)) {
      throw file.fault(
          Code.WRONG_FORMAT, "is not a Parquet file. Change {format}, or leave it out.");
    }
  }

  private static Format recognise(String sample) {
    if (sample.indexOf('@') >= 0 && Arff.recognises(sample)) {
      return Format.ARFF;
    }
    return sample.indexOf(':') >= 0 && Libsvm.recognises(sample) ? Format.LIBSVM : Format.CSV;
  }
}
