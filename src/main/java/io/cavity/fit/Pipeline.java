package io.cavity.fit;

import static io.cavity.option.Options.ARD;
import static io.cavity.option.Options.BACKEND;
import static io.cavity.option.Options.THREADS;
import static io.cavity.option.Options.TOLERANCE;
import static io.cavity.option.Options.TUNE;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.inference.sparse.RemoteRows;
import io.cavity.io.Audience;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.numerics.Vectors;
import io.cavity.option.Keys;
import io.cavity.option.Options;
import io.cavity.parameter.Columns;
import io.cavity.targets.Head;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter.Status;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.Request;
import io.cavity.tuning.Tuner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * One fit, by any method and for any target:
 *
 * <pre>encoded rows → hyperparameters → posterior → head → model</pre>
 *
 * An online fit comes through here with its first rows, and then {@code Streaming} feeds it all
 * rows. {@code Updating} sends a dense model's rows through again, with the new ones.
 */
final class Pipeline {
  private final Plan plan;
  private final TrainingSet data;
  private final Columns columns;
  private final List<Notice> notices;
  private boolean isOldEncoding;
  private Optional<double[][]> pool = Optional.empty();
  private List<Solution.Start> warm = List.of();
  private Optional<RemoteRows> remote = Optional.empty();

  Pipeline(Plan plan, TrainingSet data) {
    this.plan = plan;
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
    Algebra algebra = Algebra.of(plan.get(BACKEND), plan.get(THREADS));
    Algebra.fallbackNotice(plan.get(BACKEND)).ifPresent(notices::add);

    // The prior: a kernel that has seen the rows, and a likelihood that can explain their labels.
    Request request = request(algebra);
    Hyperparameters guess =
        plan.held().map(Hyperparameters::fixed).orElseGet(() -> Tuner.guess(request));
    if (guess.observationModel().isStrict()) {
      data.examples().requireConsistent(data.source());
    }

    // The method, which tuning runs many times and the final fit once.
    Observations rows = data.observations();
    Methods methods = new Methods(plan, algebra, warm, remote);
    Method method = methods.choose(rows, data.target(), notices);
    Methods.requireSuited(method, guess);
    Inference inference = methods.inference(method, rows);
    Tuner.Result tuned =
        untuned(request).orElseGet(() -> tune(request, methods, method, inference));
    Hyperparameters values = tuned.hyperparameters();
    Inference.Result fit = inference.fit(values.process(algebra, columns), tuned.starts());

    // From fields to answers.
    LeaveOneOut heldOut = heldOut(fit, rows);
    Head head = data.target().head(fit, heldOut, notices);
    Kept kept =
        fit.posterior() instanceof DensePosterior dense
            ? KeptRows.of(data.examples(), dense, fit.leaveOneOut(), heldOut)
            : KeptTotals.of(data, fit, heldOut, head);

    notices.addAll(tuned.notices());
    notices.addAll(fit.notices());
    Origin origin = origin(method, tuned.fits(), algebra.backend());
    return new Model(origin, data.encoding(), data.target(), values, kept, head);
  }

  /** Each row without its label, or without those of its whole group. */
  private static LeaveOneOut heldOut(Inference.Result fit, Observations rows) {
    Optional<List<Fields>> cavities =
        rows.hasGroups() ? fit.leaveOneOut().fields() : Optional.empty();
    return cavities
        .map(found -> LeaveOneOut.of(() -> fit.posterior().leavingGroupsOut(rows, found), rows))
        .orElse(fit.leaveOneOut());
  }

  private Request request(Algebra algebra) {
    double[][] typical = pool.orElse(data.examples().inputs());
    boolean keepsState = plan.held().isPresent() && isOldEncoding;
    return new Request(
        keepsState ? plan.kernel() : plan.kernel().fittedTo(typical, columns),
        plan.settings().given(Keys.LIKELIHOOD).orElseGet(data.target()::usualLikelihood),
        plan.get(Keys.GIVEN),
        plan.get(Keys.PINS),
        plan.get(ARD),
        plan.get(TUNE),
        columns,
        pool,
        algebra);
  }

  /** Held values need no tuning, and labels that are all the same teach nothing. */
  private Optional<Tuner.Result> untuned(Request request) {
    if (plan.held().isPresent()) {
      Hyperparameters held = plan.held().get();
      Hyperparameters values =
          Hyperparameters.declared(request.kernel(), held.observationModel(), held.all(), columns)
              .orElseThrow(this::heldForOtherColumns);
      return Optional.of(Tuner.Result.of(values, plan.get(Keys.HELD).fits()));
    }
    if (data.examples().labels().stream().distinct().limit(2).count() > 1) {
      return Optional.empty();
    }
    Hyperparameters guess = Tuner.guess(request);
    if (data.examples().count() > 0
        && guess.all().stream().anyMatch(h -> h.status() == Status.UNTUNED)) {
      String text = "The rows to tune on have only one %s, so nothing was tuned.";
      notices.add(Notice.of(Code.NOT_TUNED, text, data.target().noun()));
    }
    return Optional.of(Tuner.Result.of(guess, 0));
  }

  /**
   * The evidence takes a heavy row for many that agree, and would learn each such row by heart. So
   * under its priors it sees the weights scaled down to Kish's effective number of rows, (Σ w)²/Σ
   * w².
   */
  private Tuner.Result tune(Request request, Methods methods, Method method, Inference inference) {
    double[] weights = data.examples().weights();
    double scale = Arrays.stream(weights).sum() / Vectors.dot(weights, weights);
    boolean isLighter = scale < 1 && request.criterion() == Criterion.EVIDENCE;
    Observations rows = data.target().observations(data.examples().weighing(isLighter ? scale : 1));
    Tuner.Result tuned =
        Tuner.tune(
            isLighter ? methods.inference(method, rows) : inference,
            () -> methods.tracker(rows, columns),
            request,
            plan.get(TOLERANCE),
            plan.progress());
    return isLighter
        ? new Tuner.Result(tuned.hyperparameters(), List.of(), tuned.fits(), tuned.notices())
        : tuned;
  }

  private InputException heldForOtherColumns() {
    return new InputException(
        Code.OTHER_ENCODING,
        "The held length scales are for other columns than this table's: %s.",
        String.join(", ", columns.names()));
  }

  private Origin origin(Method method, int tuningFits, Backend backend) {
    return new Origin(
        data.source(),
        Audience.ofSource(data.source()),
        Origin.currentVersion(),
        method,
        plan.get(TUNE),
        tuningFits,
        Options.restored(Options.lasting(plan.settings())),
        backend,
        List.copyOf(notices));
  }
}
