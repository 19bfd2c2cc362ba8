package io.cavity.table;

import io.cavity.InputException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Settles what the reader would otherwise work out from the file, or refuse as ambiguous. */
public final class ReadOptions {
  private static final ReadOptions DEFAULTS =
      new ReadOptions(null, null, null, null, null, List.of(), null, null, null);

  final @Nullable Character delimiter;
  final @Nullable Character decimalMark;
  final @Nullable Charset charset;
  final @Nullable Boolean header;
  final @Nullable Integer skipLines;
  final List<String> missing;
  final @Nullable DateOrder dateOrder;
  final @Nullable TableFormat format;
  final @Nullable String sheet;

  private ReadOptions(
      @Nullable Character delimiter,
      @Nullable Character decimalMark,
      @Nullable Charset charset,
      @Nullable Boolean header,
      @Nullable Integer skipLines,
      List<String> missing,
      @Nullable DateOrder dateOrder,
      @Nullable TableFormat format,
      @Nullable String sheet) {
    this.delimiter = delimiter;
    this.decimalMark = decimalMark;
    this.charset = charset;
    this.header = header;
    this.skipLines = skipLines;
    this.missing = List.copyOf(missing);
    this.dateOrder = dateOrder;
    this.format = format;
    this.sheet = sheet;
  }

  /** Everything is worked out from the file. */
  public static ReadOptions defaults() {
    return DEFAULTS;
  }

  /**
   * What separates cells ({@code --delimiter}): one character, or tab, comma, semicolon, pipe or
   * space. Space means any run of spaces and tabs.
   */
  public ReadOptions delimiter(String name) {
    String symbol =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "tab", "\\t" -> "\t";
          case "space", "whitespace" -> " ";
          case "comma" -> ",";
          case "semicolon" -> ";";
          case "pipe" -> "|";
          default -> name;
        };
    if (symbol.length() != 1 || !Delimiters.isUsable(symbol.charAt(0))) {
      throw new InputException(
          "--delimiter takes one character other than a quote or a line end, or tab, space, comma,"
              + " semicolon or pipe, not "
              + Words.quote(name)
              + ".");
    }
    return new ReadOptions(
        symbol.charAt(0),
        decimalMark,
        charset,
        header,
        skipLines,
        missing,
        dateOrder,
        format,
        sheet);
  }

  /** The decimal mark, a point or a comma ({@code --decimal}). The other may group thousands. */
  public ReadOptions decimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw new InputException("--decimal takes '.' or ',', not '" + mark + "'.");
    }
    return new ReadOptions(
        delimiter, mark, charset, header, skipLines, missing, dateOrder, format, sheet);
  }

  /** How the file's bytes spell its text ({@code --encoding}). */
  public ReadOptions charset(Charset charset) {
    return new ReadOptions(
        delimiter, decimalMark, charset, header, skipLines, missing, dateOrder, format, sheet);
  }

  /** Whether the first row names the columns ({@code --header}, {@code --no-header}). */
  public ReadOptions header(boolean header) {
    return new ReadOptions(
        delimiter, decimalMark, charset, header, skipLines, missing, dateOrder, format, sheet);
  }

  /** How many lines come before the table ({@code --skip}). No other line is taken for a title. */
  public ReadOptions skipLines(int lines) {
    if (lines < 0) {
      throw new InputException("--skip takes 0 or more lines, not " + lines + ".");
    }
    return new ReadOptions(
        delimiter, decimalMark, charset, header, lines, missing, dateOrder, format, sheet);
  }

  /** Further spellings of a missing cell, such as -999 ({@code --missing}). */
  public ReadOptions missing(List<String> spellings) {
    return new ReadOptions(
        delimiter, decimalMark, charset, header, skipLines, spellings, dateOrder, format, sheet);
  }

  /** How to read a date such as 01/02/2024 ({@code --date-order}). */
  public ReadOptions dateOrder(DateOrder order) {
    return new ReadOptions(
        delimiter, decimalMark, charset, header, skipLines, missing, order, format, sheet);
  }

  /** The kind of file, where its content misleads ({@code --format}). */
  public ReadOptions format(TableFormat format) {
    return new ReadOptions(
        delimiter, decimalMark, charset, header, skipLines, missing, dateOrder, format, sheet);
  }

  /** The sheet of a workbook, by name or by number from 1 ({@code --sheet}). */
  public ReadOptions sheet(String sheet) {
    return new ReadOptions(
        delimiter, decimalMark, charset, header, skipLines, missing, dateOrder, format, sheet);
  }
}
