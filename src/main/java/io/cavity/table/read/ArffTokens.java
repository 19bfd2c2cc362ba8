package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.Words;
import org.jspecify.annotations.Nullable;

/** The words and braces of one line of ARFF. Commas and spaces part them, and % ends the line. */
final class ArffTokens {
  private final Lines lines;
  private final String line;
  private int at;
  private boolean quoted;

  ArffTokens(Lines lines, String line) {
    this.lines = lines;
    this.line = line;
  }

  boolean atEnd() {
    while (at < line.length() && isSeparator(line.charAt(at))) {
      at++;
    }
    return at == line.length() || line.charAt(at) == '%';
  }

  boolean isAt(char brace) {
    return !atEnd() && line.charAt(at) == brace;
  }

  /** Passes over the brace if it comes next. */
  boolean take(char brace) {
    boolean found = isAt(brace);
    at += found ? 1 : 0;
    return found;
  }

  /** The next word, without its quotes. {@code wanted} describes it for the error. */
  String word(String wanted) {
    return word(wanted, false);
  }

  /**
   * The same, in which a % need not start a comment: among declared values, and where one has it.
   */
  String word(String wanted, boolean takesPercent) {
    if (atEnd() || isAt('{') || isAt('}')) {
      throw lines.fault(Code.BAD_SYNTAX, "expected %s at character %s.", wanted, at + 1);
    }
    quoted = line.charAt(at) == '\'' || line.charAt(at) == '"';
    String word = quoted ? quotedWord() : bareWord(takesPercent);
    if (word.length() > Limits.CELL_LENGTH) {
      throw lines.fault(
          Code.PAST_LIMIT,
          "longer than the limit of %s characters for a cell.",
          Limits.CELL_LENGTH);
    }
    return word;
  }

  /** The next word; null for a bare ?, which is a missing cell. */
  @Nullable String value(boolean takesPercent) {
    String word = word("a value", takesPercent);
    return !quoted && word.equals("?") ? null : word;
  }

  /** A % that ends a word, as in 50%, is part of it. */
  private boolean isAtComment() {
    return line.charAt(at) == '%'
        && at + 1 < line.length()
        && ",}".indexOf(line.charAt(at + 1)) < 0;
  }

  private String bareWord(boolean takesPercent) {
    int start = at;
    while (at < line.length()
        && !isSeparator(line.charAt(at))
        && "{}".indexOf(line.charAt(at)) < 0
        && (takesPercent || !isAtComment())) {
      at++;
    }
    return line.substring(start, at);
  }

  private String quotedWord() {
    char quote = line.charAt(at++);
    StringBuilder word = new StringBuilder();
    while (at < line.length()) {
      char c = line.charAt(at++);
      if (c == quote) {
        return word.toString();
      }
      word.append(c == '\\' && at < line.length() ? unescaped(line.charAt(at++)) : c);
    }
    throw lines.fault(
        Code.BAD_SYNTAX, "a quote opens here and is never closed. Close it, or remove it.");
  }

  private static char unescaped(char c) {
    return switch (c) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      default -> c;
    };
  }

  private static boolean isSeparator(char c) {
    return c == ',' || Words.isSpace(c);
  }
}
