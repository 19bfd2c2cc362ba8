package io.cavity.model;

import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.Footprint;
import io.cavity.inference.Likelihood;
import io.cavity.inference.LocalShards;
import io.cavity.inference.Method;
import io.cavity.inference.Online;
import io.cavity.inference.Shards;
import io.cavity.inference.Solver;
import io.cavity.inference.Sparse;
import io.cavity.inference.SparseProblem;
import io.cavity.inference.SparseSolution;
import io.cavity.kernel.Covariance;
import io.cavity.linalg.Lazy;
import io.cavity.numerics.Vectors;
import io.cavity.tuning.Tuner;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** One sparse fit: a basis and hyperparameters from a sample, then sweeps over all rows. */
final class SparseTraining {
  /**
   * Rows × M² × fields in one sweep of all rows, when M is not given: some seconds of two cores.
   */
  private static final double SWEEP_BUDGET = 1e11;

  /** The same for a sweep of the tuning sample, of which there are about a hundred. */
  private static final double TUNING_BUDGET = 3e9;

  private static final int STEP = 32;
  private static final int LEAST_BASIS = 256;
  private static final int MOST_BASIS = 1024;
  private static final int LEAST_SAMPLE = 2000;
  private static final int MOST_SAMPLE = 20_000;

  /** How many M × M matrices a field needs on the heap while it is solved. */
  private static final int MATRICES = 14;

  private final Training training;
  private final Settings settings;
  private final double[] counts;
  private final List<String> classes;
  private final List<Integer> positives;
  private final int capacity;
  private final Tuner.Result tuned;
  private final SparseSolution solution;

  /** The training's own examples are the sample. They may be all the rows. */
  private SparseTraining(Training training, Shards shards, double[] counts) {
    this.training = training;
    this.counts = counts;
    settings = training.settings;
    classes = training.encoding.classes();
    int fields = Parts.fieldCount(classes.size());
    positives = IntStream.range(classes.size() - fields, classes.size()).boxed().toList();
    double rows = Arrays.stream(counts).sum();
    capacity =
        settings.heldBasis != null
            ? settings.heldBasis.length
            : Objects.requireNonNullElse(
                settings.basis, usualBasis(rows * fields, training.encoding.width()));
    double size = Math.min(capacity, training.examples.count());
    Footprint.requireHeap((int) size, MATRICES * fields);

    LocalShards sample =
        sample(
            (int) Vectors.clamp(TUNING_BUDGET / (size * size * fields), LEAST_SAMPLE, MOST_SAMPLE));
    SparseProblem problem = problem(sample, Vectors.of(training.encoding.width(), c -> 1));
    tuned = training.tune(() -> problem);
    Covariance covariance = tuned.hyperparameters().covariance(training.columns);
    // Under ARD the centres are placed again, where the columns that matter need them.
    Covariance.Term term = covariance.terms().get(0);
    SparseProblem last =
        term.lengthScales().length > 1
            ? problem(sample, Vectors.of(training.encoding.width(), c -> 1 / term.lengthScale(c)))
            : problem;
    Sparse equations = last.equations(covariance, tuned.hyperparameters().likelihood());
    if (equations.losesTheNoise()) {
      training.warnings.add(
          "The kernel's variance is too far above the noise for the sparse method to be exact. Use --scale standard, a smaller --variance or --method tap.");
    }
    solution = equations.solve(shards, start(last, equations, rows), settings.progress);
  }

  /** For rows in this process, whose leave-one-out predictions the model then holds. */
  static Classifier local(Training training) {
    Examples examples = training.examples;
    LocalShards rows = new LocalShards(training.algebra, examples.inputs(), examples.labels());
    SparseTraining fit =
        new SparseTraining(
            training, rows, examples.classCounts(training.encoding.classes().size()));
    List<Fields> leftOut = fit.solution.leaveOneOut(rows);
    Link plain = fit.link();
    Link link = leftOut.size() == 1 ? plain : plain.calibratedOn(leftOut, examples.labels());
    Assessment assessment =
        new Assessment(new Predictions(fit.classes, link, leftOut, List.of()), examples);
    return fit.classifier(
        link, assessment, examples.last(RowKey.MOST_KEPT).keys(training.encoding));
  }

  /** For rows that are elsewhere, of which only totals come back. */
  static Classifier remote(Training training, Shards shards, Supplier<List<String>> warnings) {
    double[] counts = shards.sum(new RemoteScores.Counts(training.encoding.classes().size()));
    training.warnings.addAll(warnings.get());
    SparseTraining fit = new SparseTraining(training, shards, counts);
    Link link = RemoteScores.calibrated(fit.link(), fit.counts, shards, fit.solution);
    return fit.classifier(
        link,
        RemoteScores.assessment(fit.classes, link, fit.counts, shards, fit.solution),
        List.of());
  }

  /** As many as a sweep can afford, but a space of few dimensions needs few. */
  private static int usualBasis(double rowsTimesFields, int width) {
    double size = Math.min(Math.sqrt(SWEEP_BUDGET / rowsTimesFields), STEP * width);
    return STEP * (int) (Vectors.clamp(size, LEAST_BASIS, MOST_BASIS) / STEP);
  }

  private LocalShards sample(int count) {
    Examples examples = training.examples;
    int[] chosen =
        Centres.sample(
            IntStream.range(0, examples.count()).toArray(),
            count,
            new SplittableRandom(~settings.seed));
    return new LocalShards(
        training.algebra,
        Arrays.stream(chosen).mapToObj(i -> examples.inputs()[i]).toArray(double[][]::new),
        Arrays.stream(chosen).map(i -> examples.labels()[i]).toArray());
  }

  private SparseProblem problem(LocalShards sample, double[] weights) {
    settings.progress.update("Choosing a basis", 0);
    double[][] candidates =
        settings.heldBasis != null
            ? settings.heldBasis
            : Centres.of(
                training.examples, weights, capacity, settings.seed, training.algebra.workers());
    if (candidates[0].length != training.encoding.width()) {
      throw new InputException(
          "The basis is of another encoding. Fit with the encoding of the model that it came from.");
    }
    return new SparseProblem(
        new Solver(Method.SPARSE, settings.tolerance, settings.maxIterations),
        sample,
        candidates,
        positives);
  }

  /**
   * The sample's weights, as firm as all rows would make them. With a held basis the start is the
   * prior, so that the result does not depend on the sample at all.
   */
  private Sparse.Start start(SparseProblem problem, Sparse equations, double rows) {
    double ratio = rows / problem.shards().count();
    if (settings.heldBasis != null || (tuned.starts().isEmpty() && ratio < 4)) {
      return equations.prior();
    }
    Sparse.Start sampled =
        tuned.starts().isEmpty()
            ? problem
                .withTolerance(1e-2)
                .equations(equations.basis().covariance(), equations.likelihood())
                .solve(problem.shards(), equations.prior(), Progress.NONE)
                .start()
            : problem.start(equations, tuned.starts());
    return sampled.scaled(ratio);
  }

  private Link link() {
    Likelihood likelihood = tuned.hyperparameters().likelihood();
    return new Link(
        likelihood,
        1,
        ClassPriors.shares(counts),
        settings.classPriors.resolve(classes, counts, training.warnings::add));
  }

  private Classifier classifier(Link link, Assessment assessment, List<RowKey> latest) {
    var posterior = solution.posterior();
    int room = capacity;
    Knowledge summary =
        new Knowledge.Summary(
            posterior,
            new Lazy<>(() -> Online.Budget.of(room, posterior.root())),
            assessment,
            latest,
            Calibration.curvatureAfter(assessment.rows()),
            solution.convergence());
    return new Classifier(
        new Parts(
            training.origin(Method.SPARSE, tuned),
            training.encoding,
            tuned.hyperparameters(),
            settings.classPriors,
            summary),
        link);
  }
}
