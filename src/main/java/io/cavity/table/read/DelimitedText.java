package io.cavity.table.read;

import de.siegmar.fastcsv.reader.CsvParseException;
import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.table.cell.Limits;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file, or of one with any other delimiter. */
final class DelimitedText implements RowSource {
  private static final int SAMPLE_LENGTH = 1 << 15;
  private static final int SAMPLE_LINES = 16;
  private static final int LONGEST_SAMPLE = 1 << 22;

  private final TableFile file;
  private final char delimiter;
  private final RowCollector collector;
  private final Iterator<Row> rows;

  DelimitedText(Lines lines) throws IOException {
    file = lines.file;
    String sample = sample(lines);
    Character declared = file.options.delimiter;
    Matcher hint =
        Pattern.compile("(?i)\"?sep=([^\"\r\n\\x00])\"?[,;\t ]*(\r\n?|\n)").matcher(sample);
    if (hint.lookingAt() && Delimiters.isUsable(hint.group(1).charAt(0))) {
      declared = declared == null ? Character.valueOf(hint.group(1).charAt(0)) : declared;
      sample = sample.substring(hint.end());
      lines.skip(lines.number() + 1);
    }
    delimiter = declared == null ? Delimiters.detect(sample, file.options.usual) : declared;
    file.delimiter = String.valueOf(delimiter);
    collector = new RowCollector(file.source(), lines.number(), delimiter);
    rows = collector.rows(new Feed(lines.text), sample, false);
  }

  private static String sample(Lines lines) throws IOException {
    for (int length = SAMPLE_LENGTH; ; length *= 2) {
      String sample = lines.sample(length);
      if (sample.length() < length
          || length == LONGEST_SAMPLE
          || sample.lines().count() > SAMPLE_LINES) {
        return sample;
      }
    }
  }

  @Override
  public @Nullable Row next() {
    try {
      return rows.hasNext() ? rows.next() : null;
    } catch (UncheckedIOException e) {
      throw file.unreadable(Objects.requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      if (e.getCause() instanceof InputException explained) {
        throw explained;
      } else if (e.getCause() instanceof OutOfMemoryError) {
        throw Limits.outOfMemory(file.source());
      }
      throw collector.fault(
          Code.BAD_SYNTAX,
          "a quote is never closed, or is followed by more text. Write a quote inside a quoted cell as \"\", or give {delimiter} or {skip}.");
    }
  }

  /** The text as FastCSV gets it: counted, and with spaces for tabs where either is a delimiter. */
  private final class Feed extends FilterReader {
    Feed(Reader text) {
      super(text);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = super.read(buffer, offset, length);
      collector.expect(count);
      for (int at = offset; delimiter == RowCollector.WHITESPACE && at < offset + count; at++) {
        buffer[at] = buffer[at] == '\t' ? ' ' : buffer[at];
      }
      return count;
    }
  }
}
