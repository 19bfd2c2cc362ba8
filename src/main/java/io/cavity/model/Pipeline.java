package io.cavity.model;

import static io.cavity.model.option.Options.ARD;
import static io.cavity.model.option.Options.BACKEND;
import static io.cavity.model.option.Options.MAX_ITERATIONS;
import static io.cavity.model.option.Options.SEED;
import static io.cavity.model.option.Options.THREADS;
import static io.cavity.model.option.Options.TOLERANCE;
import static io.cavity.model.option.Options.TUNE;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.inference.Fields;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.kernel.KernelFormula;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.model.option.Settings;
import io.cavity.model.state.ClassProbabilities;
import io.cavity.model.state.Examples;
import io.cavity.model.state.FittedModel;
import io.cavity.model.state.KeptData;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.inspection.Inspection;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter.Status;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.Request;
import io.cavity.tuning.Tuner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * One fit, by any method:
 *
 * <pre>table → encoded rows → hyperparameters → posterior → class probabilities → classifier</pre>
 *
 * An online fit comes through here with its first rows, and then {@link Streaming} feeds it all
 * rows. {@link Updating} sends a dense model's rows through again, with the new ones.
 */
final class Pipeline {
  private final Settings settings;
  private final TrainingSet data;
  private final Columns columns;
  private final List<Notice> notices;

  private Pipeline(Settings settings, TrainingSet data) {
    this.settings = settings;
    this.data = data;
    this.columns = FittedModel.columnsOf(data.encoding());
    this.notices = new ArrayList<>(data.notices());
  }

  /** From a table: its columns become numbers, and its labels classes. It is looked over first. */
  static Classifier fit(Settings settings, Table whole) {
    List<Notice> notices = new ArrayList<>(whole.notices());
    int[] kept = rowsToKeep(whole, settings.schema(), notices);
    Table table = kept.length == whole.rowCount() ? whole : whole.rows(kept);
    Encoding encoding = Encoding.fit(table, settings.schema(), notices::add);
    requireKnownClasses(settings, encoding.classes());
    Inspection.Findings findings = encoding.inspect(table).look();
    notices.addAll(findings.notices());
    Examples examples = Examples.toLearn(table, encoding, encoding.encoder());
    Caveats.ofWeights(examples.weights()).ifPresent(notices::add);
    Caveats.ofGroups(examples.groups()).ifPresent(notices::add);
    settings.get(Settings.PROGRESS).warn(notices);
    TrainingSet data =
        new TrainingSet(
            table.source(),
            encoding,
            true,
            kept.length == whole.rowCount() ? examples : examples.numberedAs(kept),
            notices);
    FittedModel model =
        new Pipeline(settings, data.startingFrom(settings.get(Settings.WARM))).run();
    return new Classifier(model.withOrigin(model.origin().noting(Caveats.of(model, findings))));
  }

  static void requireKnownClasses(Settings settings, List<String> classes) {
    settings.get(Settings.CLASS_PRIORS).require(classes);
    settings.get(Settings.DECISION).require(classes);
  }

  private static int[] rowsToKeep(Table table, Schema schema, List<Notice> notices) {
    if (!schema.dropsRepeats()) {
      return IntStream.range(0, table.rowCount()).toArray();
    }
    int[] kept =
        Encoding.fit(table, schema, ignored -> {}).inspect(table).withoutRepeats(table.rowCount());
    if (kept.length < table.rowCount()) {
      notices.add(
          Notice.of(
                  Code.REPEATED_ROWS,
                  "%s: left out {# row} for repeating an earlier one, as {drop-repeats} asks.",
                  Place.in(table.source()))
              .counting(table.rowCount() - kept.length));
    }
    return kept;
  }

  /** From rows that are already encoded. */
  static Classifier fit(Settings settings, TrainingSet data) {
    return new Classifier(new Pipeline(settings, data).run());
  }

  private FittedModel run() {
    Algebra algebra = Algebra.of(settings.get(BACKEND), settings.get(THREADS));
    Algebra.fallbackNotice(settings.get(BACKEND)).ifPresent(notices::add);

    // The prior: a kernel that has seen the rows, and a likelihood that can explain their labels.
    Request request = request();
    Hyperparameters guess =
        held().map(Hyperparameters::fixed).orElseGet(() -> Tuner.guess(request));
    if (guess.likelihood().isStrict()) {
      data.examples().requireConsistent(data.source());
    }

    // The method, which tuning runs many times and the final fit once.
    Methods methods = new Methods(settings, algebra, data);
    Method method = methods.choose(notices);
    Methods.requireSuited(method, guess);
    Inference inference = methods.inference(method);
    Tuner.Result tuned = tuneEvenly(methods, method, inference, request);
    Hyperparameters values = tuned.hyperparameters();
    Inference.Result fit =
        inference.fit(values.covariance(columns), values.observationModel(), tuned.starts());

    // From fields to classes.
    ClassPriors classPriors = settings.get(Settings.CLASS_PRIORS);
    List<String> classes = data.encoding().classes();
    double[] priors = classPriors.resolve(classes, fit.weightByStratum(), notices);
    Decision decision = settings.get(Settings.DECISION).pinnedTo(classes);
    LeaveOneOut heldOut = heldOut(fit);
    ClassProbabilities probabilities =
        ClassProbabilities.calibrated(fit, heldOut, priors, decision.among(classes));
    KeptData kept = KeptData.of(fit, heldOut, data.encoding(), data.examples(), probabilities);

    notices.addAll(tuned.notices());
    notices.addAll(fit.notices());
    Origin origin = origin(method, tuned.fits(), algebra.backend());
    return new FittedModel(
        origin,
        settings.lasting(),
        data.encoding(),
        values,
        classPriors,
        decision,
        probabilities,
        kept);
  }

  /** Each row without its label, or without those of its whole group. */
  private LeaveOneOut heldOut(Inference.Result fit) {
    Observations rows = data.observations();
    Optional<List<Fields>> cavities =
        rows.hasGroups() ? fit.leaveOneOut().fields() : Optional.empty();
    return cavities
        .map(found -> LeaveOneOut.of(() -> fit.posterior().leavingGroupsOut(rows, found), rows))
        .orElse(fit.leaveOneOut());
  }

  private Request request() {
    double[][] typical = data.pool().orElse(data.examples().inputs());
    boolean keepsState = held().isPresent() && !data.isNewEncoding();
    KernelFormula kernel =
        keepsState ? settings.kernel() : settings.kernel().fittedTo(typical, columns);
    return new Request(
        kernel,
        new Signs(settings.get(Settings.LIKELIHOOD)),
        settings.get(Settings.GIVEN),
        settings.get(Settings.PINS),
        settings.get(ARD),
        settings.get(TUNE),
        columns,
        data.pool());
  }

  private Optional<Hyperparameters> held() {
    return settings.given(Settings.HELD).map(Tuner.Result::hyperparameters);
  }

  /**
   * The evidence takes a heavy row for many that agree, and would learn each such row by heart. So
   * under its priors it sees the weights scaled down to Kish's effective number of rows, (Σ w)²/Σ
   * w².
   */
  private Tuner.Result tuneEvenly(
      Methods methods, Method method, Inference inference, Request request) {
    double[] weights = data.examples().weights();
    double scale = Arrays.stream(weights).sum() / Vectors.dot(weights, weights);
    if (!(scale < 1) || request.criterion() != Criterion.EVIDENCE || held().isPresent()) {
      return tune(methods, inference, request);
    }
    Methods lighter = new Methods(settings, methods.algebra(), data.weighing(scale));
    Tuner.Result tuned = tune(lighter, lighter.inference(method), request);
    return new Tuner.Result(tuned.hyperparameters(), List.of(), tuned.fits(), tuned.notices());
  }

  /** Held values need no tuning, and one class teaches nothing. */
  private Tuner.Result tune(Methods methods, Inference inference, Request request) {
    if (held().isPresent()) {
      Hyperparameters held = held().get();
      Hyperparameters values =
          Hyperparameters.declared(request.kernel(), held.observationModel(), held.all(), columns)
              .orElseThrow(this::heldForOtherColumns);
      return Tuner.Result.of(values, settings.get(Settings.HELD).fits());
    }
    if (Arrays.stream(data.examples().labels()).distinct().count() > 1) {
      return Tuner.tune(
          inference,
          methods::tracker,
          request,
          settings.get(TOLERANCE),
          settings.get(Settings.PROGRESS));
    }
    Hyperparameters guess = Tuner.guess(request);
    if (data.examples().count() > 0
        && guess.all().stream().anyMatch(h -> h.status() == Status.UNTUNED)) {
      notices.add(
          Notice.of(
              Code.NOT_TUNED, "The rows to tune on have only one class, so nothing was tuned."));
    }
    return Tuner.Result.of(guess, 0);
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
        Origin.currentVersion(),
        method,
        settings.get(TUNE),
        tuningFits,
        settings.get(TOLERANCE),
        settings.get(MAX_ITERATIONS),
        settings.get(SEED),
        backend,
        List.copyOf(notices));
  }
}
