package io.cavity.table.cell;

import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.io.StoredColumn;
import io.cavity.table.cell.DateText.Order;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one column: nine bytes for a plain number, and the text only where the number does
 * not give it back. The decimal mark and the date order are those that the file has shown.
 *
 * @param textEnds may be empty if no cell has kept its text. No array is ever changed
 * @param stored the values as a typed file holds them, if they are to be copied from it
 * @param refusal why the cells cannot be read. It is an error only once one of them is asked for
 */
@SuppressWarnings("ArrayRecordComponent")
public record Cells(
    double[] values,
    byte[] forms,
    String texts,
    int[] textEnds,
    char decimalMark,
    @Nullable Order dateOrder,
    @Nullable StoredColumn stored,
    @Nullable Notice refusal) {
  /** The bits of a cell's form that count its decimals. */
  static final int DECIMALS = 0x1F;

  static final int HAS_POINT = 0x20;
  static final int HAS_COMMA = 0x40;

  /** In place of the count of decimals: the cell has kept its text. */
  static final int KEPT = DECIMALS;

  /** In place of the count of decimals: the number was never text. */
  static final int UNWRITTEN = DECIMALS - 1;

  public Cells with(@Nullable StoredColumn stored, @Nullable Notice refusal) {
    return new Cells(values, forms, texts, textEnds, decimalMark, dateOrder, stored, refusal);
  }

  /** Takes over the array, in which NaN is a blank. */
  public static Cells of(double[] values) {
    byte[] forms = new byte[values.length];
    Arrays.fill(forms, (byte) UNWRITTEN);
    return new Cells(values, forms, "", new int[0], '.', null, null, null);
  }

  /** The text of a number that came without one. */
  public static String spell(double value) {
    return value == Math.rint(value) && Math.abs(value) < 1e18
        ? Long.toString((long) value)
        : Double.toString(value);
  }

  /**
   * The value of a plain number; NaN for any other cell, which may still be a {@link NumberText}.
   */
  double plainNumber(int row) {
    int form = form(row);
    boolean otherMark =
        ((form & HAS_POINT) != 0 && decimalMark != '.')
            || ((form & HAS_COMMA) != 0 && decimalMark != ',');
    return otherMark ? Double.NaN : values[row];
  }

  /** Whether the cell was text in its source, and not a number. */
  public boolean isWritten(int row) {
    return (forms[row] & DECIMALS) != UNWRITTEN;
  }

  /** The cell as written, with the spaces around a word. */
  public String untrimmed(int row) {
    int decimals = form(row) & DECIMALS;
    double value = values[row];
    if (decimals == KEPT) {
      return texts.substring(row == 0 ? 0 : textEnds[row - 1], textEnds[row]);
    }
    if (Double.isNaN(value)) {
      return "";
    }
    if (decimals == UNWRITTEN) {
      return spell(value);
    }
    return PlainNumber.spell(value, decimals, (forms[row] & HAS_COMMA) != 0 ? ',' : '.');
  }

  private int form(int row) {
    if (refusal != null) {
      throw new InputException(refusal, null);
    }
    return forms[row];
  }

  Cells select(int[] rows) {
    double[] chosenValues = new double[rows.length];
    byte[] chosenForms = new byte[rows.length];
    int[] chosenEnds = new int[textEnds.length == 0 ? 0 : rows.length];
    StringBuilder chosenTexts = new StringBuilder();
    for (int i = 0; i < rows.length; i++) {
      int row = rows[i];
      chosenValues[i] = values[row];
      chosenForms[i] = forms[row];
      if (textEnds.length > 0) {
        chosenEnds[i] =
            chosenTexts.append(texts, row == 0 ? 0 : textEnds[row - 1], textEnds[row]).length();
      }
    }
    return new Cells(
        chosenValues,
        chosenForms,
        chosenTexts.toString(),
        chosenEnds,
        decimalMark,
        dateOrder,
        stored == null ? null : stored.select(rows),
        refusal);
  }
}
