package io.cavity.drift;

import io.cavity.Place;
import io.cavity.linalg.Lazy;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.CategoryFeature;
import io.cavity.table.encoding.Feature;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Compares one column of new rows with the training rows. A change is reported if it is both large
 * enough to matter and too large for chance, by bounds that hold for any distribution.
 */
public final class ColumnDrift {
  /**
   * What was found. Every prediction is checked, so the details wait until they are asked for.
   *
   * @param outside the share of rows beyond the training range, or of a new category
   */
  public record Change(String column, boolean hasMoved, double outside, Lazy<Details> details) {}

  /**
   * The column's values then and now, in a few words.
   *
   * @param distance the largest gap between the shares of rows below a value, or in a category
   */
  public record Details(double distance, String training, String now) {}

  /** The chance that a table from the same source raises an alarm, by any one test. */
  private static final double FALSE_ALARM = 1e-3;

  /** The least gap between shares, and the least share out of range, that matter. */
  private static final double LEAST_GAP = 0.15;

  private static final double LEAST_OUTSIDE = 0.02;

  /** Most rows lying this many training ranges away is an alarm, however few they are. */
  private static final double FAR = 5;

  /** Without a sample, deviates are cut off here, and their mean may move so far. */
  private static final double CLIP = 6;

  private static final double LEAST_MOVE = 0.5;

  private static final int FEW_BLANKS_PERCENT = 5;

  private final Feature feature;
  private final int start;
  private final Profile now;

  /** The share of the new cells that were missing, which their encoded numbers need not show. */
  private final double blankShare;

  /** ln(1/chance) for each column. */
  private final double surprise;

  /** The column's numbers begin at {@code start}, and it is one of so many. */
  ColumnDrift(Feature feature, int start, int columns, Profile now, Map<String, Long> blanks) {
    this.feature = feature;
    this.start = start;
    this.now = now;
    this.blankShare = blanks.getOrDefault(feature.column(), 0L) / now.rows();
    this.surprise = Math.log(columns / FALSE_ALARM);
  }

  private Change from(Profile training) {
    double n = Math.min(training.sample().length, training.units());
    // Rows that came in groups will come in groups again.
    double m =
        Math.min(now.sample().length, Math.max(1, now.rows() * training.units() / training.rows()));
    double bound = Math.max(LEAST_GAP, Math.sqrt((surprise + Math.log(2)) / 2 * (1 / n + 1 / m)));
    double outside = share(row -> isOutside(training, row, 0));
    double expected = Math.min(1, expectedOutside() + (surprise + 3) / training.units());
    boolean hasMoved =
        (bound < 1 && distance(training) > bound)
            || (outside >= LEAST_OUTSIDE
                && outside > expected
                && m * divergence(outside, expected) > surprise)
            || (feature.isQuantity()
                && expected < 1
                && training.highs()[start] > training.lows()[start]
                && share(row -> isOutside(training, row, FAR)) > 0.5);
    return change(
        hasMoved,
        outside,
        () -> new Details(distance(training), words(training, 0), words(now, blankShare)));
  }

  private Change change(boolean hasMoved, double outside, Supplier<Details> details) {
    return new Change(feature.column(), hasMoved, outside, new Lazy<>(details));
  }

  private double distance(Profile training) {
    return Vectors.maxAbs(Vectors.of(feature.width(), k -> gap(training, start + k)));
  }

  /** The same for a column that may be text, whose words can move as well as its length. */
  Change from(Profile training, Columns columns) {
    if (feature.type() != Feature.Type.TEXT) {
      return from(training);
    }
    return TextDrift.of(columns, feature.column(), training, now, surprise)
        .map(
            words ->
                change(true, 0, () -> new Details(words.distance(), words.training(), words.now())))
        .orElseGet(() -> from(training));
  }

  /** For a model that knows only the mean and deviation of each number, over so many rows. */
  Change fromMoments(double rows) {
    double m = now.sample().length;
    double furthest = 0;
    for (int k = 0; k < feature.width(); k++) {
      double mean = feature.mean(k);
      double deviation = feature.deviation(k);
      if (!Double.isNaN(mean) && deviation > 0) {
        furthest =
            Math.max(
                furthest,
                Math.abs(
                    Arrays.stream(now.values(start + k))
                        .map(x -> Vectors.clamp((x - mean) / deviation, -CLIP, CLIP))
                        .average()
                        .orElse(0)));
      }
    }
    boolean hasMoved =
        furthest > LEAST_MOVE + Math.sqrt(2 * surprise * (1 / rows + 1 / m)) + 2 * surprise / m;
    // The gap between two normal distributions that lie so far apart.
    double distance = 2 * Normal.cdf(furthest / 2) - 1;
    return change(
        hasMoved, 0, () -> new Details(distance, feature.description(), words(now, blankShare)));
  }

  /**
   * Kolmogorov and Smirnov's distance for a column's value, and for any other number the change in
   * how often it is 1.
   */
  private double gap(Profile training, int number) {
    double[] before = training.values(number);
    double[] after = now.values(number);
    if (number > start || feature instanceof CategoryFeature) {
      return feature instanceof CategoryFeature && training.highs()[number] < 1
          ? 0
          : Math.abs(ones(before) - ones(after));
    }
    Arrays.sort(before);
    Arrays.sort(after);
    double grain = grain(training);
    double gap = 0;
    for (int i = 0, j = 0; i < before.length && j < after.length; ) {
      double value = Math.min(before[i], after[j]) + grain;
      while (i < before.length && before[i] <= value) {
        i++;
      }
      while (j < after.length && after[j] <= value) {
        j++;
      }
      gap = Math.max(gap, Math.abs((double) i / before.length - (double) j / after.length));
    }
    return gap;
  }

  /**
   * Numbers that differ by less are one value, which single precision or a renewed encoding has
   * rounded otherwise. In a column too narrow for single precision, it is a sliver of the range.
   */
  private double grain(Profile training) {
    double low = training.lows()[start];
    double high = training.highs()[start];
    double least = feature.quantity(low);
    double greatest = feature.quantity(high);
    double single = Math.ulp(1f) * Math.max(Math.abs(least), Math.abs(greatest));
    double shareOfRange = greatest > least ? Math.min(1e-3, single / (greatest - least)) : 0;
    return shareOfRange * (high - low) + 1e-13 * Math.max(Math.abs(high), Math.abs(low));
  }

  private static double ones(double[] values) {
    return Vectors.sum(values.length, i -> values[i] == 1 ? 1 : 0) / values.length;
  }

  private double share(Predicate<double[]> rows) {
    double[][] sample = now.sample();
    return Vectors.sum(sample.length, i -> rows.test(sample[i]) ? 1 : 0) / sample.length;
  }

  private boolean isOutside(Profile training, double[] row, double ranges) {
    if (feature instanceof CategoryFeature) {
      return IntStream.range(start, start + feature.width())
          .noneMatch(k -> row[k] == 1 && training.highs()[k] == 1);
    }
    double margin = grain(training) + ranges * (training.highs()[start] - training.lows()[start]);
    return row[start] < training.lows()[start] - margin
        || row[start] > training.highs()[start] + margin;
  }

  /** New categories come about as often as training had lone ones (Good and Turing). */
  private double expectedOutside() {
    if (!(feature instanceof CategoryFeature category)) {
      return 0;
    }
    int lone = Collections.frequency(category.counts(), 1);
    return (lone + 3 * Math.sqrt(lone)) / category.rows();
  }

  /** Of a coin of this share from one of the rate. */
  private static double divergence(double share, double rate) {
    return share * Math.log(share / rate)
        + (share == 1 ? 0 : (1 - share) * Math.log((1 - share) / (1 - rate)));
  }

  /** Of rows in which at least this share of the cells were missing, and filled in. */
  private String words(Profile rows, double filledIn) {
    List<String> cells =
        Arrays.stream(rows.sample())
            .map(row -> Arrays.copyOfRange(row, start, start + feature.width()))
            .sorted(Comparator.comparingDouble(cell -> cell[0]))
            .map(feature::spell)
            .toList();
    List<String> present = cells.stream().filter(cell -> !cell.equals(Words.MISSING)).toList();
    double marked = 1 - (double) present.size() / cells.size();
    long percent = Math.round(100 * (feature.isQuantity() && filledIn == 0 ? marked : filledIn));
    String blank = "blank in %s %% of the rows".formatted(percent);
    // Where blanks are not marked, many of them would make their filling the median or the mode.
    boolean misleads = percent > 50 || (marked == 0 && percent >= FEW_BLANKS_PERCENT);
    if (feature.type() == Feature.Type.TEXT) {
      return present.size() * 2 < cells.size()
          ? "mostly blank"
          : "usually " + present.get(present.size() / 2);
    }
    if (!feature.isQuantity()) {
      return misleads ? blank : mode(cells, cells.size()).words;
    }
    boolean isConstant = rows.lows()[start] == rows.highs()[start];
    String range =
        isConstant
            ? "always " + spell(rows.lows()[start])
            : "from %s to %s".formatted(spell(rows.lows()[start]), spell(rows.highs()[start]));
    if (misleads || present.isEmpty()) {
      return isConstant ? blank : "%s (%s once filled in)".formatted(blank, range);
    }
    Mode mode = mode(present, cells.size());
    String middle = mode.isMost ? mode.words : "median " + present.get(present.size() / 2);
    return range
        + (isConstant ? "" : " (" + middle + ")")
        + (percent == 0 ? "" : ", with the %s %% that are blank filled in".formatted(percent));
  }

  private record Mode(String words, boolean isMost) {}

  /** The commonest of these cells, which are among so many. */
  private Mode mode(List<String> cells, int all) {
    Map<String, Long> counts =
        cells.stream()
            .collect(Collectors.groupingBy(cell -> cell, TreeMap::new, Collectors.counting()));
    Map.Entry<String, Long> commonest =
        Collections.max(counts.entrySet(), Map.Entry.comparingByValue());
    String name =
        commonest.getKey().equals(Words.MISSING) && feature instanceof CategoryFeature
            ? "blank or of a new category"
            : Place.shorten(commonest.getKey());
    return new Mode(
        "%s in %s %% of the rows".formatted(name, Math.round(100.0 * commonest.getValue() / all)),
        2 * commonest.getValue() > all);
  }

  private String spell(double value) {
    return feature.spell(Vectors.of(feature.width(), k -> k == 0 ? value : 0));
  }
}
