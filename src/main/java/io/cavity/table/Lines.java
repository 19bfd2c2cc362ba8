package io.cavity.table;

import io.cavity.InputException;
import java.io.BufferedReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The numbered lines of a text, with any line ends. */
final class Lines implements AutoCloseable {
  private final BufferedReader text;
  private final String source;
  private final StringBuilder line = new StringBuilder();
  private final char[] buffer = new char[256];
  private long number;

  Lines(BufferedReader text, String source) {
    this.text = text;
    this.source = source;
  }

  String source() {
    return source;
  }

  /** That of the line last read, from 1. */
  long number() {
    return number;
  }

  /** Leaves the text at the start of the line after these. */
  void skip(int count) {
    while (number < count && advance()) {
      line.setLength(0);
    }
  }

  /** The next line that is neither blank nor a comment, trimmed; null at the end. */
  @Nullable String next(char comment) {
    for (int blank = 0; advance(); blank++) {
      String trimmed = Words.trim(line.toString());
      if (!trimmed.isEmpty() && trimmed.charAt(0) != comment) {
        requireText();
        return trimmed;
      }
      if (blank == Limits.BLANK_ROWS_IN_A_RUN) {
        throw fault("more than the limit of " + blank + " blank rows in a run.");
      }
    }
    return null;
  }

  /** An error at the line last read. */
  InputException fault(String problem) {
    return new InputException(source + ", line " + number + ": " + problem);
  }

  private void requireText() {
    for (int at = 0; at < line.length(); at++) {
      if (line.charAt(at) < '\b' || line.charAt(at) == TextInput.UNDECODABLE) {
        throw fault("these bytes are not text in the file's encoding. Give --encoding.");
      }
    }
  }

  /** As {@link BufferedReader#readLine}, which would take a line of any length. */
  private boolean advance() {
    line.setLength(0);
    number++;
    try {
      while (line.length() <= Limits.ROW_LENGTH) {
        text.mark(buffer.length);
        int count = text.read(buffer);
        if (count < 0) {
          return line.length() > 0;
        }
        int end = 0;
        while (end < count && buffer[end] != '\n' && buffer[end] != '\r') {
          end++;
        }
        line.append(buffer, 0, end);
        if (end < count) {
          returnToAfter(end);
          return true;
        }
      }
    } catch (IOException e) {
      throw ByteInput.unreadable(source, e);
    }
    throw fault("longer than the limit of " + Limits.ROW_LENGTH + " characters for a row.");
  }

  private void returnToAfter(int lineEnd) throws IOException {
    text.reset();
    text.skip(lineEnd + 1L);
    text.mark(1);
    if (buffer[lineEnd] == '\r' && text.read() != '\n') {
      text.reset();
    }
  }

  @Override
  public void close() {
    try {
      text.close();
    } catch (IOException e) {
      throw ByteInput.unreadable(source, e);
    }
  }
}
