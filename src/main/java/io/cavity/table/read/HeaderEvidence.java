package io.cavity.table.read;

import io.cavity.table.cell.DateText;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.TimeText;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Compares a row with the rows below it, column by column, to tell names from data. */
final class HeaderEvidence {
  /** How many of the rows below are asked whether a column holds numbers. */
  private static final int ROWS_ASKED = 9;

  private int wordsOverNumbers;
  private int numbers;
  private int recurringWords;
  private int newWords;
  private boolean risingNumbers = true;
  private boolean countingNumbers = true;
  private boolean fractionsBelow;

  HeaderEvidence(Row row, List<Row> below, Missing missing) {
    double last = Double.NaN;
    for (int column = 0; column < row.size(); column++) {
      String text = row.text(column);
      if (isValue(text)) {
        BigDecimal number = NumberText.exact(text);
        double value = number == null ? Double.NaN : number.doubleValue();
        risingNumbers &= numbers == 0 || value > last;
        countingNumbers &= numbers == 0 ? text.equals("0") || text.equals("1") : value == last + 1;
        fractionsBelow |= !below.isEmpty() && below.get(0).text(column).contains(".");
        last = value;
        numbers++;
      } else if (holdsValues(below, column, missing)) {
        // A bound such as <0.1 is a cell, though no number.
        wordsOverNumbers +=
            missing.amongNumbers(text) || text.matches("[<>≤≥]=? ?[\\d.,]+") ? 0 : 1;
      } else if (!text.isEmpty()) {
        compareWords(text, below, column);
      }
    }
  }

  /** Whether the text is a number or a date. */
  static boolean isValue(String text) {
    return NumberText.isNumber(text) || DateText.isDate(text);
  }

  /** Whether a column is mostly numbers or dates, going by its first cells. */
  static boolean holdsValues(List<Row> rows, int column, Missing missing) {
    int values = 0;
    int words = 0;
    for (int i = 0; i < rows.size() && Math.max(values, words) <= ROWS_ASKED / 2; i++) {
      String text = rows.get(i).text(column);
      if (isValue(text) || (text.contains(":") && !Double.isNaN(TimeText.days(text)))) {
        values++;
      } else if (!missing.amongNumbers(text)) {
        words++;
      }
    }
    return values > 0 && values >= words;
  }

  private void compareWords(String text, List<Row> below, int column) {
    Set<String> seen = new HashSet<>();
    for (Row row : below) {
      seen.add(row.text(column).toLowerCase(Locale.ROOT));
    }
    if (seen.contains(text.toLowerCase(Locale.ROOT))) {
      recurringWords++;
    } else if (!below.isEmpty() && 4 * seen.size() <= below.size()) {
      newWords++;
    }
  }

  /** Words stand over columns of numbers, and the row holds no number itself. */
  boolean surelyNames() {
    return wordsOverNumbers > 0 && numbers == 0;
  }

  /** As {@link #surelyNames}, and one stray word cannot explain it. */
  boolean namesSeveralNumbers() {
    return wordsOverNumbers > 1 && numbers == 0;
  }

  /** Whether the row holds names; empty if the signs disagree. */
  Optional<Boolean> holdsNames() {
    if (numbers == 0) {
      if (wordsOverNumbers > 0 || recurringWords == 0 || newWords > recurringWords) {
        return Optional.of(true);
      }
      return recurringWords > newWords ? Optional.of(false) : Optional.empty();
    }
    boolean wordsLookLikeNames = wordsOverNumbers > 0 || (newWords > 0 && recurringWords == 0);
    if (!wordsLookLikeNames) {
      // pandas numbers its columns 0, 1, 2, ...
      boolean mayBeNumbered =
          countingNumbers && numbers >= 3 && fractionsBelow && recurringWords == 0;
      return mayBeNumbered ? Optional.empty() : Optional.of(false);
    }
    // Years and wavelengths make names too.
    boolean series = risingNumbers && numbers >= (wordsOverNumbers > 0 && newWords > 0 ? 1 : 3);
    boolean names =
        recurringWords == 0
            && (series || (countingNumbers && numbers > 1) || wordsOverNumbers > numbers);
    return names ? Optional.of(true) : Optional.empty();
  }
}
