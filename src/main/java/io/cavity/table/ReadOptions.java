package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.table.cell.DateText;
import io.cavity.table.cell.Missing;
import io.cavity.table.read.Delimiters;
import io.cavity.table.read.ReadOverrides;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Settles what the reader would otherwise work out from the file, or refuse as ambiguous. */
public final class ReadOptions {
  private static final ReadOptions DEFAULTS = new ReadOptions(new ReadOverrides());

  final ReadOverrides overrides;

  private ReadOptions(ReadOverrides overrides) {
    this.overrides = overrides;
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
          Code.BAD_VALUE,
          "{delimiter} takes one character other than a quote or a line end, or tab, space, comma, semicolon or pipe, not %s.",
          Place.quote(name));
    }
    return with(copy -> copy.delimiter = symbol.charAt(0));
  }

  /** The decimal mark, a point or a comma ({@code --decimal}). The other may group thousands. */
  public ReadOptions decimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw new InputException(Code.BAD_VALUE, "{decimal} takes '.' or ',', not '%s'.", mark);
    }
    return with(copy -> copy.decimalMark = mark);
  }

  /** How the file's bytes spell its text ({@code --encoding}). */
  public ReadOptions charset(Charset charset) {
    return with(copy -> copy.charset = charset);
  }

  /** Whether the first row names the columns ({@code --header}, {@code --no-header}). */
  public ReadOptions header(boolean header) {
    return with(copy -> copy.header = header);
  }

  /** How many lines come before the table ({@code --skip}). No other line is taken for a title. */
  public ReadOptions skipLines(int lines) {
    if (lines < 0) {
      throw new InputException(Code.BAD_VALUE, "{skip} takes 0 or more lines, not %s.", lines);
    }
    return with(copy -> copy.skipLines = lines);
  }

  /** Further spellings of a missing cell, such as -999 ({@code --missing}). */
  public ReadOptions missing(List<String> spellings) {
    return with(copy -> copy.missing = new Missing(spellings));
  }

  /** How to read a date such as 01/02/2024 ({@code --date-order}). */
  public ReadOptions dateOrder(DateOrder order) {
    return with(copy -> copy.dateOrder = DateText.Order.valueOf(order.name()));
  }

  /** The kind of file, where its content misleads ({@code --format}). */
  public ReadOptions format(TableFormat format) {
    return with(copy -> copy.format = ReadOverrides.Format.valueOf(format.name()));
  }

  /** The sheet of a workbook, by name or by number from 1 ({@code --sheet}). */
  public ReadOptions sheet(String sheet) {
    return with(copy -> copy.sheet = sheet);
  }

  /**
   * Where a file is ambiguous by itself, it is read as the file that this encoding was learnt from
   * was.
   */
  public ReadOptions like(Encoding trained) {
    return with(copy -> copy.usual = trained.plan.dialect().of(trained.plan.columns().all()));
  }

  /** Where a file is ambiguous by itself, it is read as this table's file was. */
  public ReadOptions like(Table other) {
    return with(copy -> copy.usual = other.dialect.of(other.columnNames()));
  }

  private ReadOptions with(Consumer<ReadOverrides> change) {
    return new ReadOptions(overrides.with(change));
  }
}
