package io.cavity.table;

import io.cavity.InputException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Tells the formats apart by the start of a file, and opens the reader for the one it finds. */
final class Formats {
  private static final int SAMPLE_LENGTH = 1 << 16;

  private Formats() {}

  static BlockSource open(
      InputStream bytes, String source, ReadOptions options, Consumer<String> warnings)
      throws IOException {
    String magic = new String(ByteInput.peek(bytes, 4), StandardCharsets.ISO_8859_1);
    if (magic.equals("\320\317\21\340")) {
      throw new InputException(
          source
              + " is an old .xls workbook, or has a password. Save the table as CSV, or as .xlsx without a password.");
    }
    boolean zipped = magic.equals("PK\3\4");
    if (options.format != null && zipped != (options.format == TableFormat.XLSX)) {
      throw new InputException(
          source
              + (zipped ? " is a workbook or a zip archive" : " is not an .xlsx workbook")
              + ". Change --format, or leave it out.");
    }
    if (zipped) {
      return new RowBlocks(
          source, Workbook.openSheet(bytes, source, options, warnings), options, warnings);
    }
    BufferedReader text =
        new BufferedReader(new TextInput(bytes, options.charset, source, warnings));
    int skipped = options.skipLines == null ? 0 : options.skipLines;
    Lines lines = new Lines(text, source);
    lines.skip(skipped);
    TableFormat format = options.format == null ? recognise(sample(text)) : options.format;
    if (format == TableFormat.LIBSVM) {
      return new Libsvm(lines, options, warnings);
    }
    RowSource rows =
        format == TableFormat.ARFF
            ? new Arff(lines, warnings)
            : new DelimitedText(text, source, options);
    return new RowBlocks(source, rows, options, warnings);
  }

  private static String sample(BufferedReader text) throws IOException {
    char[] sample = new char[SAMPLE_LENGTH];
    text.mark(SAMPLE_LENGTH);
    int length = 0;
    for (int count = 0; count >= 0 && length < SAMPLE_LENGTH; ) {
      count = text.read(sample, length, SAMPLE_LENGTH - length);
      length += Math.max(count, 0);
    }
    text.reset();
    return new String(sample, 0, length);
  }

  private static TableFormat recognise(String sample) {
    if (sample.indexOf('@') >= 0 && Arff.recognises(sample)) {
      return TableFormat.ARFF;
    }
    return sample.indexOf(':') >= 0 && LibsvmRow.recognises(sample)
        ? TableFormat.LIBSVM
        : TableFormat.CSV;
  }
}
