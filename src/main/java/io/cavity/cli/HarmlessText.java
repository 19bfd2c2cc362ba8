package io.cavity.cli;

import java.io.FilterWriter;
import java.io.IOException;
import java.io.Writer;

/**
 * Passes text on, but spells out the control characters that a terminal would obey, as JSON does.
 */
final class HarmlessText extends FilterWriter {
  private boolean hasSpelt;

  HarmlessText(Writer out) {
    super(out);
  }

  boolean hasSpelt() {
    return hasSpelt;
  }

  @Override
  public void write(char[] text, int from, int length) throws IOException {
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
  }

  @Override
  public void write(String text, int from, int length) throws IOException {
    write(text.toCharArray(), from, length);
  }

  @Override
  public void write(int c) throws IOException {
    write(new char[] {(char) c}, 0, 1);
  }
}
