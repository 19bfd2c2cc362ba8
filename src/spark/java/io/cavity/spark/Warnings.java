package io.cavity.spark;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.AccumulatorV2;
import org.slf4j.LoggerFactory;

/**
 * What the executors had to assume about their rows, such as a blank cell or an unseen category.
 * The {@link #value} is complete once an action has run. A partition that is computed twice counts
 * once, so use one of these for each DataFrame.
 */
public final class Warnings extends AccumulatorV2<List<Notice>, List<String>> {
  private static final List<Code> TALLIES =
      List.of(
          Code.MISSING_CELLS,
          Code.WILD_CELL,
          Code.UNSEEN_CATEGORY,
          Code.UNLABELLED_ROWS,
          Code.WEIGHTLESS_ROWS);

  private final TreeMap<Integer, List<Notice>> byPartition = new TreeMap<>();
  private final boolean logs;

  private Warnings(boolean logs) {
    this.logs = logs;
  }

  /** For {@link CavityModel#transform(org.apache.spark.sql.Dataset, Warnings)}. */
  public static Warnings in(SparkSession spark) {
    return in(spark, false);
  }

  /** One that logs writes each kind of warning to the driver's log, when a task first has it. */
  static Warnings in(SparkSession spark, boolean logs) {
    Warnings warnings = new Warnings(logs);
    spark.sparkContext().register(warnings);
    return warnings;
  }

  /** Whether it counts cells or rows, so that the partitions' counts add up. */
  static boolean isTally(Notice notice) {
    return TALLIES.contains(notice.code()) && notice.count().isPresent();
  }

  static void log(String warning) {
    LoggerFactory.getLogger(Warnings.class.getPackageName()).warn(warning);
  }

  /**
   * Adds what these sources have met so far whenever it is run, and the warning of an executor on
   * which OpenBLAS does not load. A task that coalesces partitions has new sources for each.
   */
  synchronized Runnable reporter(Backend backend, Noticed... sources) {
    List<Notice> earlier = byPartition.getOrDefault(TaskContext.getPartitionId(), List.of());
    return () -> {
      List<Notice> all = new ArrayList<>(earlier);
      Stream.of(sources).map(Noticed::notices).forEach(all::addAll);
      Algebra.fallbackNotice(backend).ifPresent(all::add);
      add(all);
    };
  }

  /** Takes all the warnings so far of the running task's partition. */
  @Override
  public synchronized void add(List<Notice> warnings) {
    if (!warnings.isEmpty()) {
      byPartition.put(TaskContext.getPartitionId(), warnings);
    }
  }

  @Override
  public synchronized void merge(AccumulatorV2<List<Notice>, List<String>> other) {
    Warnings task = (Warnings) other;
    if (logs && !task.isZero()) {
      Map<Object, Notice> news = task.byKind();
      news.keySet().removeAll(byKind().keySet());
      news.values().forEach(notice -> log(notice.text() + " Other partitions may have more."));
    }
    byPartition.putAll(task.byPartition);
  }

  /** One warning for each kind of trouble, with its count over all partitions. */
  @Override
  public List<String> value() {
    return notices().stream().map(Notice::text).toList();
  }

  /** The same with their codes, counts and first places. */
  public synchronized List<Notice> notices() {
    return List.copyOf(byKind().values());
  }

  private Map<Object, Notice> byKind() {
    Map<Object, Notice> kinds = new LinkedHashMap<>();
    byPartition.values().stream()
        .flatMap(List::stream)
        .forEach(notice -> kinds.merge(kind(notice), notice, Warnings::sum));
    return kinds;
  }

  /** Unseen categories and codes for no value are counted by column, as they are in one process. */
  private static Object kind(Notice notice) {
    boolean isByColumn = notice.code() == Code.UNSEEN_CATEGORY || notice.code() == Code.WILD_CELL;
    return isTally(notice)
        ? List.of(notice.code(), isByColumn ? notice.place().column() : "")
        : notice;
  }

  private static Notice sum(Notice first, Notice later) {
    return isTally(first) ? first.counting(first.times() + later.times()) : first;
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
