package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.Place;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Limits;
import io.cavity.table.encoding.CellTallies;
import io.cavity.table.encoding.Events;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.QuantityFeature;
import io.cavity.table.encoding.Role;
import io.cavity.table.encoding.RoleCells;
import io.cavity.table.encoding.Spellings;
import io.cavity.table.encoding.Times;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Applies an encoding to tables, or to the blocks of one, and gathers the warnings of them all.
 * Columns match by name, or by position in a table without names. Not thread-safe.
 */
public final class Encoder implements Noticed {
  private final ColumnPlan plan;
  final CellTallies tallies;

  Encoder(ColumnPlan plan, CellTallies tallies) {
    this.plan = plan;
    this.tallies = tallies;
  }

  /**
   * One array of finite numbers for each row.
   *
   * @throws InputException if an input column is absent, or a cell does not fit its column
   */
  public double[][] inputs(Table table) {
    if (table.columns.isEmpty() && table.rowCount() == 0) {
      return new double[0][];
    }
    try {
      return plan.inputs().encode(matching(table)::get, table.rowCount(), tallies);
    } catch (OutOfMemoryError e) {
      throw Limits.outOfMemory(table.place());
    }
  }

  /**
   * Each row's label as a number; NaN for a row with no label or of weight 0. A censored time has a
   * minus sign.
   *
   * @throws InputException if the label column is absent, or a cell does not fit it
   */
  public double[] targets(Table table) {
    IntPredicate counts = hasWeight(table);
    ColumnMatching cells = matching(table.rowsWhere(counts));
    double[] values = plan.label().values(cells.get(plan.labelColumn()));
    double[] found =
        plan.columnFor(Role.EVENT)
            .map(name -> Events.signed(values, cells.get(name)))
            .orElse(values);
    double[] targets = new double[table.rowCount()];
    for (int row = 0, next = 0; row < targets.length; row++) {
      targets[row] = counts.test(row) ? found[next++] : Double.NaN;
    }
    return targets;
  }

  /** An error that gives the place and text of a row's label, and then the problem. */
  public InputException labelFault(Table table, int row, String problem) {
    return matching(table).get(plan.labelColumn()).fault(row, Code.BAD_CELL, problem);
  }

  /** The {@link #targets} as positions among the classes or other strata, with -1 for none. */
  public int[] labels(Table table) {
    return plan.label().strata(targets(table));
  }

  /** Refuses times that leave nothing to learn. The template ends with what to do about it. */
  public void requireEvent(Table table, String remedy) {
    if (plan.label() instanceof Times
        && Arrays.stream(targets(table)).noneMatch(time -> time > 0)) {
      throw new InputException(
          Code.NO_EVENTS,
          "%s: no row has an event at a time above 0, so nothing shows when events come. " + remedy,
          table.place());
    }
  }

  /** The rows that have no label, but for those of weight 0. */
  public int[] unlabelledRows(Table table) {
    double[] targets = targets(table);
    return IntStream.range(0, targets.length)
        .filter(hasWeight(table).and(row -> Double.isNaN(targets[row])))
        .toArray();
  }

  /** The warning that so many rows were left out for want of a label. */
  public static Notice unlabelled(long rows, Place first) {
    return Notice.of(Code.UNLABELLED_ROWS, "Left out {# row} with no label; first at %s.", first)
        .counting(rows);
  }

  /** Whether the table has the label column, filled or not. */
  public boolean hasLabels(Table table) {
    return matching(table).has(plan.labelColumn());
  }

  /** For each row, whether it has a label, known or not. */
  public boolean[] labelled(Table table) {
    return hasLabels(table)
        ? plan.label().labelled(matching(table).get(plan.labelColumn()))
        : new boolean[table.rowCount()];
  }

  /**
   * Each row's weight: 1, unless the training table had a column of weights or the file gives its
   * own. Unless they are counts, those are divided by the {@link Encoding#meanWeight mean}.
   *
   * @throws InputException if a row with a label has a weight that is missing, negative or too
   *     large
   */
  public double[] weights(Table table) {
    ColumnMatching matching = matching(table);
    Optional<String> column = plan.columnFor(Role.WEIGHT);
    if (column.isPresent() && !matching.has(column.get()) && table.weighing.column().isEmpty()) {
      String template =
          "%s has no column %s, which gave the training rows their weights. Each of its rows counts once.";
      tallies.remark(
          Notice.of(Code.NO_WEIGHTS, template, table.place(), Place.quote(column.get())));
    }
    double[] written = weights(table, matching);
    tallies.weightless(written, table::placeOf);
    if (!hasWeights(table, matching)) {
      return written;
    }
    double unit = table.weighing.unit().orElse(plan.meanWeight().orElse(1));
    boolean[] labelled = labelled(table);
    return Vectors.of(
        written.length,
        row ->
            labelled[row]
                ? Limits.timesCounted(written[row], unit, () -> table.placeOf(row))
                : written[row]);
  }

  /** Of the labelled rows that have any. It is exact, so the order of the rows has no say. */
  double meanWeight(Table table) {
    if (table.weighing.unit().isPresent()
        || !hasLabels(table)
        || !hasWeights(table, matching(table))) {
      return table.weighing.unit().orElse(1);
    }
    double[] written = weights(table, matching(table));
    boolean[] labelled = labelled(table);
    int[] rows =
        IntStream.range(0, written.length)
            .filter(row -> labelled[row] && written[row] > 0)
            .toArray();
    BigDecimal total =
        Arrays.stream(rows)
            .mapToObj(row -> new BigDecimal(written[row]))
            .reduce(BigDecimal.ZERO, BigDecimal::add);
    return rows.length == 0
        ? 1
        : total.divide(BigDecimal.valueOf(rows.length), MathContext.DECIMAL128).doubleValue();
  }

  /** Whether it has weights of the kind that the training rows had, or has been given some. */
  private boolean hasWeights(Table table, ColumnMatching matching) {
    return table.weighing.column().isPresent()
        || plan.columnFor(Role.WEIGHT).map(matching::has).orElseGet(table::hasOwnWeights);
  }

  private double[] weights(Table table, ColumnMatching matching) {
    Column labels = matching.get(plan.labelColumn());
    Optional<String> column = plan.columnFor(Role.WEIGHT).filter(matching::has);
    return table.weights(column.map(matching::get), plan.label(), labels);
  }

  IntPredicate hasWeight(Table table) {
    double[] weights = weights(table, matching(table));
    return row -> weights[row] > 0;
  }

  /**
   * For each row, a text that its group shares; none if the encoding has no such column. Where that
   * is an id that was found to repeat, a row may lack it, and has the empty text.
   */
  public List<String> groups(Table table) {
    Spellings.Rule rule = plan.label().spelling();
    return cellsFor(Role.GROUP, table)
        .map(cells -> RoleCells.groups(cells, rule))
        .or(() -> plan.grouping().id().map(name -> ids(table, name)))
        .orElse(List.of());
  }

  private List<String> ids(Table table, String name) {
    if (!matching(table).has(name)) {
      return Collections.nCopies(table.rowCount(), "");
    }
    Column ids = matching(table).get(name);
    return ids.texts().map(text -> ids.isMissingWord(text) ? "" : text).toList();
  }

  /**
   * The {@link #groups}, but empty if the table lacks their column. A row with a blank cell stands
   * alone.
   */
  public List<String> givenGroups(Table table) {
    ColumnMatching matching = matching(table);
    return plan.columnFor(Role.GROUP)
        .or(plan.grouping()::id)
        .filter(matching::has)
        .map(name -> RoleCells.givenGroups(matching.get(name), plan.label().spelling()))
        .orElse(List.of());
  }

  /** For each row, a number that rises with time; empty if the encoding has no times. */
  public double[] times(Table table) {
    return cellsFor(Role.TIME, table).map(RoleCells::times).orElse(new double[0]);
  }

  /** The days in each input column of dates, with NaN for a missing cell. */
  public Map<String, double[]> dates(Table table) {
    Map<String, double[]> days = new LinkedHashMap<>();
    for (Feature feature : plan.inputs().features()) {
      if (feature.type() == Feature.Type.DATE && feature instanceof QuantityFeature date) {
        days.put(date.column(), date.values(matching(table).get(date.column()), tallies));
      }
    }
    return days;
  }

  private Optional<Column> cellsFor(Role role, Table table) {
    return plan.columnFor(role).map(name -> matching(table).get(name));
  }

  /** The cell of a training column in each row, as it was written. */
  public List<List<String>> cells(Table table, List<String> columns) {
    ColumnMatching matching = matching(table);
    return columns.stream().map(column -> matching.get(column).texts().toList()).toList();
  }

  /** One warning for each kind of trouble met so far, with its count and its first place. */
  @Override
  public List<Notice> notices() {
    return tallies.all();
  }

  /** For each input column that has had any so far, how many missing cells were filled in. */
  public Map<String, Long> blanks() {
    return tallies.blanks();
  }

  ColumnMatching matching(Table table) {
    return new ColumnMatching(table, plan, tallies);
  }
}
