package io.cavity.table.cell;

import io.cavity.table.cell.DateText.Order;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Collects the cells of one column, a block at a time. What they show about the decimal mark and
 * the order of dates is remembered from block to block.
 */
public final class CellsBuilder {
  private final PlainNumber number = new PlainNumber();
  private final ColumnSum sum = new ColumnSum();
  private ColumnSum sinceTotal = new ColumnSum();
  private double[] values = new double[0];
  private byte[] forms = new byte[0];
  private int[] textEnds = new int[0];
  private StringBuilder texts = new StringBuilder();
  private int size;

  private long provenPoints;
  private long provenCommas;
  private long numbers;
  private long words;
  private boolean hasCommas;
  private boolean hasPoints;
  private char settledMark = NumberText.UNKNOWN_MARK;
  private @Nullable Order provenOrder;

  /** Cells from memory, in which null is a blank and the decimal mark is usually a point. */
  public static Cells of(List<String> texts) {
    return of(texts, '.');
  }

  /** With this decimal mark, unless the texts prove the other. */
  public static Cells of(List<String> texts, char mark) {
    CellsBuilder builder = new CellsBuilder();
    for (String text : texts) {
      builder.add(Objects.requireNonNullElse(text, ""));
    }
    return builder.build(builder.provenMark(mark), null);
  }

  /** Adds a number that was never text, and so has no decimal mark. */
  public void add(double value) {
    makeRoom();
    values[size] = value;
    forms[size] = Cells.UNWRITTEN;
    count(value, value, 0);
    endCell();
  }

  public void add(String text) {
    add(text.toCharArray(), 0, text.length());
  }

  public void add(char[] chars, int from, int to) {
    makeRoom();
    int start = from;
    int end = to;
    while (start < end && Words.isSpace(chars[start])) {
      start++;
    }
    while (end > start && Words.isSpace(chars[end - 1])) {
      end--;
    }
    if (start == end) {
      values[size] = Double.NaN;
    } else if (number.scan(chars, start, end)) {
      addNumber(chars, start, end);
    } else {
      values[size] = Double.NaN;
      keepText(chars, from, to);
      learnFrom(new String(chars, start, end - start));
    }
    endCell();
  }

  private void endCell() {
    if (textEnds.length > 0) {
      textEnds[size] = texts.length();
    }
    size++;
  }

  private void addNumber(char[] chars, int start, int end) {
    values[size] = number.value;
    double grouped = number.ambiguous ? 1000 * number.value : number.value;
    count(
        number.mark == ',' ? grouped : number.value,
        number.mark == '.' ? grouped : number.value,
        number.decimals);
    if (number.respellable) {
      forms[size] = (byte) number.decimals;
    } else {
      keepText(chars, start, end);
    }
    if (number.mark == '.') {
      forms[size] |= Cells.HAS_POINT;
      hasPoints = true;
      provenPoints += number.ambiguous ? 0 : 1;
    } else if (number.mark == ',') {
      forms[size] |= Cells.HAS_COMMA;
      hasCommas = true;
      provenCommas += number.ambiguous ? 0 : 1;
    }
  }

  private void keepText(char[] chars, int start, int end) {
    if (textEnds.length == 0) {
      textEnds = new int[values.length];
    }
    forms[size] = Cells.KEPT;
    texts.append(chars, start, end - start);
  }

  private void count(double underPoint, double underComma, int decimals) {
    numbers++;
    sum.add(underPoint, underComma, decimals);
    sinceTotal.add(underPoint, underComma, decimals);
  }

  /** A number, bare or with a common unit. */
  private static @Nullable NumberText read(String text, char mark) {
    NumberText bare = NumberText.parse(text, mark);
    NumberText found = bare == null ? Units.parse(text, mark) : bare;
    return bare != null || (found != null && Units.isKnown(found.unit())) ? found : null;
  }

  private void learnFrom(String text) {
    NumberText withPoint = read(text, '.');
    NumberText withComma = read(text, ',');
    provenPoints += withPoint != null && withComma == null ? 1 : 0;
    provenCommas += withComma != null && withPoint == null ? 1 : 0;
    if (withPoint != null || withComma != null) {
      BigDecimal point = new BigDecimal(Objects.requireNonNullElse(withPoint, withComma).digits());
      BigDecimal comma = new BigDecimal(Objects.requireNonNullElse(withComma, withPoint).digits());
      count(point.doubleValue(), comma.doubleValue(), Math.max(point.scale(), comma.scale()));
      hasCommas |= text.contains(",");
      hasPoints |= text.contains(".");
    } else if (!Missing.USUAL.amongNumbers(text)) {
      words++;
      provenOrder = provenOrder == null ? DateText.provenOrder(text) : provenOrder;
    }
  }

  /** What a cell of a row named "Total" says about that name. */
  public enum Evidence {
    /** It is the sum of the cells above, or of those since the last total. */
    FOR,
    /** It is a number, but neither their sum nor their mean. */
    AGAINST,
    NONE
  }

  public Evidence asTotal(String text) {
    Evidence found = Evidence.NONE;
    for (char mark : new char[] {'.', ','}) {
      NumberText written = words > numbers ? null : read(text, mark);
      if (written == null) {
        continue;
      }
      if (sum.isSum(written, mark) || sinceTotal.isSum(written, mark)) {
        return written.value() == 0 ? Evidence.NONE : Evidence.FOR;
      }
      if (sum.isMean(written, mark) || sinceTotal.isMean(written, mark)) {
        return Evidence.NONE;
      }
      found = Evidence.AGAINST;
    }
    return found;
  }

  /** Notes that a total has been passed. */
  public void closeSection() {
    sinceTotal = new ColumnSum();
  }

  /** Whether most of the cells so far are numbers. */
  public boolean holdsNumbers() {
    return numbers > words;
  }

  /** The decimal mark that most of the telling cells show, or {@code otherwise} if none does. */
  public char provenMark(char otherwise) {
    if (provenPoints + provenCommas == 0 || words > numbers) {
      return otherwise;
    }
    return provenPoints >= provenCommas ? '.' : ',';
  }

  /** Whether some number holds this mark, whatever it means. */
  public boolean holds(char mark) {
    return mark == '.' ? hasPoints : hasCommas;
  }

  /**
   * Hands over the cells since the last call. A mark that one block relied on holds for the rest.
   */
  public Cells build(char decimalMark, @Nullable Order givenOrder) {
    resize(size);
    char mark = settledMark == NumberText.UNKNOWN_MARK ? decimalMark : settledMark;
    if (hasPoints || hasCommas) {
      settledMark = mark;
    }
    Order order = givenOrder == null ? provenOrder : givenOrder;
    Cells cells = new Cells(values, forms, texts.toString(), textEnds, mark, order, null, null);
    size = 0;
    resize(0);
    texts = new StringBuilder();
    return cells;
  }

  private void resize(int capacity) {
    values = Arrays.copyOf(values, capacity);
    forms = Arrays.copyOf(forms, capacity);
    textEnds = Arrays.copyOf(textEnds, textEnds.length == 0 ? 0 : capacity);
  }

  private void makeRoom() {
    if (size == values.length) {
      resize(size + Math.max(16, size / 2));
    }
  }
}
