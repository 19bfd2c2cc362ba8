package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.Encoding;
import io.cavity.table.LeftOut;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table's labelled rows by class, to be split in proportion, or by the schema's groups or times.
 * The whole table decides only what kind each column is and how each class is spelt, so that all
 * parts agree on those. Means, deviations and categories are learnt afresh from each training part.
 */
public final class Strata {
  private static final int USUAL_FOLDS = 10;

  private final Table table;
  private final Schema schema;
  private final List<List<Integer>> rowsByClass = new ArrayList<>();
  private final int[] labels;
  private final List<String> classes;
  private final Folding folding;
  private final Set<Notice> notices = new LinkedHashSet<>();

  public Strata(Table whole, Schema given) {
    Encoding encoding = Encoding.fit(whole, given, ignored -> {});
    classes = encoding.classes();
    labels = encoding.encoder().labels(whole);
    if (given.dropsRepeats()) {
      int[] all = labels.clone();
      Arrays.fill(labels, -1);
      Arrays.stream(encoding.inspect(whole).withoutRepeats(all.length))
          .forEach(row -> labels[row] = all[row]);
    }
    table =
        whole.withColumn(
            encoding.labelColumn(),
            Arrays.stream(labels).mapToObj(k -> k < 0 ? "" : classes.get(k)).toList());
    Table usable =
        given.columnFor(Role.GROUP).or(() -> given.columnFor(Role.TIME)).isPresent()
            ? labelled()
            : table;
    folding =
        new Folding(
            whole.source(),
            Arrays.stream(labels).filter(k -> k >= 0).toArray(),
            classes.size(),
            encoding.encoder().groups(usable),
            encoding.encoder().times(usable));
    Stream<String> categories =
        encoding.features().stream()
            .filter(f -> f.type() == Feature.Type.CATEGORY)
            .map(Feature::column);
    schema =
        given
            .dropRepeats(false)
            .label(encoding.labelColumn())
            .ignore(encoding.leftOut().stream().map(LeftOut::column).toList())
            .categorical(Stream.concat(categories, Stream.of(encoding.labelColumn())).toList());
    for (int k = 0; k < classes.size(); k++) {
      int label = k;
      rowsByClass.add(Arrays.stream(rows(row -> labels[row] == label)).boxed().toList());
      if (rowsByClass.get(k).size() == 1 && folding.isPlain()) {
        String template =
            "The class '%s' has one row, which is always trained on and never tested.";
        Place place = Place.in(whole.source()).column(encoding.labelColumn());
        notices.add(Notice.of(Code.LONE_CLASS, template, classes.get(k)).at(place));
      }
    }
  }

  /** The schema to fit each part with. */
  public Schema schema() {
    return schema;
  }

  /** The rows that have a label. */
  Table labelled() {
    return table.rows(rows(row -> labels[row] >= 0));
  }

  List<Notice> notices() {
    return List.copyOf(notices);
  }

  /** The usual ten, or as many as the groups or times allow. */
  int usualFolds() {
    return folding.isPlain()
        ? USUAL_FOLDS
        : Math.max(2, Math.min(USUAL_FOLDS, folding.mostFolds()));
  }

  /**
   * Folds whose sizes, and whose counts of each class, differ by one at most; or folds by group or
   * by time.
   */
  public List<Split> folds(int count, Random random) {
    return deal(count, random).stream().map(this::split).toList();
  }

  Split split(Fold fold) {
    return new Split(table.rows(fold.train()), table.rows(fold.test()));
  }

  List<Fold> deal(int count, Random random) {
    if (folding.isPlain()) {
      return stratified(count, random);
    }
    int[] usable = rows(row -> labels[row] >= 0);
    List<Fold> folds = folding.folds(count, random);
    List<Fold> testable = new ArrayList<>();
    for (Fold fold : folds) {
      testable.add(
          testable(
              Arrays.stream(fold.train()).map(i -> usable[i]).toArray(),
              Arrays.stream(fold.test()).map(i -> usable[i]).toArray(),
              testable.size() + 1));
    }
    return testable;
  }

  /** A fold cannot test a class that it has not learnt. */
  private Fold testable(int[] train, int[] test, int number) {
    Set<Integer> learnt =
        Arrays.stream(train).mapToObj(row -> labels[row]).collect(Collectors.toSet());
    int[] known = Arrays.stream(test).filter(row -> learnt.contains(labels[row])).toArray();
    if (learnt.size() < 2 || known.length == 0) {
      throw new InputException(
          Code.TOO_FEW_CLASSES,
          "%s: fold %s would learn from %s, and could test %s. Give fewer {folds}, or check {group} and {time}.",
          Place.in(table.source()),
          number,
          learnt.size() == 1 ? "1 class" : learnt.size() + " classes",
          Words.count(known.length, "row"));
    }
    Arrays.stream(test)
        .map(row -> labels[row])
        .filter(k -> !learnt.contains(k))
        .distinct()
        .forEach(
            k ->
                notices.add(
                    Notice.of(
                        Code.LONE_CLASS,
                        "Some folds hold out rows of the class '%s' but learn none. Those rows are not tested, which flatters the scores.",
                        classes.get(k))));
    return new Fold(train, known);
  }

  private List<Fold> stratified(int count, Random random) {
    List<Integer> dealt = new ArrayList<>();
    rowsByClass.stream()
        .filter(rows -> rows.size() > 1)
        .forEach(rows -> dealt.addAll(shuffled(rows, random)));
    if (count < 2 || count > dealt.size()) {
      throw new InputException(
          Code.TOO_FEW_ROWS,
          "%s has %s rows that can be held out, which cannot fill %s folds ({folds}).",
          Place.in(table.source()),
          dealt.size(),
          count);
    }
    int[] fold = new int[labels.length];
    Arrays.fill(fold, -1);
    for (int i = 0; i < dealt.size(); i++) {
      fold[dealt.get(i)] = i % count;
    }
    return IntStream.range(0, count).mapToObj(f -> holdOut(row -> fold[row] == f)).toList();
  }

  /** Trains on about this many rows, and on at least two of each class that has them. */
  public Split sample(int rows, Random random) {
    double share = (double) rows / rowsByClass.stream().mapToInt(List::size).sum();
    boolean[] kept = new boolean[labels.length];
    for (List<Integer> members : rowsByClass) {
      shuffled(members, random).stream()
          .limit(Math.max(2, Math.round(share * members.size())))
          .forEach(row -> kept[row] = true);
    }
    return split(holdOut(row -> !kept[row]));
  }

  private Fold holdOut(IntPredicate held) {
    return new Fold(
        rows(row -> labels[row] >= 0 && !held.test(row)),
        rows(row -> labels[row] >= 0 && held.test(row)));
  }

  private int[] rows(IntPredicate wanted) {
    return IntStream.range(0, labels.length).filter(wanted).toArray();
  }

  static List<Integer> shuffled(List<Integer> rows, Random random) {
    List<Integer> copy = new ArrayList<>(rows);
    Collections.shuffle(copy, random);
    return copy;
  }
}
