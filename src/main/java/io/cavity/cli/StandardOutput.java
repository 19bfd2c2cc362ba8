package io.cavity.cli;

import java.io.IOException;
import java.io.Writer;

/**
 * Standard output beneath its buffer. It spells out the control characters that a terminal would
 * obey, as JSON does, and knows what became of the writes to it.
 */
final class StandardOutput extends Writer {
  private final Writer out;
  boolean isUsed;
  boolean hasFailed;
  boolean hasSpelt;

  StandardOutput(Writer out) {
    this.out = out;
  }

  @Override
  public void write(char[] text, int from, int length) throws IOException {
    isUsed = true;
    hasFailed = true; // until all of it has gone out
    int start = from;
    for (int at = from; at < from + length; at++) {
      if (Character.isISOControl(text[at]) && "\t\n\r".indexOf(text[at]) < 0) {
        out.write(text, start, at - start);
        out.write("\\u%04x".formatted((int) text[at]));
        start = at + 1;
        hasSpelt = true;
      }
    }
    out.write(text, start, from + length - start);
    out.flush();
    hasFailed = false;
  }

  @Override
  public void flush() {} // every write has been flushed

  @Override
  public void close() {}
}
