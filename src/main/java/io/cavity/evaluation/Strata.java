package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.fit.TrainingSet;
import io.cavity.model.Trainer;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.LeftOut;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.Feature;
import io.cavity.table.encoding.Role;
import io.cavity.targets.RowName;
import io.cavity.targets.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table's labelled rows by the target's strata, such as classes, to be split in proportion, or by
 * the schema's groups or times. The whole table decides only what kind each column is and how each
 * class is spelt, so that all parts agree on those. Means, deviations and categories are learnt
 * afresh from each training part.
 */
public final class Strata {
  private static final int USUAL_FOLDS = 10;

  private final Table table;
  private final List<RowName> names;
  private final Encoding encoding;
  private final Schema schema;
  private final Folding folding;
  private final int[] strata;
  private final List<List<Integer>> members = new ArrayList<>();

  /** The name of each stratum, if a fit must have met it to predict it; or none. */
  private final List<String> classes;

  private final Place labelPlace;

  /**
   * The strata that some fold holds out without having learnt them, with their largest log loss.
   */
  private final Map<Integer, Double> unlearnt = new TreeMap<>();

  public Strata(Table whole, Schema given) {
    this(whole, given, Trainer.defaults().plan().targets());
  }

  Strata(Table whole, Trainer trainer) {
    this(whole, trainer.schema(), trainer.plan().targets());
  }

  private Strata(Table whole, Schema given, Function<Encoding, Target> targets) {
    encoding = Encoding.fit(whole, given, ignored -> {});
    String label = encoding.labelColumn();
    labelPlace = Place.in(whole.source()).column(label);
    Target target = targets.apply(encoding);
    classes = target.values();
    int[] all = target.strata(whole, encoding.encoder());
    IntStream wanted =
        given.dropsRepeats()
            ? Arrays.stream(encoding.inspect(whole).withoutRepeats(all.length))
            : IntStream.range(0, all.length);
    int[] usable = wanted.filter(row -> all[row] >= 0).toArray();
    strata = Arrays.stream(usable).map(row -> all[row]).toArray();
    names = Arrays.stream(usable).mapToObj(row -> RowName.of(whole, encoding, row)).toList();
    List<String> categories =
        encoding.features().stream()
            .filter(f -> f.type() == Feature.Type.CATEGORY)
            .map(Feature::column)
            .toList();
    Schema settled =
        given
            .dropRepeats(false)
            .groupedAs(encoding.grouping())
            .labelledAs(label, encoding.label().kind())
            .ignore(encoding.leftOut().stream().map(LeftOut::column).toList());
    if (classes.isEmpty()) {
      table = whole.rows(usable);
      schema = settled.categorical(categories);
    } else {
      table =
          whole
              .rows(usable)
              .withColumn(label, Arrays.stream(strata).mapToObj(classes::get).toList());
      schema = settled.categorical(Words.concat(categories, List.of(label)));
    }
    int count = Arrays.stream(strata).max().orElse(0) + 1;
    folding =
        new Folding(
            whole.source(),
            strata,
            count,
            groups(table, encoding, target),
            encoding.encoder().times(table));
    for (int k = 0; k < count; k++) {
      int stratum = k;
      members.add(Arrays.stream(folding.rows(row -> strata[row] == stratum)).boxed().toList());
    }
  }

  /** Those of a fit to these rows, each under the name that its first row gives it, if any. */
  static List<String> groups(Table labelled, Encoding encoding, Target target) {
    Encoder encoder = encoding.encoder();
    List<String> units =
        TrainingSet.read(target, labelled, encoding, encoder, ignored -> {}).groups();
    if (encoding.columnFor(Role.GROUP).isEmpty()) {
      return units;
    }
    List<String> cells = encoder.groups(labelled);
    Map<String, String> names = new HashMap<>();
    return IntStream.range(0, units.size())
        .mapToObj(row -> names.computeIfAbsent(units.get(row), first -> cells.get(row)))
        .toList();
  }

  /** The schema to fit each part with. */
  public Schema schema() {
    return schema;
  }

  /** The rows that have a label. */
  Table labelled() {
    return table;
  }

  /** Of a fold's test rows, in the whole table. */
  Stream<RowName> names(Fold fold) {
    return Arrays.stream(fold.test()).mapToObj(names::get);
  }

  List<Notice> notices() {
    if (unlearnt.isEmpty()) {
      return List.of();
    }
    String text =
        "Some folds hold out a class that they have not learnt (%s). Each such row counts as an error, with a log loss of up to %s, as if the fold had met its class once.";
    String names =
        Words.list(unlearnt.keySet().stream().map(classes::get).map(Place::quote).toList());
    String loss = String.format(Locale.ROOT, "%.2f", Collections.max(unlearnt.values()));
    return List.of(Notice.of(Code.LONE_CLASS, text, names, loss).at(labelPlace));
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
    return new Split(table.rows(fold.train()), encoding.anchored(table.rows(fold.test())));
  }

  List<Fold> deal(int count, Random random) {
    List<Fold> folds = folding.isPlain() ? stratified(count, random) : folding.folds(count, random);
    for (int f = 0; f < count; f++) {
      check(folds.get(f), f + 1);
    }
    return folds;
  }

  /**
   * At most so many folds in the order of these times, by which the rows of a group stay apart too.
   * A row whose time is NaN is in none.
   */
  List<Fold> forward(int most, double[] times) {
    Folding byTime =
        new Folding(folding.source(), strata, folding.strata(), folding.groups(), times);
    int count = Math.min(most, byTime.mostFolds());
    return count < 1
        ? List.of()
        : byTime.byTime(count).stream().filter(fold -> fold.train().length > 0).toList();
  }

  /**
   * Says what becomes of classes that a fold has not learnt. It must have learnt something of use.
   */
  private void check(Fold fold, int number) {
    Set<Integer> learnt =
        Arrays.stream(fold.train()).mapToObj(row -> strata[row]).collect(Collectors.toSet());
    int[] strangers =
        Arrays.stream(fold.test())
            .map(row -> strata[row])
            .filter(k -> !learnt.contains(k))
            .toArray();
    if (classes.isEmpty() || strangers.length == 0) {
      return;
    }
    if (learnt.size() < 2 && strangers.length == fold.test().length && !folding.isPlain()) {
      throw new InputException(
          Code.TOO_FEW_CLASSES,
          "%s: fold %s would learn from %s, and test only others. Give fewer {folds}, or check {group} and {time}.",
          Place.in(table.source()),
          number,
          learnt.size() == 1 ? "1 class" : learnt.size() + " classes");
    }
    double loss = -Math.log(Unlearnt.chance(fold.train().length, classes.size() - learnt.size()));
    Arrays.stream(strangers).forEach(k -> unlearnt.merge(k, loss, Math::max));
  }

  private List<Fold> stratified(int count, Random random) {
    List<Integer> dealt = new ArrayList<>();
    members.forEach(rows -> dealt.addAll(shuffled(rows, random)));
    if (count < 2 || count > dealt.size()) {
      throw new InputException(
          Code.TOO_FEW_ROWS,
          "%s has %s rows that can be held out, which cannot fill %s folds ({folds}).",
          Place.in(table.source()),
          dealt.size(),
          count);
    }
    int[] fold = new int[strata.length];

    for (int i = 0; i < dealt.size(); i++) {
      fold[dealt.get(i)] = i % count;
    }
    return IntStream.range(0, count).mapToObj(f -> folding.holdOut(row -> fold[row] == f)).toList();
  }

  /** Trains on about this many rows, and on at least two of each class that has them. */
  public Split sample(int rows, Random random) {
    double share = (double) rows / strata.length;
    boolean[] kept = new boolean[strata.length];
    for (List<Integer> alike : members) {
      shuffled(alike, random).stream()
          .limit(Math.max(2, Math.round(share * alike.size())))
          .forEach(row -> kept[row] = true);
    }
    return split(folding.holdOut(row -> !kept[row]));
  }

  /** The same with each group on one side. */
  Split sampleGroups(int rows, Random random) {
    return folding.groups().isEmpty() ? sample(rows, random) : split(folding.sample(rows, random));
  }

  static List<Integer> shuffled(List<Integer> rows, Random random) {
    List<Integer> copy = new ArrayList<>(rows);
    Collections.shuffle(copy, random);
    return copy;
  }
}
