package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.Words;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import org.jspecify.annotations.Nullable;

/** The numbered lines of a text, with any line ends. */
final class Lines {
  final TableFile file;

  /** What comes after the lines that have been read. */
  final BufferedReader text;

  private long number;

  /** How much more may be read, since {@link BufferedReader#readLine} takes any length. */
  private long allowance = Long.MAX_VALUE;

  /** Whether the allowance ran out before the end of the last line. */
  private boolean isCutShort;

  Lines(Reader decoded, TableFile file) {
    this.file = file;
    text =
        new BufferedReader(
            new FilterReader(decoded) {
              @Override
              public int read(char[] buffer, int offset, int length) throws IOException {
                isCutShort = allowance < 0;
                int count = isCutShort ? -1 : in.read(buffer, offset, length);
                allowance -= Math.max(count, 0);
                return count;
              }
            });
  }

  /** Passes over the byte-order mark, if the text starts with one. */
  void skipMark() throws IOException {
    text.skip(sample(1).equals(TextInput.MARK) ? 1 : 0);
  }

  /** That of the line last read, from 1. */
  long number() {
    return number;
  }

  String place() {
    return "line " + number;
  }

  /** Passes over lines until this many have been read. */
  void skip(long count) {
    for (boolean more = true; more && number < count; ) {
      more = readLine() != null;
    }
  }

  /** The start of the {@link #text}, which stays unread. */
  String sample(int length) throws IOException {
    CharBuffer sample = CharBuffer.allocate(length);
    text.mark(length + 1);
    for (int count = 0; count >= 0 && sample.hasRemaining(); ) {
      count = text.read(sample);
    }
    text.reset();
    return sample.flip().toString();
  }

  /** The next line that is neither blank nor a comment, trimmed; null at the end. */
  @Nullable String next(char comment) {
    int blank = 0;
    for (String line = readLine(); line != null; line = readLine()) {
      String trimmed = Words.trim(line);
      if (!trimmed.isEmpty() && trimmed.charAt(0) != comment) {
        if (line.chars().anyMatch(c -> c < '\b')) {
          throw fault(
              Code.NOT_TEXT, "these bytes are not text in the file's encoding. Give {encoding}.");
        }
        return trimmed;
      }
      if (blank++ == Limits.BLANK_ROWS_IN_A_RUN) {
        throw fault(Code.PAST_LIMIT, "more than the limit of %s blank rows in a run.", blank - 1);
      }
    }
    return null;
  }

  /** An error at the line last read. */
  InputException fault(Code code, String problem, Object... arguments) {
    return file.faultAt(place(), code, problem, arguments);
  }

  /** The next line, of which past the limit only enough is read to refuse it; null at the end. */
  @Nullable String readUpTo(int limit) throws IOException {
    String line;
    boolean isRestOfLast;
    do {
      isRestOfLast = isCutShort;
      allowance = limit + 1L;
      line = text.readLine();
    } while (isRestOfLast);
    allowance = Long.MAX_VALUE;
    number++;
    return line;
  }

  private @Nullable String readLine() {
    try {
      String line = readUpTo(Limits.ROW_LENGTH);
      if (line != null && line.length() > Limits.ROW_LENGTH) {
        throw fault(
            Code.PAST_LIMIT,
            "longer than the limit of %s characters for a row.",
            Limits.ROW_LENGTH);
      }
      return line;
    } catch (IOException e) {
      throw file.unreadable(e);
    }
  }
}
