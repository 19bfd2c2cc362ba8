package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.inference.Method;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.encoding.Role;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Compares methods × kernels, and optionally the baselines, on the same rows. Immutable.
 *
 * @param trainer gives every other setting
 * @param shared whether every method runs at TAP's hyperparameters, rather than tuning its own.
 *     With the exact method they always do.
 */
public record Comparer(
    Trainer trainer,
    List<Method> methods,
    List<KernelFormula> kernels,
    boolean shared,
    boolean baselines) {
  public Comparer {
    methods = List.copyOf(new LinkedHashSet<>(methods));
    kernels = List.copyOf(kernels);
    if (methods.isEmpty() || kernels.isEmpty()) {
      throw new InputException(
          Code.BAD_VALUE, "{methods} and {kernels} must each name at least one.");
    }
    trainer.requireUsefulTo(methods);
    shared |= methods.contains(Method.EXACT);
  }

  /** TAP and naive, with the rbf and committee kernels. */
  public static Comparer of(Trainer trainer) {
    return new Comparer(
        trainer,
        List.of(Method.TAP, Method.NAIVE),
        Stream.of(Kernels.rbf(), Kernels.committee()).map(KernelFormula::of).toList(),
        false,
        false);
  }

  public Comparer methods(Method... chosen) {
    return new Comparer(trainer, List.of(chosen), kernels, shared, baselines);
  }

  public Comparer kernels(String... formulas) {
    return new Comparer(
        trainer,
        methods,
        Stream.of(formulas).map(KernelFormula::parse).toList(),
        shared,
        baselines);
  }

  public Comparer shared(boolean atTapsValues) {
    return new Comparer(trainer, methods, kernels, atTapsValues, baselines);
  }

  public Comparer baselines(boolean wanted) {
    return new Comparer(trainer, methods, kernels, shared, wanted);
  }

  /**
   * By the leave-one-out estimate alone. The baselines have none, and it knows nothing of time, so
   * with either by {@link CrossValidation#usualFolds folds}.
   */
  public Comparison compare(Table table) {
    return baselines || trainer.schema().columnFor(Role.TIME).isPresent()
        ? crossValidate(table, CrossValidation.usualFolds(trainer, table))
        : new Run(table, Optional.empty()).all();
  }

  public Comparison test(Table train, Table test) {
    return new Run(train, Optional.of(test)).all();
  }

  /** Encoding and tuning are redone in each fold, and all entries get the same folds. */
  public Comparison crossValidate(Table table, int folds) {
    return new Run(table, Optional.empty()).dealtInto(folds).all();
  }

  /** A method's fit to the whole table and to each fold. */
  private record Fits(Comparison.Entry entry, Classifier model, List<HeldOut> folds) {}

  /** One comparison under way. */
  private final class Run {
    private final Table table;
    private final Optional<Table> test;
    private final List<Split> folds = new ArrayList<>();
    private final Set<Notice> notices = new LinkedHashSet<>();
    private Trainer inFolds = trainer;

    Run(Table table, Optional<Table> test) {
      this.table = table;
      this.test = test;
    }

    Run dealtInto(int count) {
      Strata strata = new Strata(table, trainer.schema());
      folds.addAll(strata.folds(count, new Random(trainer.seed())));
      notices.addAll(strata.notices());
      inFolds = trainer.schema(strata.schema());
      return this;
    }

    Comparison all() {
      List<Comparison.Entry> entries = new ArrayList<>();
      List<Gap> gaps = new ArrayList<>();

      // The exact method has TAP's values, also where TAP itself has no solution. It goes first, so
      // a
      // table that is too large for it is refused at once.
      Method leader = methods.contains(Method.EXACT) ? Method.EXACT : Method.TAP;
      for (KernelFormula kernel : kernels) {
        Optional<Fits> leading =
            shared ? Optional.of(fit(leader, kernel, Optional.empty())) : Optional.empty();
        for (Method method : methods) {
          entries.add(
              (method == leader && shared ? leading.orElseThrow() : fit(method, kernel, leading))
                  .entry);
        }
        gaps.addAll(gapsOf(entries.subList(entries.size() - methods.size(), entries.size())));
      }
      Classifier first = entries.get(0).model().orElseThrow();
      if (baselines && first.selfAssessment().isWeighted()) {
        notices.add(
            Notice.of(
                Code.UNUSED_DATA,
                "The {baselines} learn without the row weights, and are scored with them."));
      }
      for (Baseline baseline : baselines ? Baseline.values() : new Baseline[0]) {
        entries.add(fit(baseline, first));
      }
      return new Comparison(
          trainer, table, entries, folds.size(), shared, List.copyOf(notices), gaps);
    }

    /** Of the entries of one kernel. */
    private List<Gap> gapsOf(List<Comparison.Entry> entries) {
      if (!methods.contains(Method.EXACT)) {
        return List.of();
      }
      Table rows = test.orElse(table);
      Classifier exact = entries.get(methods.indexOf(Method.EXACT)).model().orElseThrow();
      Predictions truth = exact.predict(rows);
      return entries.stream()
          .map(entry -> entry.model().orElseThrow())
          .map(model -> new Gap(model, exact, model == exact ? truth : model.predict(rows), truth))
          .toList();
    }

    private Fits fit(Method method, KernelFormula kernel, Optional<Fits> tap) {
      return Jobs.within(
          "Fitting " + method + " with " + kernel, () -> fitEverywhere(method, kernel, tap));
    }

    private Fits fitEverywhere(Method method, KernelFormula kernel, Optional<Fits> tap) {
      Trainer own = trainer.switchedTo(method).kernel(kernel);
      long started = System.nanoTime();
      Classifier model = tap.map(t -> own.hold(t.model.hyperparameters())).orElse(own).fit(table);
      double seconds = (System.nanoTime() - started) / 1e9;
      List<HeldOut> results =
          Jobs.map(
              inFolds.switchedTo(method).kernel(kernel),
              "Cross-validating " + method + ", " + kernel,
              table.rowCount(),
              model.classes().size(),
              IntStream.range(0, folds.size()).boxed().toList(),
              (f, each) ->
                  HeldOut.of(
                      folds.get(f),
                      tap.map(t -> each.hold(t.folds.get(f).hyperparameters())).orElse(each),
                      model));
      notices.addAll(model.notices());
      notices.addAll(HeldOut.tuningNotices(results));
      Optional<Assessment> tested = test.map(model::test);
      tested.ifPresent(assessment -> notices.addAll(assessment.predictions().notices()));
      Optional<Scored> heldOut =
          folds.isEmpty()
              ? tested.map(assessment -> Scored.of(model, assessment))
              : Optional.of(Scored.pooled(results.stream().map(HeldOut::scored).toList()));
      return new Fits(
          new Comparison.Entry(method.toString(), Optional.of(model), heldOut, seconds),
          model,
          results);
    }

    private Comparison.Entry fit(Baseline baseline, Classifier whole) {
      List<Split> splits = test.map(held -> List.of(new Split(table, held))).orElse(folds);
      double[] seconds = new double[splits.size()];
      List<Scored> results =
          Jobs.map(
              inFolds,
              "Tuning " + baseline,
              table.rowCount(),
              whole.classes().size(),
              IntStream.range(0, splits.size()).boxed().toList(),
              (f, each) -> {
                long started = System.nanoTime();
                Scored scored =
                    baseline.test(splits.get(f), each.schema().onMedians(false), each.seed());
                seconds[f] = (System.nanoTime() - started) / 1e9;
                return scored.among(whole.classes(), whole.decision());
              });
      return new Comparison.Entry(
          baseline.toString(),
          Optional.empty(),
          Optional.of(Scored.pooled(results)),
          Vectors.mean(seconds));
    }
  }
}
