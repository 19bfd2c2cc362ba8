package io.cavity.cli;

import io.cavity.table.DateOrder;
import io.cavity.table.ReadOptions;
import io.cavity.table.Table;
import io.cavity.table.TableFormat;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Option;

/** Options that settle what a file leaves ambiguous. They apply to every table a command reads. */
final class ReadFlags {
  private ReadOptions options = ReadOptions.defaults();

  @Option(
      names = "--delimiter",
      order = 60,
      paramLabel = "CHAR",
      description = "A character, or tab, space, comma or semicolon.")
  void delimiter(String name) {
    options = options.delimiter(name);
  }

  @Option(
      names = "--decimal",
      order = 61,
      paramLabel = "CHAR",
      description = "The decimal mark: . or ,")
  void decimal(char mark) {
    options = options.decimalMark(mark);
  }

  @Option(
      names = "--encoding",
      order = 62,
      paramLabel = "NAME",
      description = "The character set, such as UTF-8 or windows-1250.")
  void encoding(Charset charset) {
    options = options.charset(charset);
  }

  @Option(names = "--header", order = 63, description = "The first row holds names.")
  void header(boolean header) {
    options = options.header(header);
  }

  @Option(names = "--no-header", order = 64, description = "The first row is data.")
  void noHeader(boolean noHeader) {
    options = options.header(!noHeader);
  }

  @Option(
      names = "--skip",
      order = 65,
      paramLabel = "LINES",
      description = "Lines to pass over at the top.")
  void skip(int lines) {
    options = options.skipLines(lines);
  }

  @Option(
      names = "--missing",
      order = 66,
      paramLabel = "TEXT",
      split = ",",
      description = "More spellings of a missing cell.")
  void missing(List<String> spellings) {
    options = options.missing(spellings);
  }

  @Option(
      names = "--date-order",
      order = 67,
      paramLabel = "ORDER",
      description = "dmy, mdy or ymd.")
  void dateOrder(DateOrder order) {
    options = options.dateOrder(order);
  }

  @Option(
      names = "--format",
      order = 68,
      paramLabel = "NAME",
      description = "csv, xlsx, arff or libsvm.")
  void format(TableFormat format) {
    options = options.format(format);
  }

  @Option(
      names = "--sheet",
      order = 69,
      paramLabel = "NAME",
      description = "A workbook's sheet, by name or number.")
  void sheet(String sheet) {
    options = options.sheet(sheet);
  }

  Table read(Path file) {
    return Tables.read(file, options);
  }

  TableReader open(Path file) {
    return Tables.open(file, options);
  }
}
