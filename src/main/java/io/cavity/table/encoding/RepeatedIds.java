package io.cavity.table.encoding;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.cell.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the column of ids whose rows belong together, as the visits of a patient do. Their labels
 * nearly always agree, which tells it from a key such as a store's.
 */
public final class RepeatedIds {
  /** Besides the names that end in the word id. */
  private static final Pattern NAME =
      Pattern.compile(
          "(?:patient|subject|participant|person|customer|client|user|account|member|speaker|donor"
              + "|animal|household|family|case|sample)(?:id|no|nr|nbr|num|number|code|key)?"
              + "|[psu]id|[ug]uid|u?subjid|mrn");

  /** The most that the rows of an id disagree, as a share of what any two rows do. */
  private static final double MOST_DISCORD = 0.3;

  /** So many rows must be expected to disagree by chance, before it tells that they do not. */
  private static final double LEAST_EXPECTED = 4;

  /** Fewer values that give the label are categories, and perhaps a leak. */
  private static final int LEAST_IDS = 8;

  /** What follows the first separator, and what follows the last. */
  private static final List<Pattern> SUFFIXES =
      List.of(Pattern.compile("[-_./:# ].*"), Pattern.compile("[-_./:# ][^-_./:# ]*$"));

  /** Classes, or else ranks that are scaled to vary as much as five even classes do. */
  private final double[] labels;

  private final boolean areClasses;
  private final long classes;

  /** The chance that two rows have different labels, or the variance of the ranks. */
  private final double chance;

  /** Of rows that all have a label. Numbers agree as far as their ranks are near. */
  public RepeatedIds(double[] labels, boolean areClasses) {
    this.labels = areClasses ? labels : ranks(labels);
    this.areClasses = areClasses;
    classes = areClasses ? Arrays.stream(labels).distinct().count() : 0;
    chance =
        tally(IntStream.range(0, labels.length).mapToObj(row -> "all")).discord / labels.length;
  }

  private static double[] ranks(double[] values) {
    double[] sorted = Arrays.stream(values).sorted().toArray();
    double[] ranks = new double[sorted.length];
    for (int from = 0, to = 1; to <= sorted.length; to++) {
      if (to == sorted.length || sorted[to] != sorted[from]) {
        Arrays.fill(ranks, from, to, Math.sqrt(12 * 0.8) * (from + to) / (2.0 * sorted.length));
        from = to;
      }
    }
    return Arrays.stream(values).map(y -> ranks[Arrays.binarySearch(sorted, y)]).toArray();
  }

  /** Whether rows with the same id have like labels. An empty id is none. */
  public boolean agreeWithin(Stream<String> ids) {
    return agrees(tally(ids));
  }

  /**
   * Of one column.
   *
   * @param repeats the rows whose id has come before
   * @param discord how many of those disagree with it, in the mean over the rows' orders
   */
  private record Tally(int ids, int repeats, double discord) {
    boolean isNearlyUnique() {
      return ids >= 9L * repeats;
    }
  }

  private Tally tally(Column column, UnaryOperator<String> part) {
    return tally(column.texts().map(text -> column.isMissingWord(text) ? "" : part.apply(text)));
  }

  private Tally tally(Column column) {
    return tally(column, text -> text);
  }

  /** An empty id is none. */
  private Tally tally(Stream<String> cells) {
    List<String> ids = cells.toList();
    Map<String, Integer> sizes = new HashMap<>();
    ids.stream().filter(id -> !id.isEmpty()).forEach(id -> sizes.merge(id, 1, Integer::sum));
    Map<String, DoubleStream.Builder> shared = new HashMap<>();
    for (int row = 0; row < labels.length; row++) {
      if (sizes.getOrDefault(ids.get(row), 0) > 1) {
        shared.computeIfAbsent(ids.get(row), first -> DoubleStream.builder()).add(labels[row]);
      }
    }
    return new Tally(
        sizes.size(),
        sizes.values().stream().mapToInt(size -> size - 1).sum(),
        shared.values().stream().mapToDouble(own -> discord(own.build().toArray())).sum());
  }

  /** The sum of squares about their mean: of the ranks, or of each class's indicator. */
  private double discord(double[] own) {
    if (!areClasses) {
      double mean = Arrays.stream(own).sum() / own.length;
      return Arrays.stream(own).map(rank -> (rank - mean) * (rank - mean)).sum();
    }
    Map<Double, Integer> counts = new HashMap<>();
    Arrays.stream(own).forEach(label -> counts.merge(label, 1, Integer::sum));
    return counts.values().stream().mapToDouble(n -> n * (1 - (double) n / own.length)).sum();
  }

  private boolean agrees(Tally tally) {
    return tally.repeats > 0 && tally.discord <= MOST_DISCORD * chance * tally.repeats;
  }

  private boolean surelyAgrees(Tally tally) {
    return agrees(tally)
        && chance * tally.repeats >= LEAST_EXPECTED
        && tally.ids >= Math.max(LEAST_IDS, 2 * classes);
  }

  private static boolean isNamedSo(Column column) {
    return Identifiers.isIdName(column.name())
        || NAME.matcher(NameIndex.fold(column.name())).matches();
  }

  /**
   * The column whose equal cells mark the groups. A declared id that repeats is that, unless it
   * seldom does and another column qualifies.
   *
   * @param free the columns that may become inputs
   * @param ignored those that the user has left out, whose rows vouch for each other all the same
   * @throws InputException if two qualify
   */
  public Optional<Column> find(Optional<Column> declared, List<Column> free, List<Column> ignored) {
    Optional<Tally> own =
        declared.map(this::tally).filter(tally -> tally.repeats > 0 && tally.ids > 1);
    if (own.isPresent() && !own.get().isNearlyUnique()) {
      return declared;
    }
    return sure(free)
        .or(() -> sure(ignored))
        .or(() -> declared.filter(column -> own.isPresent()))
        .or(() -> free.stream().filter(this::seldomRepeats).findFirst());
  }

  /** Such a column is no input in any case, so a few rows that agree are enough. */
  private boolean seldomRepeats(Column column) {
    return Optional.of(column)
        .filter(named -> Identifiers.isIdName(named.name()))
        .map(this::tally)
        .filter(tally -> tally.isNearlyUnique() && agrees(tally))
        .isPresent();
  }

  private Optional<Column> sure(List<Column> columns) {
    List<Column> found =
        columns.stream().filter(c -> isNamedSo(c) && surelyAgrees(tally(c))).toList();
    if (found.size() > 1) {
      throw new InputException(
          Code.REPEATED_IDS,
          "%s has several columns of ids whose rows share a label: %s. Give {group} the one whose rows are to be held out together, or give {group none}.",
          found.get(0).places().source(),
          Words.list(found.stream().map(column -> Place.quote(column.name())).toList()));
    }
    return found.stream().findFirst();
  }

  /** A warning if an input is a key. */
  public Optional<Notice> ofInput(Column column) {
    return Optional.of(column)
        .filter(named -> Identifiers.isIdName(named.name()))
        .map(this::tally)
        .filter(tally -> tally.repeats > 0 && tally.ids > 2)
        .map(
            tally ->
                column.notice(
                    Code.REPEATED_IDS,
                    "column %s is named as an id, and stays an input. So the figures hold for more rows with its %s values. To judge rows with new ones, give it to {group}.",
                    tally.ids));
  }

  /** A warning if ids such as S42_4 begin with the name of a group. */
  public Optional<Notice> ofPrefixes(Column ids) {
    return SUFFIXES.stream()
        .map(suffix -> tally(ids, text -> suffix.matcher(text).replaceFirst("")))
        .filter(this::surelyAgrees)
        .findFirst()
        .map(
            tally ->
                ids.notice(
                    Code.REPEATED_IDS,
                    "the ids of column %s begin in %s ways, and rows whose ids begin alike share a label. If they belong together, they flatter leave-one-out and folds: put that beginning in a column, and give it to {group}.",
                    tally.ids));
  }
}
