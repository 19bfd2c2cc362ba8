package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.fit.Model;
import io.cavity.inference.Method;
import io.cavity.kernel.KernelFormula;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.model.number.NumberTarget;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.encoding.Role;
import io.cavity.targets.Answers;
import io.cavity.targets.HeldOut;
import io.cavity.targets.Scores;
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
 *     With the exact method they always do, and so they do under a kernel that only TAP tunes.
 */
public record Comparer(
    Trainer trainer,
    List<Method> methods,
    List<KernelFormula> kernels,
    boolean shared,
    boolean baselines) {
  public static final List<Method> USUAL_METHODS = List.of(Method.TAP, Method.NAIVE);

  public Comparer {
    methods = List.copyOf(new LinkedHashSet<>(methods));
    kernels = List.copyOf(kernels);
    if (methods.isEmpty() || kernels.isEmpty()) {
      throw new InputException(
          Code.BAD_VALUE, "{methods} and {kernels} must each name at least one.");
    }
    trainer.requireUsefulTo(methods);
    shared |= exactAmong(methods).isPresent();
  }

  private static Optional<Method> exactAmong(List<Method> methods) {
    return methods.stream().filter(Method::samples).findFirst();
  }

  /** The usual methods, with the {@link #usualKernels}. */
  public static Comparer of(Trainer trainer) {
    return new Comparer(trainer, USUAL_METHODS, usualKernels(trainer), false, false);
  }

  /** The one that a fit with these settings gets by default, and then rbf and committee. */
  public static List<KernelFormula> usualKernels(Trainer trainer) {
    return formulas(
        Stream.of(trainer.plan().usualKernel().toString(), "rbf", "committee")
            .distinct()
            .toArray(String[]::new));
  }

  public Comparer methods(Method... chosen) {
    return new Comparer(trainer, List.of(chosen), kernels, shared, baselines);
  }

  public Comparer kernels(String... texts) {
    return new Comparer(trainer, methods, formulas(texts), shared, baselines);
  }

  private static List<KernelFormula> formulas(String... texts) {
    return Stream.of(texts).map(KernelFormula::parse).toList();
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
    return run(table, Optional.empty(), Optional.empty());
  }

  public Comparison test(Table train, Table test) {
    return run(train, Optional.of(test), Optional.empty());
  }

  /** Encoding and tuning are redone in each fold, and all entries get the same folds. */
  public Comparison crossValidate(Table table, int folds) {
    return run(table, Optional.empty(), Optional.of(folds));
  }

  /** Whichever of those three these call for. */
  public Comparison run(Table table, Optional<Table> test, Optional<Integer> folds) {
    Run run = new Run(table, test);
    boolean needsFolds = baselines || trainer.schema().columnFor(Role.TIME).isPresent();
    if (test.isEmpty() && (needsFolds || folds.isPresent())) {
      run.deal(folds);
    }
    return run.all();
  }

  /** A method's fit to the whole table and to each fold. */
  private record Fits(Comparison.Entry entry, Model model, List<FoldFit> folds) {}

  /** One comparison under way. */
  private final class Run {
    private final Table table;
    private final Optional<Table> test;
    private final List<Split> folds = new ArrayList<>();
    private final Set<Notice> notices = new LinkedHashSet<>();
    private Trainer inFolds = trainer;

    /** The test rows that the first model has not learnt, on which all entries are judged. */
    private Optional<Table> unseen = Optional.empty();

    Run(Table table, Optional<Table> test) {
      this.table = table;
      this.test = test;
    }

    void deal(Optional<Integer> count) {
      Strata strata = new Strata(table, trainer);
      folds.addAll(strata.folds(count.orElseGet(strata::usualFolds), new Random(trainer.seed())));
      notices.addAll(strata.notices());
      inFolds = trainer.schema(strata.schema());
    }

    Comparison all() {
      List<Comparison.Entry> entries = new ArrayList<>();
      List<Gap> gaps = new ArrayList<>();

      Method leader = leader();
      for (KernelFormula kernel : kernels) {
        Fits leading = fit(leader, kernel, Optional.empty());
        peersOf(leading.model); // refuses before the other fits
        boolean isTunedByTap = leading.model.hyperparameters().hasTunedDetails();
        List<Model> models = new ArrayList<>();
        for (Method method : methods) {
          // A stream's running error is honest only if tuning has seen no more than its first rows.
          boolean follows = shared || (isTunedByTap && !method.streams());
          Optional<Fits> tap = follows ? Optional.of(leading) : Optional.empty();
          Fits fits = method == leader ? leading : fit(method, kernel, tap);
          entries.add(fits.entry);
          models.add(fits.model);
        }
        if (leader.samples()) {
          gaps.addAll(gapsOf(models, leading.model));
        }
      }
      Model first = entries.get(0).model().orElseThrow();
      for (Peer baseline : peersOf(first)) {
        entries.add(fit(baseline, first));
      }
      return new Comparison(
          trainer, table, entries, folds.size(), shared, List.copyOf(notices), gaps);
    }

    private List<Peer> peersOf(Model model) {
      if (!baselines) {
        return List.of();
      }
      if (Classifier.of(model).isPresent()) {
        return List.of(Baseline.values());
      }
      if (model.target() instanceof NumberTarget) {
        return List.of(NumberBaseline.values());
      }
      throw new InputException(
          Code.UNUSED_SETTING,
          "There are no {baselines} for times: Smile's learners cannot use a censored row.");
    }

    /**
     * The method that goes first, and whose values the others may take. The exact one has TAP's,
     * also where TAP itself has no solution, and refuses at once a table that is too large for it.
     */
    private Method leader() {
      Method other = methods.stream().filter(m -> !m.streams()).findFirst().orElse(methods.get(0));
      return exactAmong(methods)
          .orElse(shared || methods.contains(Method.TAP) ? Method.TAP : other);
    }

    /** Of the fits with one kernel. */
    private List<Gap> gapsOf(List<Model> models, Model exact) {
      Table rows = test.orElse(table);
      Answers truth = exact.predict(rows);
      return models.stream()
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
      Model model = tap.map(t -> own.hold(t.model.hyperparameters())).orElse(own).model(table);
      double seconds = (System.nanoTime() - started) / 1e9;
      List<FoldFit> results =
          Jobs.map(
              inFolds.switchedTo(method).kernel(kernel),
              "Cross-validating " + method + ", " + kernel,
              table.rowCount(),
              model.target(),
              IntStream.range(0, folds.size()).boxed().toList(),
              (f, each) ->
                  FoldFit.of(
                      folds.get(f),
                      tap.map(t -> each.hold(t.folds.get(f).hyperparameters())).orElse(each),
                      model));
      notices.addAll(model.notices());
      notices.addAll(FoldFit.tuningNotices(results));
      Optional<Scores> tested = test.map(rows -> tested(model, rows));
      Optional<HeldOut> heldOut =
          folds.isEmpty()
              ? tested.map(scores -> Evaluation.heldOut(model, scores))
              : Optional.of(HeldOut.pooled(results.stream().map(FoldFit::rows).toList()));
      Optional<Method> tunedBy = tap.map(Fits::model).orElse(model).tunedBy();
      return new Fits(
          new Comparison.Entry(
              method.toString(), Optional.of(model), tunedBy, heldOut, tested, seconds),
          model,
          results);
    }

    private Scores tested(Model model, Table rows) {
      if (unseen.isPresent()) {
        return model.testEveryRow(unseen.get());
      }
      Scores scores = model.test(rows);
      notices.addAll(scores.predictions().notices());
      unseen =
          Optional.of(
              rows.rows(
                  IntStream.range(0, scores.rows())
                      .map(i -> scores.name(i).number() - 1)
                      .toArray()));
      return scores;
    }

    private Comparison.Entry fit(Peer baseline, Model whole) {
      List<Split> splits = unseen.map(held -> List.of(new Split(table, held))).orElse(folds);
      double[] seconds = new double[splits.size()];
      List<HeldOut> results =
          Jobs.map(
              inFolds,
              "Tuning " + baseline,
              table.rowCount(),
              whole.target(),
              IntStream.range(0, splits.size()).boxed().toList(),
              (f, each) -> {
                long started = System.nanoTime();
                HeldOut scored =
                    Unlearnt.score(
                        splits.get(f),
                        whole,
                        known ->
                            baseline.test(
                                known,
                                each.schema().onMedians(false).seekingText(false).text(List.of()),
                                each.seed()));
                seconds[f] = (System.nanoTime() - started) / 1e9;
                return scored;
              });
      return new Comparison.Entry(
          baseline.toString(),
          Optional.empty(),
          Optional.empty(),
          Optional.of(HeldOut.pooled(results)),
          Optional.empty(),
          Vectors.mean(seconds));
    }
  }
}
