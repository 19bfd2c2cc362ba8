package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.fit.Model;
import io.cavity.table.DateOrder;
import io.cavity.table.LineReader;
import io.cavity.table.ReadOptions;
import io.cavity.table.Table;
import io.cavity.table.TableFormat;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/** Options that settle what a file leaves ambiguous. They apply to every table a command reads. */
final class ReadFlags extends Flags<ReadOptions> {
  ReadFlags() {
    super(60);
    add(
        "delimiter",
        String.class,
        "CHAR",
        "A character, or tab, space, comma or semicolon.",
        ReadOptions::delimiter);
    add("decimal", Character.class, "CHAR", "The decimal mark: . or ,", ReadOptions::decimalMark);
    add(
        "encoding",
        String.class,
        "NAME",
        "The character set, such as UTF-8 or windows-1250.",
        (o, name) -> o.charset(charset(name)));
    add("header", Boolean.class, "", "The first row holds names.", ReadOptions::header);
    add("no-header", Boolean.class, "", "The first row is data.", (o, none) -> o.header(!none));
    add("skip", Integer.class, "LINES", "Lines to pass over at the top.", ReadOptions::skipLines);
    add(
        "missing",
        String[].class,
        "TEXT",
        "More spellings of a missing cell.",
        (o, spellings) -> o.missing(List.of(spellings)));
    add("date-order", DateOrder.class, "ORDER", "dmy, mdy or ymd.", ReadOptions::dateOrder);
    add(
        "format",
        TableFormat.class,
        "NAME",
        "csv, xlsx, parquet, arff or libsvm.",
        ReadOptions::format);
    add(
        "sheet",
        String.class,
        "NAME",
        "A workbook's sheet, by name or number.",
        ReadOptions::sheet);
  }

  private static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new InputException(
          Notice.of(Code.USAGE, "{encoding} names no known character set: '%s'.", name), e);
    }
  }

  ReadOptions options() {
    return applyTo(ReadOptions.defaults());
  }

  Table read(Path file) {
    return Tables.read(file, options());
  }

  /** As the training table was, where the file is ambiguous by itself. */
  Table read(Path file, Table training) {
    return Tables.read(file, options().like(training));
  }

  Table read(Path file, Model model) {
    return Tables.read(file, options().like(model.encoding()));
  }

  /** Of standard input. */
  LineReader lines(Model model) {
    return new LineReader(System.in, options().like(model.encoding()));
  }

  TableReader open(Path file) {
    return Tables.open(file, options());
  }

  TableReader open(Path file, Model model) {
    return Tables.open(file, options().like(model.encoding()));
  }
}
