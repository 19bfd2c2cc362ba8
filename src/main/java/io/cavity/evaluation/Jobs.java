package io.cavity.evaluation;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.inference.Footprint;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Workers;
import io.cavity.model.Trainer;
import io.cavity.targets.Target;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** Runs many fits side by side, as far as threads and memory allow, and reports progress. */
public final class Jobs {
  private Jobs() {}

  /** Runs one of many fits, so that a failure says which. */
  static <R> R within(String which, Supplier<R> work) {
    try {
      return work.get();
    } catch (InputException e) {
      throw new InputException(e.notice().within("%s: %s", which, e.notice()), e);
    } catch (ConvergenceException e) {
      throw new ConvergenceException(e.notice().code(), "%s: %s", which, e.notice());
    }
  }

  /**
   * Gives each job its item and a trainer with its share of the threads.
   *
   * @param rows how many rows the largest fit has
   * @param target its target
   */
  public static <I, R> List<R> map(
      Trainer trainer,
      String task,
      int rows,
      Target target,
      List<I> items,
      BiFunction<I, Trainer, R> job) {
    Footprint footprint = new Footprint(Algebra.of(trainer.backend(), 1), rows, false);
    int wanted = Math.max(1, Math.min(trainer.threads(), items.size()));
    int together =
        Math.max(1, footprint.copies(4 + 2 * Math.max(2, target.fields().size()), wanted));
    Trainer each = trainer.threads(trainer.threads() / together).progress(Progress.NONE);
    Workers workers = Algebra.of(trainer.backend(), together).workers();
    return workers.map(items.size(), trainer.progress(), task, i -> job.apply(items.get(i), each));
  }
}
