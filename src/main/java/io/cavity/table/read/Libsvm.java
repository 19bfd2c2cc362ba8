package io.cavity.table.read;

import io.cavity.Code;
import io.cavity.Place;
import io.cavity.table.cell.Cells;
import io.cavity.table.cell.CellsBuilder;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Limits;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.PlainNumber;
import io.cavity.table.cell.RowPlaces;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A LIBSVM file, as a column for each index up to the highest so far, and then the label. It is no
 * {@link RowSource}, because its width is known only at its end. Smile's parser is not used,
 * because it neither streams nor gives the line of a fault.
 */
public final class Libsvm implements BlockSource {
  private static final char COMMENT = '#';
  private static final int LINES_ASKED = 50;
  private static final Pattern SPACES = Pattern.compile("\\h+");
  private static final Pattern PAIR = Pattern.compile("(?:\\d++|qid):[-+.\\deE]++");
  private static final Pattern CLOCK_TIME = Pattern.compile("\\d\\d?:[0-5]\\d");

  /**
   * One line, such as {@code +1 qid:3 2:0.5 7:1 # a comment}.
   *
   * @param label empty if the line starts with a pair
   * @param values one for each index; NaN is a missing cell
   */
  @SuppressWarnings("ArrayRecordComponent")
  private record Pairs(long line, String label, int[] indices, double[] values) {}

  private final Lines lines;
  private @Nullable Pairs next;
  private int lowest = 1;
  private int highest;

  Libsvm(Lines lines) {
    this.lines = lines;
    next = parseNext();
    if (next == null) {
      throw lines.file.fault(Code.TOO_FEW_ROWS, "is empty.");
    }
  }

  /** The name of the column that holds an index. */
  public static String name(int index) {
    return "x" + index;
  }

  @Override
  public List<Column> read(int rowLimit, long cellLimit) {
    List<Pairs> rows = new ArrayList<>();
    for (; next != null && rows.size() < rowLimit; next = parseNext()) {
      int reach = Math.max(highest, Arrays.stream(next.indices()).max().orElse(0));
      long cells = (rows.size() + 1L) * reach;
      if (cells > cellLimit && !rows.isEmpty()) {
        break;
      }
      if (cells > Runtime.getRuntime().maxMemory() / Double.BYTES) {
        throw Limits.outOfMemory(
            lines.file.source(), ", with the zeros of its " + reach + " columns,");
      }
      highest = reach;
      lowest = Math.min(lowest, Arrays.stream(next.indices()).min().orElse(1));
      rows.add(next);
    }
    return columns(rows);
  }

  private @Nullable Pairs parseNext() {
    String line = lines.next(COMMENT);
    return line == null ? null : parse(line);
  }

  private List<Column> columns(List<Pairs> rows) {
    Map<Integer, double[]> used = new HashMap<>();
    CellsBuilder labels = new CellsBuilder();
    for (int at = 0; at < rows.size(); at++) {
      Pairs row = rows.get(at);
      for (int pair = 0; pair < row.indices().length; pair++) {
        used.computeIfAbsent(row.indices()[pair], index -> new double[rows.size()])[at] =
            row.values()[pair];
      }
      labels.add(row.label());
    }
    long[] numbers = rows.stream().mapToLong(Pairs::line).toArray();
    RowPlaces places =
        new RowPlaces(lines.file.source(), RowPlaces.Unit.LINE, numbers, new double[0]);
    Cells zeros = Cells.of(new double[rows.size()]);
    Missing missing = lines.file.options.missing;
    List<Column> columns = new ArrayList<>();
    for (int index = lowest; index <= highest; index++) {
      Cells cells = used.containsKey(index) ? Cells.of(used.get(index)) : zeros;
      columns.add(new Column(name(index), Column.Naming.INDEX, cells, places, missing, false));
    }
    Cells written = labels.build('.', null);
    columns.add(new Column("label", Column.Naming.INDEX, written, places, missing, false));
    return columns;
  }

  /**
   * Whether most lines are pairs. Lines with a pair that may be a time of day need all to agree.
   */
  static boolean recognises(String sample) {
    int sure = 0;
    int possible = 0;
    int others = 0;
    for (String line :
        sample.lines().filter(line -> words(line).length > 0).limit(LINES_ASKED).toList()) {
      String[] words = words(line);
      int pairs = 0;
      int times = 0;
      for (String word : words) {
        pairs += PAIR.matcher(word).matches() ? 1 : 0;
        times += CLOCK_TIME.matcher(word).matches() ? 1 : 0;
      }
      if (pairs > times && 2 * pairs >= words.length) {
        sure++;
      } else if (pairs == words.length - 1 && NumberText.isNumber(words[0])) {
        possible += pairs;
      } else if (words.length > 1 || sure == 0) {
        others++;
      }
    }
    return sure > others || (possible > 0 && others == 0);
  }

  private Pairs parse(String line) {
    String[] words = words(line);
    int first = words[0].contains(":") ? 0 : 1;
    String label = first == 0 ? "" : words[0];
    if (label.contains(",")) {
      throw lines.fault(
          Code.BAD_SYNTAX,
          "%s is several labels, and a row may have only one. If this is not LIBSVM, give {format}.",
          Place.quote(label));
    }
    boolean hasQuery = first < words.length && words[first].startsWith("qid:");
    first += hasQuery ? 1 : 0;
    int[] indices = new int[words.length - first];
    double[] values = new double[indices.length];
    for (int pair = 0; pair < indices.length; pair++) {
      String word = words[first + pair];
      int colon = word.indexOf(':');
      indices[pair] = index(word, colon);
      String value = word.substring(colon + 1);
      values[pair] = PlainNumber.parse(value);
      if (!Double.isFinite(values[pair]) && (value.isEmpty() || !Missing.isMarker(value))) {
        throw lines.fault(
            Code.BAD_CELL,
            "the value in %s is not a finite number. Correct it, or write nan for a missing cell.",
            Place.quote(word));
      }
    }
    refuseRepeats(indices);
    if (hasQuery) {
      lines.file.warnAt(lines.place(), Code.UNUSED_DATA, "qid is not used; first at %s.");
    }
    return new Pairs(lines.number(), label, indices, values);
  }

  private static String[] words(String line) {
    int comment = line.indexOf(COMMENT);
    String data = Words.trim(comment < 0 ? line : line.substring(0, comment));
    return data.isEmpty() ? new String[0] : SPACES.split(data);
  }

  private int index(String word, int colon) {
    int index = 0;
    int at = 0;
    for (; at < colon && Words.isDigit(word.charAt(at)); at++) {
      index = 10 * index + word.charAt(at) - '0';
      if (index > Limits.COLUMNS) {
        throw lines.fault(
            Code.PAST_LIMIT,
            "the index in %s is past the limit of %s columns.",
            Place.quote(word),
            Limits.COLUMNS);
      }
    }
    if (at == 0 || at < colon) {
      throw lines.fault(
          Code.BAD_SYNTAX,
          "%s is not a pair such as 3:0.5. Correct it, or give {format} if this is not LIBSVM.",
          Place.quote(word));
    }
    return index;
  }

  private void refuseRepeats(int[] indices) {
    int[] sorted = indices.clone();
    Arrays.sort(sorted);
    for (int i = 1; i < sorted.length; i++) {
      if (sorted[i] == sorted[i - 1]) {
        throw lines.fault(Code.BAD_SYNTAX, "the index %s comes twice. Remove one.", sorted[i]);
      }
    }
  }
}
