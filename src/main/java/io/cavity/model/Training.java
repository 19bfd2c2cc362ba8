package io.cavity.model;

import io.cavity.InputException;
import io.cavity.inference.Footprint;
import io.cavity.inference.Likelihood;
import io.cavity.inference.Posterior;
import io.cavity.inference.Prior;
import io.cavity.inference.Problem;
import io.cavity.inference.Solution;
import io.cavity.inference.Solver;
import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.table.Encoding;
import io.cavity.table.Feature;
import io.cavity.table.Table;
import io.cavity.tuning.Columns;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter.Kind;
import io.cavity.tuning.Request;
import io.cavity.tuning.Tuner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One fit: table → encoded rows → hyperparameters → solution → classifier. */
final class Training {
  private final Settings settings;
  private final Table table;
  private final List<String> warnings;

  Training(Settings settings, Table table) {
    this.settings = settings;
    this.table = table;
    this.warnings = new ArrayList<>(table.warnings());
  }

  Classifier run() {
    requireCoherentSettings();
    Encoding encoding = Encoding.fit(table, settings.schema, warnings::add);
    Examples examples = Examples.of(table, encoding, encoding.encoder());
    int classes = encoding.classes().size();
    double[] priors =
        settings.classPriors.resolve(encoding.classes(), examples.classCounts(classes));
    Problem problem = problem(examples, classes);
    if (isZero(Kind.NOISE) && isZero(Kind.FLIP)) {
      examples.requireConsistent(table.source());
    }

    Columns columns = columnsOf(encoding);
    Request request =
        new Request(settings.kernel, Map.copyOf(settings.given), settings.ard, settings.criterion);
    Tuner.Result tuned =
        settings.held == null
            ? Tuner.tune(problem, request, columns, settings.progress)
            : new Tuner.Result(settings.held.heldOn(columns), List.of(), 0, List.of());
    warnings.addAll(tuned.warnings());

    Covariance covariance = tuned.hyperparameters().covariance(columns);
    Likelihood likelihood = tuned.hyperparameters().likelihood();
    List<Solution> solutions;
    try (Prior prior = problem.prior(covariance, likelihood)) {
      // A cold start costs little more, and equals the fit of someone who holds these values.
      // With flips or no noise it might miss the solution that tuning followed.
      List<Solution.Start> starts = likelihood.isSmoothAndConcave() ? List.of() : tuned.starts();
      solutions = problem.solve(prior, likelihood, starts, settings.progress);
    }
    Posterior posterior =
        new Posterior(problem.algebra(), covariance, likelihood, examples.inputs(), solutions);
    return Classifier.calibrated(
        new Parts(origin(problem, tuned), encoding, tuned.hyperparameters(), examples, posterior),
        priors);
  }

  static Columns columnsOf(Encoding encoding) {
    List<Feature> features = encoding.features();
    return new Columns(
        features.stream().map(Feature::column).toList(),
        features.stream().mapToInt(Feature::width).toArray());
  }

  private void requireCoherentSettings() {
    for (Kind kind : List.of(Kind.NOISE, Kind.FLIP)) {
      if (settings.criterion == Criterion.NONE && !settings.given.containsKey(kind)) {
        throw new InputException(
            "--" + kind + " auto asks for tuning, and --tune none forbids it. Drop one of them.");
      }
    }
  }

  private boolean isZero(Kind kind) {
    return settings.given.getOrDefault(kind, 1.0) == 0;
  }

  /** Refuses at once a table that there is no room to fit, or to predict from. */
  private Problem problem(Examples examples, int classes) {
    Algebra algebra = Algebra.of(settings.backend, settings.threads);
    Algebra.fallbackNotice(settings.backend).ifPresent(warnings::add);
    Footprint footprint =
        new Footprint(
            algebra, examples.count(), Prior.inWeightSpace(settings.kernel, examples.inputs()));
    int sets = classes == 2 ? 1 : classes;
    int matrices = Footprint.matricesFor(settings.method);
    footprint.require(Math.max(matrices, 1 + sets));
    int together = Math.max(1, footprint.copies(matrices, Math.min(sets, settings.threads)));
    Solver solver = new Solver(settings.method, settings.tolerance, settings.maxIterations);
    return new Problem(algebra, solver, examples.inputs(), examples.signs(classes), together);
  }

  private Origin origin(Problem problem, Tuner.Result tuned) {
    return new Origin(
        table.source(),
        Origin.currentVersion(),
        settings.method,
        settings.criterion,
        tuned.fits(),
        settings.tolerance,
        settings.maxIterations,
        settings.seed,
        problem.algebra().backend(),
        warnings);
  }
}
