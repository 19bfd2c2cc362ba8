package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.Encoding;
import io.cavity.table.Feature;
import io.cavity.table.LeftOut;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table's labelled rows by class, to be split in proportion. The whole table decides only what
 * kind each column is and how each class is spelt, so that all parts agree on those. Means,
 * deviations and categories are learnt afresh from each training part.
 */
public final class Strata {
  private final Table table;
  private final Schema schema;
  private final List<List<Integer>> rowsByClass = new ArrayList<>();
  private final int[] labels;
  private final List<Notice> notices = new ArrayList<>();

  public Strata(Table whole, Schema given) {
    Encoding encoding = Encoding.fit(whole, given, new ArrayList<>());
    List<String> classes = encoding.classes();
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
      if (rowsByClass.get(k).size() == 1) {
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
    return notices;
  }

  /** Folds whose sizes, and whose counts of each class, differ by one at most. */
  public List<Split> folds(int count, Random random) {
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
    return holdOut(row -> !kept[row]);
  }

  private Split holdOut(IntPredicate held) {
    return new Split(
        table.rows(rows(row -> labels[row] >= 0 && !held.test(row))),
        table.rows(rows(row -> labels[row] >= 0 && held.test(row))));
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
