package io.cavity.fit;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.inference.Footprint;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.inference.Posterior;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.Tracker;
import io.cavity.inference.dense.DenseInference;
import io.cavity.inference.dense.DenseMethod;
import io.cavity.inference.dense.Solver;
import io.cavity.inference.dense.Subsets;
import io.cavity.inference.dense.TapTracker;
import io.cavity.inference.exact.ExactInference;
import io.cavity.inference.exact.Sampling;
import io.cavity.inference.online.OnlineInference;
import io.cavity.inference.sparse.RemoteRows;
import io.cavity.inference.sparse.SparseInference;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
import io.cavity.option.Keys;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.targets.Target;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.TuningRows;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The one place where a {@link Method} is chosen, and becomes the code that carries it out.
 *
 * @param warm for each field, where a dense fit starts; or none
 * @param remote all the rows, if those that it is given are only a sample
 */
record Methods(Plan plan, Algebra algebra, List<Solution.Start> warm, Optional<RemoteRows> remote) {
  /** Fields × rows³, past which auto is sparse: about 8,000 rows of two classes. */
  private static final double MOST_DENSE_COST = 5e11;

  /** The same for a forest, whose larger and better placed basis loses less: about 5,000 rows. */
  private static final double MOST_FOREST_COST = 1.3e11;

  /** The share of a stratum's rows that only add to a group, from which groups share noise. */
  private static final double LEAST_SURPLUS = 0.03;

  /** How many times the tolerance {@link #rough} fits have. */
  private static final double ROUGHNESS = 100;

  /** Not chosen from the table's size, which a stream does not have. */
  private static final int ONLINE_BASIS = 300;

  /** The method that was asked for. Under auto, this says why if the answer is sparse. */
  Method choose(Observations rows, Target target, List<Notice> notices) {
    boolean wantsBasis = plan.settings().has(Options.BASIS);
    Optional<Method> asked = plan.settings().given(Keys.METHOD);
    if (asked.isEmpty() && !wantsBasis && isTooLargeForDense(rows)) {
      String text =
          "With %s rows and %s, {method auto} has chosen sparse. For the dense fit, give {method tap}.";
      notices.add(Notice.of(Code.SPARSE_CHOSEN, text, rows.count(), target.describe()));
      return Method.SPARSE;
    }
    Method method = asked.orElse(wantsBasis ? Method.SPARSE : Method.TAP);
    return method == Method.SPARSE && rows.count() == 0
        ? Method.TAP
        : method; // no rows give no basis
  }

  private boolean isTooLargeForDense(Observations rows) {
    Footprint footprint = footprint(rows);
    double most = plan.kernel().hasForest() ? MOST_FOREST_COST : MOST_DENSE_COST;
    boolean isCostly =
        !footprint.inWeightSpace() && rows.fields() * Math.pow(rows.count(), 3) > most;
    return isCostly || footprint.copies(1 + rows.fields(), 1) == 0;
  }

  Inference inference(Method method, Observations rows) {
    Settings settings = plan.settings();
    Progress progress = plan.progress();
    Optional<Integer> basis = settings.given(Options.BASIS);
    return switch (method) {
      case SPARSE -> {
        SparseInference.Choice choice =
            new SparseInference.Choice(
                basis,
                settings.given(Keys.HELD_BASIS),
                plan.kernel().hasForest() || plan.kernel().hasText(),
                settings.get(Options.SEED));
        Inference throughBasis =
            new SparseInference(algebra, limits(settings, method), choice, rows, remote, progress);
        boolean isFree = basis.isEmpty() && choice.held().isEmpty() && remote.isEmpty();
        yield isFree && choice.isForest() && Subsets.suit(rows) && isTooLargeForDense(rows)
            ? new Subsets(
                denseSolver(settings, Method.TAP), rows, choice.seed(), throughBasis, progress)
            : throughBasis;
      }
      case EXACT ->
          new ExactInference(inference(Method.TAP, rows), sampling(settings, rows), progress);
      case ONLINE -> new OnlineInference(inference(Method.TAP, rows), basis.orElse(ONLINE_BASIS));
      default ->
          new DenseInference(footprint(rows), denseSolver(settings, method), rows, warm, progress);
    };
  }

  /**
   * Refuses what a method has no equations for. The values are those that tuning would start from.
   */
  static void requireSuited(Method method, Hyperparameters values) {
    if (method != Method.LAPLACE || !(values.observationModel() instanceof Signs)) {
      return;
    }
    if (values.observationModel().noise() == 0) {
      throw new InputException(
          Code.METHOD_CANNOT,
          "The Laplace approximation needs a smooth likelihood, and {noise 0} is a step. Raise the noise, or use {method tap}.");
    }
    for (Hyperparameter h : values.all()) {
      if (h.status() == Hyperparameter.Status.UNTUNED
          && h.owner() == Hyperparameter.Owner.LIKELIHOOD
          && !h.name().equals(Parameter.NOISE)) {
        throw new InputException(
            Code.METHOD_CANNOT,
            "{method laplace} cannot tune the likelihood's %s. Give it a value, or use {method tap}.",
            h.name());
      }
    }
  }

  /**
   * The method whose fits a search tries. Beyond signs, the ensemble's evidence has no exact
   * slopes, and Laplace's none in the likelihood's values, so TAP's stands in.
   */
  static Method tuner(Method method, Hyperparameters values, Criterion criterion) {
    boolean movesLikelihood =
        values.all().stream()
            .filter(h -> h.status() != Hyperparameter.Status.FIXED)
            .map(Hyperparameter::owner)
            .anyMatch(
                Set.of(Hyperparameter.Owner.LIKELIHOOD, Hyperparameter.Owner.GROUPS)::contains);
    boolean lacksSlopes =
        !(values.observationModel() instanceof Signs)
            && criterion != Criterion.LOO
            && (method == Method.ENSEMBLE || (method == Method.LAPLACE && movesLikelihood));
    return lacksSlopes ? Method.TAP : method;
  }

  /** Whatever the method, it is TAP that tunes a kernel with many parameters. */
  Tracker tracker(Observations rows, int most, Columns columns) {
    return new TapTracker(TuningRows.of(rows, most, columns, plan.get(Options.SEED)));
  }

  /** For work beside the main fit, which reports no progress and starts from these. */
  Methods quiet(List<Solution.Start> starts) {
    return new Methods(
        new Plan(plan.settings(), plan.targets(), Progress.NONE), algebra, starts, remote);
  }

  /** Fits the same rows at other values, for the cavities that the method reports. */
  Function<GaussianProcess, Inference.Result> again(
      Method method, Observations rows, Posterior first) {
    Method own = method.hasOwnLeaveOneOut() ? method : Method.TAP;
    Methods by = quiet(first.starts());
    Methods suited = first.process().likelihood().hasNoiseField() ? by.rough() : by;
    return process -> suited.inference(own, rows).fit(process, first.starts());
  }

  /**
   * For fits that give only residuals, from which noise is learnt. A few digits of each will do.
   */
  Methods rough() {
    double tolerance = plan.get(Options.TOLERANCE);
    return new Methods(
        plan.with(Options.TOLERANCE, Math.max(tolerance, Math.min(1e-2, ROUGHNESS * tolerance))),
        algebra,
        warm,
        remote);
  }

  /** Whether tuning can learn what the rows of a group have in common. It needs K as a matrix. */
  boolean sharesNoise(Method method, Observations rows) {
    boolean hasMatrix =
        method.isDense()
            ? !plan.kernel().isLinear()
            : plan.kernel().hasForest() && plan.get(Options.TUNE) == Criterion.EVIDENCE;
    return hasMatrix && oftenRepeats(rows);
  }

  /** Whether enough of some stratum's rows are in a group with others to mislead a fit. */
  private static boolean oftenRepeats(Observations rows) {
    List<int[]> groups = rows.members();
    double[] sizes = rows.sizes();
    double[] surplus = new double[sizes.length];
    for (int[] group : groups) {
      Arrays.stream(group).forEach(i -> surplus[rows.stratum(i)] += 1 - 1.0 / group.length);
    }
    return groups.size() > 1
        && IntStream.range(0, sizes.length).anyMatch(s -> surplus[s] > LEAST_SURPLUS * sizes[s]);
  }

  static void requireRoom(Settings settings, Observations rows) {
    if (settings.get(Keys.METHOD).samples()) {
      sampling(settings, rows);
    }
  }

  /** Refuses rows that are past the exact method's limits. */
  static Sampling sampling(Settings settings, Observations rows) {
    return Sampling.of(rows, settings.given(Options.SAMPLES), settings.get(Options.SEED));
  }

  static Solver denseSolver(Settings settings, Method method) {
    DenseMethod dense =
        switch (method) {
          case TAP, EXACT -> DenseMethod.TAP;
          case LAPLACE -> DenseMethod.LAPLACE;
          case NAIVE -> DenseMethod.NAIVE;
          case ENSEMBLE -> DenseMethod.ENSEMBLE;
          case ONLINE, SPARSE -> throw new IllegalArgumentException(method + " is not dense");
        };
    return new Solver(dense, limits(settings, method));
  }

  private static SolverLimits limits(Settings settings, Method method) {
    return new SolverLimits(
        method, settings.get(Options.TOLERANCE), settings.get(Options.MAX_ITERATIONS));
  }

  private Footprint footprint(Observations rows) {
    return Footprint.of(algebra, plan.kernel(), rows.rows());
  }
}
