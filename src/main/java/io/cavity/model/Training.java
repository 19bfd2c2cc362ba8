package io.cavity.model;

import io.cavity.inference.DensePosterior;
import io.cavity.inference.Footprint;
import io.cavity.inference.Likelihood;
import io.cavity.inference.Method;
import io.cavity.inference.Prior;
import io.cavity.inference.Problem;
import io.cavity.inference.Solution;
import io.cavity.inference.Solver;
import io.cavity.inference.Tunable;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Validity;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Lazy;
import io.cavity.table.Encoding;
import io.cavity.table.Feature;
import io.cavity.tuning.Columns;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter.Kind;
import io.cavity.tuning.Hyperparameter.Status;
import io.cavity.tuning.Request;
import io.cavity.tuning.Tuner;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** One fit: encoded rows → hyperparameters → solution → classifier. */
final class Training {
  /** Fields × rows³, past which auto is sparse: about 8,000 rows of two classes. */
  private static final double MOST_DENSE_COST = 5e11;

  final Settings settings;
  final Encoding encoding;
  final Algebra algebra;
  private final String source;
  final Examples examples;
  final List<String> warnings;
  final Columns columns;
  private final int classes;
  private double[][] typical = new double[0][];
  private final Lazy<Problem> problem = new Lazy<>(this::problem);

  /** Adds its own warnings to those given. */
  Training(
      Settings settings,
      String source,
      Encoding encoding,
      Examples examples,
      List<String> warnings) {
    this.settings = settings;
    this.source = source;
    this.encoding = encoding;
    this.examples = examples;
    this.warnings = warnings;
    columns = columnsOf(encoding);
    classes = encoding.classes().size();
    algebra = Algebra.of(settings.backend, settings.threads);
    Algebra.fallbackNotice(settings.backend).ifPresent(notice -> warnings.add(notice.text()));
    if (isZero(Kind.NOISE) && isZero(Kind.FLIP)) {
      examples.requireConsistent(source);
    }
  }

  static Columns columnsOf(Encoding encoding) {
    List<Feature> features = encoding.features();
    return new Columns(
        features.stream().map(Feature::column).toList(),
        features.stream().mapToInt(Feature::width).toArray());
  }

  /** Queried rows are not typical of their pool, so the pool's spread centres the tuning. */
  Training drawnFrom(double[][] pool) {
    typical = pool;
    return this;
  }

  /** Fits by any method that sees all rows at once. */
  Classifier run() {
    return examples.count() > 0 && isSparse() ? SparseTraining.local(this) : dense(List.of());
  }

  /** Under auto, this says why if the answer is yes. */
  private boolean isSparse() {
    if (!settings.auto) {
      return settings.method == Method.SPARSE;
    }
    int fields = Parts.fieldCount(classes);
    Footprint footprint = footprint();
    boolean costly =
        !footprint.inWeightSpace() && fields * Math.pow(examples.count(), 3) > MOST_DENSE_COST;
    boolean sparse = settings.basis != null || costly || footprint.copies(1 + fields, 1) == 0;
    if (sparse && settings.basis == null) {
      warnings.add(
          "With %s rows and %s classes, --method auto has chosen sparse. For the dense fit, give --method tap."
              .formatted(examples.count(), classes));
    }
    return sparse;
  }

  private Footprint footprint() {
    return new Footprint(
        algebra, examples.count(), Prior.inWeightSpace(settings.kernel, examples.inputs()));
  }

  /** From warm starts for each field, if there are any. */
  Classifier dense(List<Solution.Start> warm) {
    double[] counts = examples.classCounts(classes);
    double[] priors = settings.classPriors.resolve(encoding.classes(), counts, warnings::add);
    Tuner.Result tuned = tune();
    Covariance covariance = tuned.hyperparameters().covariance(columns);
    Likelihood likelihood = tuned.hyperparameters().likelihood();
    // After tuning, a cold start costs little more, and equals the fit of someone who holds these
    // values. With flips or no noise it might miss the solution that tuning followed, and there a
    // start from other rows might find another solution than a fresh fit does.
    List<Solution> solutions =
        solve(covariance, likelihood, likelihood.isSmoothAndConcave() ? warm : tuned.starts());
    DensePosterior posterior =
        new DensePosterior(algebra, covariance, likelihood, examples.inputs(), solutions);
    Knowledge.Rows rows =
        new Knowledge.Rows(examples, posterior, new Lazy<>(posterior::leaveOneOut));
    Link link = new Link(likelihood, 1, ClassPriors.shares(counts), priors);
    return new Classifier(
        new Parts(
            origin(denseMethod(), tuned),
            encoding,
            tuned.hyperparameters(),
            settings.classPriors,
            rows),
        classes <= 2 ? link : link.calibratedOn(rows.leftOut().get(), examples.labels()));
  }

  private List<Solution> solve(
      Covariance covariance, Likelihood likelihood, List<Solution.Start> starts) {
    if (examples.count() == 0) {
      return Collections.nCopies(Parts.fieldCount(classes), Solution.empty());
    }
    try (Prior prior = problem.get().prior(covariance, likelihood)) {
      return problem.get().solve(prior, likelihood, starts, settings.progress);
    }
  }

  /** Refuses what a dense fit of these rows would, and one pass over them might not notice. */
  void requireSolvable(Covariance covariance, Likelihood likelihood) {
    if (examples.count() > 0) {
      Validity.require(algebra, covariance, examples.inputs());
    }
    if (likelihood.isStrict()) {
      solve(covariance, likelihood, List.of());
    }
  }

  /** By the fit's own method if that is dense, and otherwise by TAP. One class teaches nothing. */
  Tuner.Result tune() {
    return tune(problem::get);
  }

  Tuner.Result tune(Supplier<Tunable> equations) {
    if (settings.held != null) {
      return settings.inheritedFits == null
          ? new Tuner.Result(settings.held.heldOn(columns), List.of(), 0, List.of())
          : new Tuner.Result(settings.held, List.of(), settings.inheritedFits, List.of());
    }
    Request request =
        new Request(
            settings.kernel, Map.copyOf(settings.given), settings.ard, settings.criterion, typical);
    boolean instructive = Arrays.stream(examples.labels()).distinct().count() > 1;
    if (instructive && settings.criterion != Criterion.NONE) {
      Tuner.Result tuned = Tuner.tune(equations.get(), request, columns, settings.progress);
      warnings.addAll(tuned.warnings());
      return tuned;
    }
    Tuner.Result guess =
        Tuner.guess(request, columns, instructive ? examples.inputs() : new double[0][]);
    if (examples.count() > 0
        && guess.hyperparameters().all().stream().anyMatch(h -> h.status() == Status.UNTUNED)) {
      warnings.add("The rows to tune on have only one class, so nothing was tuned.");
    }
    return guess;
  }

  private Method denseMethod() {
    return settings.method.isDense() ? settings.method : Method.TAP;
  }

  private boolean isZero(Kind kind) {
    return settings.given.getOrDefault(kind, 1.0) == 0;
  }

  /** Refuses at once a table that there is no room to fit, or to predict from. */
  private Problem problem() {
    Method method = denseMethod();
    Footprint footprint = footprint();
    int sets = Parts.fieldCount(classes);
    int matrices = Footprint.matricesFor(method);
    footprint.require(Math.max(matrices, 1 + sets));
    int together = Math.max(1, footprint.copies(matrices, Math.min(sets, settings.threads)));
    Solver solver = new Solver(method, settings.tolerance, settings.maxIterations);
    return new Problem(algebra, solver, examples.inputs(), examples.signs(classes), together);
  }

  Origin origin(Method method, Tuner.Result tuned) {
    return new Origin(
        source,
        Origin.currentVersion(),
        method,
        settings.criterion,
        tuned.fits(),
        settings.tolerance,
        settings.maxIterations,
        settings.seed,
        algebra.backend(),
        warnings);
  }
}
