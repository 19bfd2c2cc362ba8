package io.cavity.table.inspection;

import io.cavity.Notice;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.LabelKind;
import io.cavity.table.encoding.Times;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A table's labelled rows, column by column. No column is held after its turn. */
public final class Inspection {
  /** Of each kind; one more notice counts the others. */
  private static final int MOST_NOTICES = 3;

  private final List<Feature> features;
  private final Function<String, Column> columns;
  private final int[] rows;

  /** Numbers from 0 that equal labels share. */
  private final int[] labels;

  /** Unless the labels are classes: their values, with NaN for a censored time. */
  private final Optional<Input> amounts;

  /** The values are the table's targets, with NaN for a row that has none. */
  public Inspection(
      List<Feature> features,
      Function<String, Column> columns,
      String label,
      LabelKind kind,
      double[] values) {
    this.features = features;
    this.columns = columns;
    rows = IntStream.range(0, values.length).filter(row -> !Double.isNaN(values[row])).toArray();
    double[] known = Arrays.stream(rows).mapToDouble(row -> values[row]).toArray();
    if (kind.hasClasses()) {
      labels = Arrays.stream(known).mapToInt(y -> (int) y).toArray();
      amounts = Optional.empty();
      return;
    }
    DoubleUnaryOperator plain = y -> kind == LabelKind.TIME ? y : y + 0.0;
    double[] sorted = Arrays.stream(known).map(plain).sorted().toArray();
    labels =
        Arrays.stream(known).map(plain).mapToInt(y -> Arrays.binarySearch(sorted, y)).toArray();
    Arrays.setAll(
        known, i -> kind == LabelKind.TIME && Times.isCensored(known[i]) ? Double.NaN : known[i]);
    Column cells = columns.apply(label);
    amounts = Optional.of(new Input(cells.select(rows, cells.places().select(rows)), known, true));
  }

  private Optional<Notice> leak(Input input, IntPredicate counts) {
    return amounts.isPresent()
        ? Leak.ofNumbers(input, amounts.orElseThrow().values(), counts)
        : Leak.in(input, labels, counts);
  }

  private Input input(int column) {
    Feature feature = features.get(column);
    return Input.of(feature, columns.apply(feature.column()), rows);
  }

  public List<Notice> look() {
    List<Notice> found = new ArrayList<>();
    amounts.flatMap(OddValues::wildCells).ifPresent(found::add);
    List<Integer> telling = new ArrayList<>();
    for (int c = 0; c < features.size() && rows.length > 0; c++) {
      Input input = input(c);
      Optional<Notice> count = OddValues.rowCount(input);
      count.ifPresent(found::add);
      if (count.isEmpty() && features.size() > 1 && leak(input, row -> true).isPresent()) {
        telling.add(c);
      }
      OddValues.in(input).ifPresent(found::add);
    }
    if (!telling.isEmpty()) { // among copies, any column of many values gives the label
      int[] copies = repeats().copies();
      telling.forEach(c -> leak(input(c), row -> copies[row] == row).ifPresent(found::add));
    }
    return fewOfEach(found);
  }

  private Repeats repeats() {
    return new Repeats(
        labels,
        features.size(),
        c ->
            Arrays.stream(input(c).values())
                .mapToLong(x -> Double.doubleToLongBits(x + 0.0))
                .toArray());
  }

  /** Whether a fit that cannot hold copies out together should say so. */
  public boolean hasManyCopies() {
    Repeats repeats = repeats();
    return repeats.areMany(repeats.copies());
  }

  /** The table's rows, without those that have the inputs and label of an earlier one. */
  public int[] withoutRepeats(int rowCount) {
    int[] originals = repeats().originals();
    boolean[] isCopy = new boolean[rowCount];
    IntStream.range(0, rows.length).forEach(i -> isCopy[rows[i]] = originals[i] != i);
    return IntStream.range(0, rowCount).filter(row -> !isCopy[row]).toArray();
  }

  private static List<Notice> fewOfEach(List<Notice> found) {
    List<Notice> shown = new ArrayList<>();
    for (List<Notice> alike :
        found.stream()
            .collect(Collectors.groupingBy(Notice::code, TreeMap::new, Collectors.toList()))
            .values()) {
      int count = alike.size() > MOST_NOTICES + 1 ? MOST_NOTICES : alike.size();
      shown.addAll(alike.subList(0, count));
      List<String> others =
          alike.stream().skip(count).map(notice -> notice.place().column()).toList();
      if (!others.isEmpty()) {
        String template = "The same holds of {# more column}: %s";
        shown.add(
            Notice.of(alike.get(0).code(), template, Words.list(others)).counting(others.size()));
      }
    }
    return shown;
  }
}
