package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.table.cell.RowPlaces.Unit;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet of a workbook. A formula gives the result that was saved with it. */
final class SheetRows implements RowSource {
  /** Quoted text, [Red] and [$-409], and characters that are escaped or only pad. */
  private static final Pattern LITERALS = Pattern.compile("\"[^\"]*+\"|\\[[^\\]]*+]|[\\\\_*].");

  private static final Pattern DATE_PARTS = Pattern.compile("(?i)[dy]|mmm");
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  /** The built-in date formats that differ by country, and so have no pattern in the file. */
  private static final Set<Integer> LOCAL_DATE_FORMATS =
      Set.of(27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58);

  private static final double DAYS_TO_THE_YEAR_9996 = 2_957_000;

  private final Iterator<org.dhatim.fastexcel.reader.Row> rows;
  private final SheetColumns columns;
  private final TableFile file;
  private final Map<String, Boolean> showsDate = new HashMap<>();
  private long number;

  /** The sheet leaves out empty rows. This one comes after those that are being given. */
  private @Nullable Row waiting;

  private long given;

  SheetRows(Sheet sheet, SheetColumns columns, TableFile file) throws IOException {
    this.rows = sheet.openStream().iterator(); // over bytes in memory, so nothing needs closing
    this.columns = columns;
    this.file = file;
  }

  @Override
  public @Nullable Row next() {
    waiting = waiting == null ? nextStored() : waiting;
    Row stored = waiting;
    if (stored != null && given > 0 && ++given < stored.line()) {
      return Row.blank(given, 0);
    }
    given = stored == null ? given : stored.line();
    waiting = null;
    return stored;
  }

  private @Nullable Row nextStored() {
    try {
      while (rows.hasNext()) {
        var row = rows.next();
        number = Math.max(number + 1, row.getRowNum());
        List<Cell> filled = SheetColumns.filled(row);
        if (number > file.options.skipped() && !filled.isEmpty()) {
          return rowOf(filled);
        }
      }
      return null;
    } catch (RuntimeException e) {
      throw unreadable(file, e);
    }
  }

  private Row rowOf(List<Cell> filled) {
    Object[] cells = Collections.nCopies(columns.width(), "").toArray();
    filled.forEach(cell -> cells[columns.position(cell)] = valueOf(cell));
    return Row.of(number, cells);
  }

  private Object valueOf(Cell cell) {
    if (cell.getValue() instanceof BigDecimal) {
      double value = Double.parseDouble(cell.getRawValue());
      return isDate(cell) && Math.abs(value) < DAYS_TO_THE_YEAR_9996 ? cell.asDate() : value;
    }
    if (cell.getValue() instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    }
    if (cell.getValue() == null) {
      file.warnAt(
          "cell " + cell.getAddress(),
          Code.UNSAVED_FORMULAS,
          "formulas with no saved result are taken as missing; first at %s. To compute them, open and save the file in a spreadsheet.");
    }
    return ESCAPE
        .matcher(cell.getText())
        .replaceAll(
            code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
  }

  /** A date is a number that is shown with a day, a month or a year. */
  private boolean isDate(Cell cell) {
    String format = cell.getDataFormatString();
    if (format == null) {
      return cell.getDataFormatId() != null && LOCAL_DATE_FORMATS.contains(cell.getDataFormatId());
    }
    return showsDate.computeIfAbsent(
        format, pattern -> DATE_PARTS.matcher(LITERALS.matcher(pattern).replaceAll("")).find());
  }

  @Override
  public Unit unit() {
    return Unit.SHEET_ROW;
  }

  /** Fastexcel meets a damaged file with any kind of exception. */
  static InputException unreadable(TableFile file, Exception cause) {
    if (cause instanceof InputException explained) {
      return explained;
    }
    return new InputException(
        Notice.of(
            Code.DAMAGED_FILE,
            "%s is a damaged workbook, or a kind that cannot be read. Save the table as CSV, or as an ordinary .xlsx.",
            file.source()),
        cause);
  }
}
