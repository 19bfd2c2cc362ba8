package io.cavity.evaluation;

import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.fit.Model;
import io.cavity.inference.Method;
import io.cavity.model.Trainer;
import io.cavity.table.Table;
import io.cavity.targets.HeldOut;
import io.cavity.targets.Scores;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a {@link Comparer} found.
 *
 * @param entries kernel by kernel each method, then the baselines
 * @param folds how many folds the held-out predictions come from; 0 without cross-validation
 * @param gaps if the exact method is among them, each of Cavity's entries beside it
 */
public record Comparison(
    Trainer trainer,
    Table table,
    List<Entry> entries,
    int folds,
    boolean shared,
    List<Notice> notices,
    List<Gap> gaps)
    implements Noticed {

  /**
   * One method with one kernel, or a baseline.
   *
   * @param model Cavity's fit to the whole table; empty for a baseline
   * @param tunedBy the method that chose its values; empty if none did
   * @param heldOut predictions for the test table or the folds, if there are any
   * @param test the model's scores on the test table, if there are both
   * @param seconds of one fit, with its tuning unless it took another entry's values
   */
  public record Entry(
      String method,
      Optional<Model> model,
      Optional<Method> tunedBy,
      Optional<HeldOut> heldOut,
      Optional<Scores> test,
      double seconds) {
    public Optional<String> kernel() {
      return model.map(m -> m.hyperparameters().kernel().toString());
    }

    private Optional<Method> fittedBy() {
      return model.map(m -> m.origin().method());
    }

    /**
     * Whether there is anything to score row by row. An online model keeps only totals, and an
     * exact one has TAP's leave-one-out.
     */
    boolean hasPredictions() {
      return heldOut.isPresent()
          || (fittedBy().orElseThrow().hasOwnLeaveOneOut()
              && model.orElseThrow().selfAssessment().hasRows());
    }

    /** A classifier's held-out predictions, or else those of its leave-one-out estimate. */
    public Scored scored() {
      return (Scored) heldOut.orElseGet(() -> Evaluation.leaveOneOut(model.orElseThrow()));
    }

    /** Such as "tap, rbf". */
    public String name() {
      return method + kernel().map(k -> ", " + k).orElse("");
    }
  }

  /** An entry beside the one that it is measured against. */
  public record Pair(Entry reference, Entry other) {
    /** Of classifiers. */
    public Difference difference() {
      return Difference.between(reference.scored(), other.scored());
    }
  }

  /** Which rows the entries are scored on, in words. */
  public String rows() {
    if (folds > 0) {
      return "rows held out of " + folds + " folds";
    }
    return entries.get(0).heldOut.isPresent() ? "test rows" : "leave-one-out predictions";
  }

  /** The same for the {@link #gaps}. */
  public String gapRows() {
    return entries.get(0).heldOut.isPresent() && folds == 0 ? "test rows" : "training rows";
  }

  /** The entries that have something to score row by row. */
  public List<Entry> scored() {
    return entries.stream().filter(Entry::hasPredictions).toList();
  }

  /**
   * Each method against exact, or else TAP, with the same kernel, and each baseline against the
   * first kernel's.
   */
  public List<Pair> pairs() {
    List<Pair> pairs = new ArrayList<>();
    List<Entry> scored = scored();
    for (Entry entry : scored) {
      Optional<String> kernel = entry.kernel().or(entries.get(0)::kernel);
      List<Entry> group = scored.stream().filter(e -> e.kernel().equals(kernel)).toList();
      Entry reference =
          Stream.of(Method.EXACT, Method.TAP)
              .flatMap(best -> group.stream().filter(e -> e.fittedBy().equals(Optional.of(best))))
              .findFirst()
              .orElse(group.get(0));
      if (!reference.fittedBy().equals(entry.fittedBy())) {
        pairs.add(new Pair(reference, entry));
      }
    }
    return pairs;
  }

  /**
   * For each method with the first kernel, estimated and exact leave-one-out across length scales.
   */
  public List<ScaleScan> scans() {
    return entries.stream()
        .filter(entry -> entry.kernel().equals(entries.get(0).kernel()))
        .filter(entry -> entry.fittedBy().orElseThrow().refits())
        .map(entry -> ScaleScan.of(trainer, table, entry.model.orElseThrow()))
        .toList();
  }
}
