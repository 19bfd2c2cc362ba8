package io.cavity;

import java.util.List;

/** Hears how long work is going. Calls may come from any thread, one at a time. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (task, fraction) -> {};

  /**
   * Reports on a task such as "Tuning".
   *
   * @param fraction an estimate of how much of it is done, from 0 to 1
   */
  void update(String task, double fraction);

  /** Counts the work of a task that has so much in all. */
  default Meter meter(String task, double total) {
    double[] done = {0};
    return work -> {
      synchronized (done) {
        done[0] += work;
        update(task, done[0] / total);
      }
    };
  }

  /** Any thread may add to it. */
  @FunctionalInterface
  interface Meter {
    void add(double work);
  }

  /** Reports in words on work whose end is not known, such as a stream. */
  default void status(String text) {}

  /**
   * What a fit has noticed about its table, before tuning starts. The model will have these too.
   */
  default void warn(List<Notice> notices) {}
}
