package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;

/** The columns of a sheet that its table spans, counted from 0. A title may lie outside them. */
record SheetColumns(int first, int last) {
  /**
   * Reads the sheet once. It may hold {@code allowed} cells and characters in all, since a shared
   * string or a far cell costs a row of the file only a few bytes.
   */
  static SheetColumns of(Sheet sheet, long allowed, TableFile file) throws IOException {
    int first = Integer.MAX_VALUE;
    int last = -1;
    int titleFirst = Integer.MAX_VALUE;
    int titleLast = 0;
    long characters = 0;
    long rowCount = 0;
    int widest = 0;
    try (Stream<Row> stream = sheet.openStream()) {
      long number = 0;
      for (Iterator<Row> rows = stream.iterator(); rows.hasNext(); ) {
        Row row = rows.next();
        number = Math.max(number + 1, row.getRowNum());
        List<Cell> cells = number > file.options.skipped() ? filled(row) : List.of();
        for (Cell cell : cells) {
          characters += length(cell, file);
          if (last < 0 && cells.size() == 1) {
            titleFirst = Math.min(titleFirst, cell.getColumnIndex());
            titleLast = Math.max(titleLast, cell.getColumnIndex());
          } else {
            first = Math.min(first, cell.getColumnIndex());
            last = Math.max(last, cell.getColumnIndex());
          }
        }
        widest = Math.max(widest, row.getCellCount());
        rowCount = cells.isEmpty() ? rowCount + 1 : Math.max(rowCount + 1, number);
        if (characters + rowCount * widest > allowed) {
          throw file.faultAt(
              "sheet row " + number,
              Code.PAST_LIMIT,
              "more than the limit of %s cells and characters for a workbook of this size. Save the table as CSV.",
              allowed);
        }
      }
    }
    return last < 0
        ? new SheetColumns(Math.min(titleFirst, titleLast), titleLast)
        : new SheetColumns(first, last);
  }

  static boolean hasData(Sheet sheet) throws IOException {
    try (Stream<Row> rows = sheet.openStream()) {
      return rows.anyMatch(row -> !filled(row).isEmpty());
    }
  }

  /** The cells that hold a value or a formula, and not just a style. */
  static List<Cell> filled(Row row) {
    List<Cell> filled = new ArrayList<>();
    for (Cell cell : row) {
      if (cell != null
          && (cell.getFormula() != null
              || !Words.trim(Objects.toString(cell.getRawValue(), "")).isEmpty())) {
        filled.add(cell);
      }
    }
    return filled;
  }

  private static int length(Cell cell, TableFile file) {
    int length = Objects.toString(cell.getRawValue(), "").length();
    if (length > Limits.CELL_LENGTH) {
      throw file.faultAt(
          "cell " + cell.getAddress(),
          Code.PAST_LIMIT,
          "longer than the limit of %s characters.",
          Limits.CELL_LENGTH);
    }
    return length;
  }

  int width() {
    return last - first + 1;
  }

  /** A cell's position in the table's rows. A title outside the table takes the first. */
  int position(Cell cell) {
    int column = cell.getColumnIndex();
    return column < first || column > last ? 0 : column - first;
  }
}
