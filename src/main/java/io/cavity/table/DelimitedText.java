package io.cavity.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import io.cavity.InputException;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a CSV file, or of one with any other delimiter. */
final class DelimitedText implements RowSource {
  private static final int SAMPLE_LENGTH = 1 << 15;
  private static final int SAMPLE_LINES = 16;
  private static final int LONGEST_SAMPLE = 1 << 22;

  private final String source;
  private final Reader text;
  private final char delimiter;
  private final RowCollector collector;
  private final Iterator<Row> rows;

  /** From text that starts after the lines that the options skip. */
  DelimitedText(Reader decoded, String source, ReadOptions options) throws IOException {
    this.source = source;
    this.text = decoded;

    int skipped = options.skipLines == null ? 0 : options.skipLines;
    String sample = readSample(decoded);
    Character declared = options.delimiter;
    Matcher hint =
        Pattern.compile("(?i)\"?sep=([^\"\r\n\\x00])\"?[,;\t ]*(\r\n?|\n)").matcher(sample);
    if (hint.lookingAt() && Delimiters.isUsable(hint.group(1).charAt(0))) {
      declared = declared == null ? Character.valueOf(hint.group(1).charAt(0)) : declared;
      sample = sample.substring(hint.end());
      skipped++;
    }
    delimiter = declared == null ? Delimiters.detect(sample) : declared;
    collector = new RowCollector(source, skipped, delimiter == Delimiters.WHITESPACE);
    Reader whole = new Rejoined(sample, decoded, delimiter == Delimiters.WHITESPACE);
    rows = parser(sample, delimiter, false).build(collector, whole).iterator();
  }

  /** The rows of a sample that hold something, as far as they can be parsed. */
  static List<Row> firstRows(String sample, char delimiter, int limit) {
    List<Row> rows = new ArrayList<>();
    RowCollector collector = new RowCollector("", 0, delimiter == Delimiters.WHITESPACE);
    try {
      Iterator<Row> parsed = parser(sample, delimiter, true).build(collector, sample).iterator();
      while (rows.size() < limit && parsed.hasNext()) {
        Row row = parsed.next();
        if (!row.holdsNothing()) {
          rows.add(row);
        }
      }
    } catch (CsvParseException | InputException e) {
      return rows; // The real pass reports the fault, with its place.
    }
    return rows;
  }

  private static CsvReader.CsvReaderBuilder parser(String sample, char delimiter, boolean lenient) {
    // Trimming around quotes takes FastCSV's slower parser, so it is only for files that need it.
    boolean padded =
        delimiter > ' '
            && (sample.contains(delimiter + " \"") || sample.contains("\" " + delimiter));
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .commentCharacter('\0')
        .skipEmptyLines(false)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .trimWhitespacesAroundQuotes(padded)
        .allowExtraCharsAfterClosingQuote(lenient && !padded)
        .maxBufferSize(4 * Limits.CELL_LENGTH);
  }

  private static String readSample(Reader text) throws IOException {
    StringBuilder sample = new StringBuilder();
    char[] buffer = new char[SAMPLE_LENGTH];
    int lineEnds = 0;
    while (sample.length() < (lineEnds < SAMPLE_LINES ? LONGEST_SAMPLE : SAMPLE_LENGTH)) {
      int count = text.read(buffer);
      if (count < 0) {
        break;
      }
      sample.append(buffer, 0, count);
      for (int i = 0; i < count && lineEnds < SAMPLE_LINES; i++) {
        lineEnds += buffer[i] == '\n' || buffer[i] == '\r' ? 1 : 0;
      }
    }
    return sample.toString();
  }

  @Override
  public @Nullable Row next() {
    try {
      return rows.hasNext() ? rows.next() : null;
    } catch (UncheckedIOException e) {
      throw ByteInput.unreadable(source, Objects.requireNonNull(e.getCause()));
    } catch (CsvParseException e) {
      throw explain(e.getCause() == null ? e : e.getCause());
    }
  }

  private InputException explain(Throwable cause) {
    if (cause instanceof InputException explained) {
      return explained;
    }
    if (cause instanceof OutOfMemoryError) {
      return Limits.outOfMemory(source);
    }
    if (String.valueOf(cause.getMessage()).contains("buffer size")) {
      return collector.tooLong();
    }
    return collector.fault(
        "a quote is unclosed, or is followed by more text. Write a quote inside a quoted cell as \"\", or give --delimiter or --skip.");
  }

  /** Semicolons mostly come from places where 1.234 is over a thousand. */
  @Override
  public char usualDecimalMark() {
    return delimiter == ';' ? NumberText.UNKNOWN_MARK : '.';
  }

  @Override
  public void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw ByteInput.unreadable(source, e);
    }
  }

  /** The sample, the rest of the text, and a last line that holds {@link RowCollector#END}. */
  private static final class Rejoined extends Reader {
    private final Reader rest;
    private final boolean tabsAreSpaces;
    private CharBuffer pending;
    private boolean ended;

    Rejoined(String sample, Reader rest, boolean tabsAreSpaces) {
      this.pending = CharBuffer.wrap(sample.toCharArray());
      this.rest = rest;
      this.tabsAreSpaces = tabsAreSpaces;
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
      int count = pending.hasRemaining() || ended ? -1 : rest.read(buffer, offset, length);
      if (count < 0 && !pending.hasRemaining() && !ended) {
        ended = true;
        pending = CharBuffer.wrap(new char[] {'\n', RowCollector.END});
      }
      if (pending.hasRemaining()) {
        count = Math.min(length, pending.remaining());
        pending.get(buffer, offset, count);
      }
      for (int at = offset; tabsAreSpaces && at < offset + count; at++) {
        buffer[at] = buffer[at] == '\t' ? ' ' : buffer[at];
      }
      return count;
    }

    @Override
    public void close() throws IOException {
      rest.close();
    }
  }
}
