package io.cavity.fit;

import static io.cavity.option.Options.ARD;
import static io.cavity.option.Options.BACKEND;
import static io.cavity.option.Options.THREADS;
import static io.cavity.option.Options.TUNE;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.inference.Inference;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.inference.noise.NoiseFit;
import io.cavity.inference.sparse.RemoteRows;
import io.cavity.io.Audience;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.option.Keys;
import io.cavity.option.Options;
import io.cavity.parameter.Columns;
import io.cavity.targets.Head;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.Request;
import io.cavity.tuning.Tuner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * One fit, by any method and for any target:
 *
 * <pre>encoded rows → hyperparameters → posterior → head → model</pre>
 *
 * An online fit comes through here with its first rows, and then {@code Streaming} feeds it all
 * rows. {@code Updating} sends a dense model's rows through again, with the new ones.
 */
final class Pipeline {
  /** A kernel learns the columns' shapes from at most so many rows. */
  private static final int MOST_TYPICAL = 100_000;

  private final Plan plan;
  private final TrainingSet data;
  private final Columns columns;
  private final List<Notice> notices;
  private boolean isOldEncoding;
  private Optional<double[][]> pool = Optional.empty();
  private List<Solution.Start> warm = List.of();
  private Optional<RemoteRows> remote = Optional.empty();

  Pipeline(Plan plan, TrainingSet data) {
    this.plan = plan.with(Keys.HAS_TEXT, !data.encoding().inputs().texts().isEmpty());
    this.data = data;
    this.columns = TrainingSet.columnsOf(data.encoding());
    this.notices = new ArrayList<>(data.notices());
  }

  /** The encoding was not learnt for this fit, so a held kernel keeps its state too. */
  Pipeline underOldEncoding() {
    isOldEncoding = true;
    return this;
  }

  /** The rows were queried from these, which are more typical than they are. */
  Pipeline pickedFrom(double[][] rows) {
    pool = Optional.of(rows);
    return this;
  }

  /** For each field, the solution of a fit to the first of the rows; or none. */
  Pipeline startingFrom(List<Solution.Start> starts) {
    warm = starts;
    return this;
  }

  /** The rows are only a sample of these. */
  Pipeline sampledFrom(RemoteRows rows) {
    remote = Optional.of(rows);
    return this;
  }

  Model run() {
    List<String> unheld = textsNotHeld();
    if (!unheld.isEmpty() && !isOldEncoding) {
      return without(unheld).run();
    }

    Algebra algebra = Algebra.of(plan.get(BACKEND), plan.get(THREADS));
    Algebra.fallbackNotice(plan.get(BACKEND)).ifPresent(notices::add);

    requireBasisOfThisEncoding();

    // The method, which tuning runs many times and the final fit once.
    Observations given = data.observations();
    Methods methods = new Methods(plan, algebra, warm, remote);
    Method method = methods.choose(given, data.target(), notices);

    // The prior: a kernel that has seen the rows, and a likelihood that can explain their labels.
    Request request =
        request(algebra, given, methods.sharesNoise(method, given)).remembering(given.rows());
    Hyperparameters guess =
        plan.held()
            .map(Hyperparameters::fixed)
            .orElseGet(() -> Tuner.guess(request, given.hasGroups() ? given : Observations.none()));
    if (guess.observationModel().isStrict()) {
      data.examples().requireConsistent(data.source());
    }
    Methods.requireSuited(method, guess);

    // The posterior, at the values that suit the rows.

    TrainingSet counted = data.discounted(guess.shared());
    Observations rows = counted.observations();
    Inference inference = methods.inference(method, rows);
    Method tuner = Methods.tuner(method, guess, request.criterion());
    Tuning tuning = new Tuning(methods, tuner, counted, request);
    Inference ofTuner = tuner == method ? inference : methods.inference(tuner, rows);
    List<String> doubted =
        isOldEncoding ? List.of() : IdleTexts.inDoubt(plan, columns, rows.count());
    Optional<Tuner.Result> searched = doubted.isEmpty() ? Optional.empty() : tuning.search(ofTuner);
    List<String> idle =
        searched
            .map(found -> IdleTexts.among(doubted, methods, found.hyperparameters(), rows, columns))
            .orElse(List.of());
    if (!idle.isEmpty()) {
      request.kernel().forget();
      return without(idle).run();
    }
    Tuner.Result tuned = tuning.run(ofTuner, searched);
    Hyperparameters values = tuned.hyperparameters();
    Solved solved = Solved.of(methods, method, inference, rows, tuned, columns);
    Inference.Result fit = solved.fit();

    // From fields to answers.
    HeldOutFields heldOut =
        HeldOutFields.of(
                fit,
                values,
                counted,
                methods.again(method, solved.rows(), fit.posterior()),
                notices)
            .map(plain -> solved.withNoises(plain, rows));
    boolean isDiscounted = remote.isEmpty() && !method.streams() && given.hasGroups();
    boolean isCalibrated =
        values.validation().isPresent() || (method.streams() && tuning.mayFlatter(values));
    Head head =
        data.target()
            .head(isDiscounted ? fit.weighedAs(given) : fit, given, notices)
            .calibrated(heldOut.honest(), isCalibrated);
    Kept kept =
        fit.posterior() instanceof DensePosterior dense
            ? KeptRows.of(data.examples(), dense, solved.cavities(), heldOut)
            : KeptTotals.of(data, fit, heldOut, head);

    notices.addAll(tuned.notices());
    notices.addAll(fit.notices());
    request.kernel().forget();
    Origin origin = origin(method, tuned.fits(), algebra.backend());
    return new Model(
        origin,
        data.encoding(),
        data.target(),
        values,
        kept,
        solved.noise().map(NoiseFit::field),
        head);
  }

  /** The texts that held values have none for. */
  private List<String> textsNotHeld() {
    List<String> held = plan.held().map(Hyperparameters::texts).orElse(columns.texts());
    return columns.texts().stream().filter(name -> !held.contains(name)).toList();
  }

  private void requireBasisOfThisEncoding() {
    if (!plan.settings().given(Keys.HELD_BASIS).stream()
        .flatMap(Arrays::stream)
        .allMatch(columns::fit)) {
      throw new InputException(
          Code.OTHER_ENCODING,
          "The basis is of another encoding. Fit with the encoding of the model that it came from.");
    }
  }

  /** A fresh start, with some texts left out. */
  private Pipeline without(List<String> idle) {
    TrainingSet rest = data;
    for (String text : idle) {
      rest = rest.withoutIdle(text);
    }
    return new Pipeline(plan, rest).startingFrom(warm);
  }

  private Request request(Algebra algebra, Observations rows, boolean sharesNoise) {
    double[][] typical =
        pool.orElseGet(
            () -> rows.sample(MOST_TYPICAL, new SplittableRandom(plan.get(Options.SEED))).rows());
    boolean keepsState = plan.held().isPresent() && isOldEncoding;

    return new Request(
        keepsState ? plan.kernel() : plan.kernel().fittedTo(typical, columns),
        plan.held()
            .map(values -> data.target().holding(values.observationModel(), rows, notices))
            .orElseGet(() -> data.target().likelihood(plan.wishes()).fittedTo(rows.outcomes(0))),
        plan.get(Keys.GIVEN),
        plan.get(Keys.PINS),
        plan.get(ARD),
        sharesNoise,
        plan.get(TUNE),
        columns,
        pool,
        algebra);
  }

  private Origin origin(Method method, int tuningFits, Backend backend) {
    return new Origin(
        data.source(),
        Audience.ofSource(data.source()),
        Origin.currentVersion(),
        method,
        plan.get(TUNE),
        tuningFits,
        0,
        Options.restored(Options.lasting(plan.settings())),
        backend,
        List.copyOf(notices));
  }
}
