package io.cavity.fit;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.inference.Inference;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.numerics.Vectors;
import io.cavity.option.Keys;
import io.cavity.option.Options;
import io.cavity.targets.Examples;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter.Status;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.Request;
import io.cavity.tuning.Thirds;
import io.cavity.tuning.Tuner;
import io.cavity.tuning.TuningRows;
import io.cavity.tuning.Validation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Finds the hyperparameters of one fit: held ones, or tuned ones with their {@link Validation}. */
record Tuning(Methods methods, Method method, TrainingSet data, Request request) {
  /** So many tuned values can flatter the leave-one-out estimate. A sum of two kernels has five. */
  private static final int MANY_VALUES = 7;

  /**
   * A table needs no parts once tuning sees less than this share of it. The other rows are honest
   * as they are, and those that it sees are too many to be learnt by heart.
   */
  private static final double LEAST_SEEN = 0.6;

  /** The search on all rows by itself; empty if there is none to make. */
  Optional<Tuner.Result> search(Inference inference) {
    return methods.plan().held().isEmpty()
            && request.criterion() != Criterion.NONE
            && teach(data.examples())
        ? Optional.of(tune(methods, data.examples(), () -> inference))
        : Optional.empty();
  }

  /**
   * @param inference the method's, on all rows
   * @param searched what {@link #search} gave, if it has been called
   */
  Tuner.Result run(Inference inference, Optional<Tuner.Result> searched) {
    Plan plan = methods.plan();
    if (plan.held().isPresent()) {
      return Tuner.Result.of(held(plan.held().get()), plan.get(Keys.HELD).fits());
    }
    Hyperparameters guess = Tuner.guess(request, Observations.none());
    long free = guess.all().stream().filter(h -> h.status() == Status.UNTUNED).count();
    Observations rows = inference.observations();
    if (!teach(data.examples())) {
      String text = "The rows to tune on have only one %s, so nothing was tuned.";
      Notice notice = Notice.of(Code.NOT_TUNED, text, data.target().noun());
      return new Tuner.Result(
          guess, List.of(), 0, rows.count() > 0 && free > 0 ? List.of(notice) : List.of());
    }

    Supplier<Tuner.Result> whole =
        () -> searched.orElseGet(() -> tune(methods, data.examples(), () -> inference));
    if (!mayFlatter(guess)
        || !plan.get(Keys.VALIDATES)
        || request.typical().isPresent()
        || method.streams()) {
      return whole.get();
    }
    return methods.remote().isPresent()
            || LEAST_SEEN * data.examples().count() > TuningRows.most(rows.fields())
        ? whole.get().with(Validation.WHOLE)
        : withParts(whole);
  }

  /** Whether so many of these values are tuned, or are to be, that they can learn rows by heart. */
  boolean mayFlatter(Hyperparameters values) {
    long free = values.all().stream().filter(h -> h.status() != Status.FIXED).count();
    return free >= MANY_VALUES || (free > 0 && request.ard());
  }

  private Hyperparameters held(Hyperparameters values) {
    return Hyperparameters.declared(
            request.kernel(), request.likelihood(), values.all(), request.columns())
        .map(found -> found.with(values.validation()))
        .orElseThrow(
            () ->
                new InputException(
                    Code.OTHER_ENCODING,
                    "The held length scales are for other columns than this table's: %s.",
                    String.join(", ", request.columns().names())));
  }

  /** Labels that are all the same teach nothing. */
  private static boolean teach(Examples examples) {
    return examples.labels().stream().distinct().limit(2).count() > 1;
  }

  /** The four searches run side by side. None starts from another, which would remember labels. */
  private Tuner.Result withParts(Supplier<Tuner.Result> whole) {
    int[] parts = Thirds.of(data.observations(), request.columns());
    long[] keys = data.keys();
    List<Tuner.Result> found =
        methods
            .algebra()
            .workers()
            .map(1 + Thirds.COUNT, k -> k == 0 ? whole.get() : tuneWithout(k - 1, parts));
    IntFunction<Validation.Part> part =
        p ->
            new Validation.Part(
                IntStream.range(0, keys.length)
                    .filter(i -> parts[i] == p)
                    .mapToObj(i -> keys[i])
                    .sorted()
                    .toList(),
                found.get(1 + p).hyperparameters().all());
    return found
        .get(0)
        .with(new Validation(IntStream.range(0, Thirds.COUNT).mapToObj(part).toList()));
  }

  /** Where the other rows allow no search, the values that it starts from are just as honest. */
  private Tuner.Result tuneWithout(int part, int[] parts) {
    Examples others =
        data.examples()
            .select(IntStream.range(0, parts.length).filter(i -> parts[i] != part).toArray());
    Methods quiet = methods.quiet(List.of());
    Tuner.Result untuned = Tuner.Result.of(Tuner.guess(request, Observations.none()), 0);
    try {
      return teach(others)
          ? tune(quiet, others, () -> quiet.inference(method, data.target().observations(others)))
          : untuned;
    } catch (ConvergenceException unsolved) {
      return untuned;
    }
  }

  /**
   * The evidence takes a heavy row for many that agree, and would learn each such row by heart. So
   * under its priors it sees the weights scaled down to Kish's effective number of rows, (Σ w)²/Σ
   * w².
   */
  private Tuner.Result tune(Methods by, Examples examples, Supplier<Inference> inference) {
    double times = (double) data.examples().count() / examples.count();

    double[] weights = examples.weights();
    double scale = Arrays.stream(weights).sum() / Vectors.dot(weights, weights);
    boolean isLighter = scale < 1 && request.criterion() == Criterion.EVIDENCE;
    Observations rows = data.target().observations(examples.weighing(isLighter ? scale : 1));
    int most = (int) (TuningRows.most(rows.fields()) / times);
    Tuner.Result tuned =
        Tuner.tune(
            isLighter ? by.inference(method, rows) : inference.get(),
            () -> by.tracker(rows, most, request.columns()),
            request,
            by.plan().get(Options.TOLERANCE),
            times,
            by.plan().progress());
    return isLighter
        ? new Tuner.Result(tuned.hyperparameters(), List.of(), tuned.fits(), tuned.notices())
        : tuned;
  }
}
