package io.cavity.spark;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.AccumulatorV2;
import org.slf4j.LoggerFactory;

/**
 * What the executors had to assume about their rows, such as a blank cell or an unseen category.
 * The {@link #value} is complete once an action has run. A partition that is computed twice counts
 * once, so use one of these for each DataFrame.
 */
public final class Warnings extends AccumulatorV2<List<String>, List<String>> {
  /** A warning that counts cells or rows: the words around the count, and the first place. */
  private static final Pattern TALLY =
      Pattern.compile(
          "(|Left out )(\\d+) ((?:missing )?cell|row)s? (.*?); first at (.*)", Pattern.DOTALL);

  private final TreeMap<Integer, ArrayList<String>> byPartition = new TreeMap<>();
  private final boolean logs;

  private Warnings(boolean logs) {
    this.logs = logs;
  }

  /** For {@link CavityModel#transform(org.apache.spark.sql.Dataset, Warnings)}. */
  public static Warnings in(SparkSession spark) {
    return new Warnings(false).registeredIn(spark);
  }

  /** Writes each kind of warning to the driver's log, when a task first reports it. */
  static Warnings loggedIn(SparkSession spark) {
    return new Warnings(true).registeredIn(spark);
  }

  private Warnings registeredIn(SparkSession spark) {
    spark.sparkContext().register(this);
    return this;
  }

  static boolean isTally(String warning) {
    return TALLY.matcher(warning).matches();
  }

  static void log(String warning) {
    LoggerFactory.getLogger(Warnings.class.getPackageName()).warn(warning);
  }

  /** Takes all the warnings so far of the running task's partition. */
  @Override
  public synchronized void add(List<String> warnings) {
    if (!warnings.isEmpty()) {
      byPartition.put(TaskContext.getPartitionId(), new ArrayList<>(warnings));
    }
  }

  @Override
  public synchronized void merge(AccumulatorV2<List<String>, List<String>> other) {
    Warnings task = (Warnings) other;
    if (logs && !task.isZero()) {
      Map<String, List<String>> known = byKind();
      task.value().stream()
          .filter(warning -> !known.containsKey(kind(warning)))
          .forEach(warning -> log(warning + " Other partitions may have more."));
    }
    byPartition.putAll(task.byPartition);
  }

  /** One warning for each kind of trouble, with its count over all partitions. */
  @Override
  public synchronized List<String> value() {
    return byKind().values().stream().map(Warnings::summed).toList();
  }

  private Map<String, List<String>> byKind() {
    Map<String, List<String>> kinds = new LinkedHashMap<>();
    byPartition.values().stream()
        .flatMap(List::stream)
        .forEach(each -> kinds.computeIfAbsent(kind(each), kind -> new ArrayList<>()).add(each));
    return kinds;
  }

  /** Unseen categories are counted by column, as they are in one process. */
  private static String kind(String warning) {
    Matcher tally = TALLY.matcher(warning);
    if (!tally.matches()) {
      return warning;
    }
    boolean byColumn = tally.group(3).equals("cell");
    return tally.group(4)
        + (byColumn ? tally.group(5).replaceFirst("(?s).*?, column (\".*?\") \\(.*", "$1") : "");
  }

  private static String summed(List<String> alike) {
    Matcher first = TALLY.matcher(alike.get(0));
    if (!first.matches() || alike.size() == 1) {
      return alike.get(0);
    }
    long count =
        alike.stream()
            .mapToLong(each -> Long.parseLong(TALLY.matcher(each).replaceAll("$2")))
            .sum();
    return first.replaceAll("$1" + count + " $3s $4; first at $5");
  }

  @Override
  public synchronized boolean isZero() {
    return byPartition.isEmpty();
  }

  @Override
  public synchronized Warnings copy() {
    Warnings copy = new Warnings(logs);
    copy.byPartition.putAll(byPartition);
    return copy;
  }

  @Override
  public synchronized void reset() {
    byPartition.clear();
  }
}
