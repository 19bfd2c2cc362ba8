package io.cavity.linalg;

import io.cavity.Progress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * Runs numbered tasks on at most a given number of threads, however deeply the calls nest. The
 * caller works too, each thread takes the next task when it is free, and waiting threads sleep, so
 * a busy machine slows the work only in proportion.
 */
public final class Workers {
  private static final Executor POOL = Executors.newCachedThreadPool(Workers::daemon);

  private final int threads;
  private final Semaphore idle;

  public Workers(int threads) {
    this.threads = threads;
    this.idle = new Semaphore(threads - 1);
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "cavity-worker");
    thread.setDaemon(true);
    return thread;
  }

  public int threads() {
    return threads;
  }

  /** Returns when all have run. If some fail, the failure of the lowest number is thrown. */
  public void forEach(int count, IntConsumer task) {
    if (threads == 1 || count == 1) {
      for (int i = 0; i < count; i++) {
        task.accept(i);
      }
      return;
    }
    AtomicInteger next = new AtomicInteger();
    ConcurrentNavigableMap<Integer, Throwable> failures = new ConcurrentSkipListMap<>();
    Runnable work =
        () -> {
          for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
            try {
              task.accept(i);
            } catch (RuntimeException | Error e) {
              failures.put(i, e);
              next.set(count);
            }
          }
        };
    List<CompletableFuture<Void>> helpers = new ArrayList<>();
    while (helpers.size() < count - 1 && idle.tryAcquire()) {
      helpers.add(CompletableFuture.runAsync(work, POOL).thenRun(idle::release));
    }
    work.run();
    helpers.forEach(CompletableFuture::join);
    if (!failures.isEmpty()) {
      Throwable first = failures.firstEntry().getValue();
      if (first instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) first;
    }
  }

  /** The results of the tasks, in order. */
  public <T> List<T> map(int count, IntFunction<T> task) {
    ConcurrentNavigableMap<Integer, T> results = new ConcurrentSkipListMap<>();
    forEach(count, i -> results.put(i, task.apply(i)));
    return List.copyOf(results.values());
  }

  /** The same, telling under a name how many are done. */
  public <T> List<T> map(int count, Progress progress, String name, IntFunction<T> task) {
    Progress.Meter meter = progress.meter(name, count);
    return map(
        count,
        i -> {
          T result = task.apply(i);
          meter.add(1);
          return result;
        });
  }

  /** Cuts 0 … length into runs of the given width, and works on each. */
  public void forEachRun(int length, int width, Run task) {
    forEach(runs(length, width), i -> task.work(i * width, Math.min(length, (i + 1) * width)));
  }

  /** The result of each such run, in order. */
  public <T> List<T> mapRuns(int length, int width, Reading<T> task) {
    return map(runs(length, width), i -> task.of(i * width, Math.min(length, (i + 1) * width)));
  }

  /** The same for runs of rows. */
  public <T> List<T> mapRuns(double[][] rows, int width, Function<double[][], T> task) {
    return mapRuns(
        rows.length, width, (from, to) -> task.apply(Arrays.copyOfRange(rows, from, to)));
  }

  /**
   * Adds up one vector from each run. The order is fixed, so the rounding does not depend on the
   * number of threads.
   */
  public double[] sumOverRuns(int length, int width, Reading<double[]> task) {
    List<double[]> parts = mapRuns(length, width, task);
    double[] sum = parts.get(0);
    for (double[] part : parts.subList(1, parts.size())) {
      for (int i = 0; i < sum.length; i++) {
        sum[i] += part[i];
      }
    }
    return sum;
  }

  private static int runs(int length, int width) {
    return (length + width - 1) / width;
  }

  /** Work on the indices from {@code from} up to, but without, {@code to}. */
  @FunctionalInterface
  public interface Run {
    void work(int from, int to);
  }

  /** A {@link Run} with a result. */
  @FunctionalInterface
  public interface Reading<T> {
    T of(int from, int to);
  }
}
