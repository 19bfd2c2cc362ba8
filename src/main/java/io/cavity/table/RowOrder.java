package io.cavity.table;

import io.cavity.table.cell.Column;
import io.cavity.table.cell.DateText;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.Role;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Watches the blocks of a table, in bounded memory, for a label or an input that it is sorted by.
 * Dates are passed over, since time is the natural order of a stream. Not thread-safe.
 */
public final class RowOrder {
  /** A sorted column changes, or turns back, this many times more rarely than a shuffled one. */
  private static final int RARER = 10;

  /** So many sorted files may have been joined. */
  private static final int MOST_PASSES = 5;

  private static final int MOST_VALUES = 256;

  /** Fewer rows are all in the basis, and their order does little. */
  private static final int LEAST_ROWS = 30;

  /**
   * An opening stretch of one value counts if it is this share of the rows, and so are the other
   * values.
   */
  private static final double LEAST_OPENING = 0.1;

  private static final double HARDLY = 1e-9;

  private final Encoding encoding;
  private final Map<String, Course> courses = new LinkedHashMap<>();

  /** Columns that are constant or empty so far count, since sorting is what makes them so. */
  public RowOrder(Encoding encoding) {
    this.encoding = encoding;
    courses.put(encoding.labelColumn(), new Course(true));
    encoding.columnFor(Role.EVENT).ifPresent(column -> courses.put(column, new Course(true)));
    encoding.features().stream()
        .filter(feature -> feature.type() != Feature.Type.DATE)
        .forEach(feature -> courses.put(feature.column(), new Course(false)));
    encoding.inputs().omitted().entrySet().stream()
        .filter(column -> column.getValue().isIdle())
        .forEach(column -> courses.put(column.getKey(), new Course(false)));
  }

  /** The next rows, of which those with a label count. */
  public RowOrder add(Table block) {
    Encoder encoder = encoding.encoder();
    boolean[] labelled = encoder.labelled(block);
    int[] rows = IntStream.range(0, labelled.length).filter(row -> labelled[row]).toArray();
    ColumnMatching columns = encoder.matching(block);
    courses.forEach(
        (name, course) -> {
          if (columns.has(name)) {
            course.add(columns.get(name), rows);
          }
        });
    return this;
  }

  /** The label, or else the first input, that the rows so far are sorted by. */
  public Optional<String> sortedBy() {
    return find(course -> course.isSorted() || (course.isLabel && course.startsLate()));
  }

  /** The same, or else an input that only begins to vary after a long stretch of one value. */
  public Optional<String> partlySortedBy() {
    return sortedBy().or(() -> find(Course::startsLate));
  }

  private Optional<String> find(Predicate<Course> test) {
    return courses.entrySet().stream()
        .filter(column -> test.test(column.getValue()))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  /** How one column's filled cells follow each other. */
  private static final class Course {
    private final boolean isLabel;

    /** Of the first values, which are numbers or texts. Any others are taken to come once. */
    private final Map<Object, Long> counts = new HashMap<>();

    private Object last = "";
    private Object first = "";
    private long opening;
    private long cells;
    private long changes;
    private long rises;
    private long falls;
    private boolean isMixed;

    Course(boolean isLabel) {
      this.isLabel = isLabel;
    }

    void add(Column column, int[] rows) {
      for (int i = 0; i < rows.length && !isMixed; i++) {
        double number = column.number(rows[i]);
        if (!Double.isNaN(number)) {
          add(number + 0.0);
        } else if (!column.isMissingWord(column.text(rows[i])) || isLabel) {
          String text = column.text(rows[i]);
          isMixed = !isLabel && cells == 0 && DateText.isDate(text);
          add(text);
        }
      }
    }

    private void add(Object value) {
      if (cells++ > 0 && !value.equals(last)) {
        changes++;
        boolean isRise =
            (value instanceof Double now && last instanceof Double before)
                ? now > before
                : value.toString().compareToIgnoreCase(last.toString()) > 0;
        rises += isRise ? 1 : 0;
        falls += isRise ? 0 : 1;
      }
      last = value;
      if (changes == 0) {
        first = value;
        opening++;
      }
      if (counts.size() < MOST_VALUES || counts.containsKey(value)) {
        counts.merge(value, 1L, Long::sum);
      }
      if (!isLabel
          && opening < LEAST_OPENING * cells
          && changes >= MOST_PASSES * MOST_VALUES
          && turns() >= MOST_PASSES) {
        isMixed = true;
        counts.clear();
      }
    }

    /** Shuffled, the cells of other values would hardly all come after the opening stretch. */
    boolean startsLate() {
      long others = cells - counts.getOrDefault(first, 0L);
      return !isMixed
          && opening >= LEAST_ROWS
          && Math.min(opening, others) >= LEAST_OPENING * cells
          && others * Math.log1p(-(double) opening / cells) < Math.log(HARDLY);
    }

    private long turns() {
      return Math.min(rises, falls);
    }

    /**
     * Its values run one way, or each comes in a few stretches. Labels need only come in long
     * stretches, which are enough to flatter the running error.
     */
    boolean isSorted() {
      double alike = counts.values().stream().mapToDouble(count -> (double) count * count).sum();
      double shuffled = cells - alike / cells;
      boolean runsOneWay = turns() < MOST_PASSES && RARER * (2 * turns() + 1) < shuffled;
      boolean isBunched =
          RARER * changes < shuffled && (isLabel || changes < (long) MOST_PASSES * counts.size());
      return !isMixed && cells >= LEAST_ROWS && (runsOneWay || isBunched);
    }
  }
}
