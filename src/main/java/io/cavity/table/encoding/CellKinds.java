package io.cavity.table.encoding;

import io.cavity.table.cell.Column;
import io.cavity.table.cell.DateText;
import io.cavity.table.cell.NumberText;

/** How many cells of a training column look like numbers, like dates, and like neither. */
record CellKinds(int numbers, int dates, int words) {
  static CellKinds of(Column column) {
    int numbers = 0;
    int dates = 0;
    int words = 0;
    for (int row = 0; row < column.size(); row++) {
      if (!Double.isNaN(column.plainNumber(row))) {
        numbers++;
        continue;
      }
      String text = column.text(row);
      if (column.missing().amongNumbers(text)) {
        continue;
      }
      if (NumberText.isNumber(text) || NumberText.isInfinity(text)) {
        numbers++;
      } else if (DateText.isDate(text)
          || (column.cells().dateOrder() != null
              && !Double.isNaN(DateText.days(text, column.cells().dateOrder())))) {
        dates++;
      } else {
        words++;
      }
    }
    return new CellKinds(numbers, dates, words);
  }

  boolean mostlyNumbers() {
    return numbers > 0 && numbers >= dates + words;
  }

  boolean mostlyDates() {
    return dates > 0 && dates >= numbers + words;
  }
}
