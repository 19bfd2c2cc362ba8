package io.cavity.inference.sparse;

import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.Footprint;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.inference.Sites;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.kernel.ScaledKernel;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Sparse TAP: a basis and hyperparameters from a sample, then sweeps over all rows. */
public final class SparseInference implements Inference {
  /** Rows × M² × fields in a sweep of the tuning sample, of which there are about a hundred. */
  private static final double TUNING_BUDGET = 3e9;

  /** The same for all rows, below which sweeps are quick enough. */
  private static final double TRIFLE = 3e8;

  /** A forest's basis is placed by at most so many rows. */
  private static final int PLACING_ROWS = 50_000;

  private static final int LEAST_SAMPLE = 2000;
  private static final int MOST_SAMPLE = 20_000;

  /** How many M × M matrices a field needs on the heap while it is swept, and otherwise. */
  private static final int SWEPT_MATRICES = 14;

  private static final int KEPT_MATRICES = 2;

  /** A sweep's error is a length over all weights, of which any one row feels only a little. */
  private static final double SWEEP_SLACK = 20;

  /**
   * How the basis is chosen.
   *
   * @param size the most rows in it; if empty, as many as the table affords
   * @param held rows to take, in place of any choice
   * @param isForest whether the kernel has a forest or text, whose basis is of real rows, at the
   *     {@link Frontier}
   */
  public record Choice(
      Optional<Integer> size, Optional<double[][]> held, boolean isForest, long seed) {}

  private final Algebra algebra;
  private final SolverLimits limits;
  private final Choice choice;
  private final Observations data;
  private final Optional<RemoteRows> remote;
  private final Progress progress;
  private final double rowCount;
  private final int width;
  private final int capacity;
  private final Observations sample;
  private final double[][] candidates;

  /** The data are all the rows, or if those are remote, some of them. There is at least one. */
  public SparseInference(
      Algebra algebra,
      SolverLimits limits,
      Choice choice,
      Observations data,
      Optional<RemoteRows> remote,
      Progress progress) {
    this.algebra = algebra;
    this.limits = limits;
    this.choice = choice;
    this.data = data;
    this.remote = remote;
    this.progress = progress;
    rowCount = remote.map(RemoteRows::count).orElse((double) data.count());
    width = data.rows()[0].length;
    capacity = choice.held.map(rows -> rows.length).or(choice::size).orElseGet(this::usualBasis);
    double size = Math.min(capacity, data.count());
    boolean isModest = choice.isForest && choice.size.isEmpty() && choice.held.isEmpty();
    Footprint.requireHeap((int) size, (isModest ? KEPT_MATRICES : SWEPT_MATRICES) * data.fields());
    int sampled =
        (int)
            Vectors.clamp(TUNING_BUDGET / (size * size * data.fields()), LEAST_SAMPLE, MOST_SAMPLE);
    sample = data.sample(sampled, new SplittableRandom(~choice.seed));
    candidates = candidates(Vectors.of(width, c -> 1));
  }

  private int usualBasis() {

    return choice.isForest
        ? BasisSize.forest(rowCount, data.fields(), width)
        : BasisSize.plain(rowCount, data.fields(), width);
  }

  /** The rows that a basis is taken from. The weights are those of the kernel's distance. */
  private double[][] candidates(double[] weights) {
    progress.update("Choosing a basis", 0);
    Optional<double[]> distance = choice.isForest ? Optional.empty() : Optional.of(weights);
    return choice.held.orElseGet(
        () -> Centres.of(data, distance, capacity, choice.seed, algebra.workers()));
  }

  @Override
  public Observations observations() {
    return sample;
  }

  @Override
  public Trial trial(GaussianProcess process, double tolerance) {
    SparseEquations equations = equations(process, candidates).within(SWEEP_SLACK * tolerance);
    return new Trial() {
      @Override
      public List<Solution> solve(List<Solution.Start> starts) {
        return onSample(equations, starts).onRows(shards(sample));
      }

      @Override
      public Evidence differentiate(List<Solution.Start> starts) {
        return new SparseSlopes(onSample(equations, starts)).on(shards(sample));
      }
    };
  }

  @Override
  public Result fit(GaussianProcess process, List<Solution.Start> starts) {
    Pilot pilot = new Pilot(process, data, choice.seed);
    SparseEquations equations = equations(process, placed(process, pilot));
    StoredFit stored = new StoredFit(process, limits, equations.basis());
    boolean hasHeavyTails = StoredFit.hasHeavyTails(process.likelihood(), data);
    // At a held basis every process sweeps, so that a cluster and one machine agree: to rounding,
    // or under heavy tails to the tolerance.
    boolean stores =
        remote.isEmpty()
            && choice.held.isEmpty()
            && (hasHeavyTails
                || Math.pow(equations.basis().size(), 2) * data.count() * data.fields() > TRIFLE)
            && equations.notices().isEmpty()
            && stored.suits(data);
    Optional<Result> quick =
        stores ? stored.on(data, pilot.guesses(data), capacity, progress) : Optional.empty();

    return quick.orElseGet(() -> swept(equations, starts));
  }

  /** The rows of the final basis, now that the kernel's distance is known. */
  private double[][] placed(GaussianProcess process, Pilot pilot) {
    if (choice.isForest && choice.held.isEmpty() && capacity < data.count()) {
      progress.update("Choosing a basis", 0);
      Observations some =
          data.sample(Math.max(PLACING_ROWS, capacity), new SplittableRandom(choice.seed));
      double[] importance = pilot.importance(some);
      double total = Vectors.mean(importance) * rowCount;

      int size = choice.size.orElse(BasisSize.needed(capacity, total, data.fields()));
      return new Frontier(process, some, importance).centres(size, choice.seed);
    }
    return process.covariance().terms().get(0).function() instanceof ScaledKernel first
            && !first.isIsotropic()
        ? candidates(Vectors.of(width, c -> 1 / first.lengthScale(c)))
        : candidates;
  }

  private Result swept(SparseEquations equations, List<Solution.Start> starts) {
    Footprint.requireHeap(equations.basis().size(), SWEPT_MATRICES * data.fields());
    Shards all = remote.map(RemoteRows::shards).orElse(shards(data));
    SparseSolution solution =
        new SparseSolution(equations, all, start(equations, starts), progress);
    LeaveOneOut leaveOneOut =
        remote.isPresent()
            ? score -> all.sum(solution.scoring(score))
            : LeaveOneOut.of(() -> solution.leaveOneOut(shards(data)), data);
    return new Result(
        solution.posterior(capacity),
        remote.map(RemoteRows::weightByStratum).orElseGet(data::weightByStratum),
        leaveOneOut,
        solution.convergence(),
        equations.notices());
  }

  /**
   * The sample's weights, as firm as all rows would make them. With a held basis the start is the
   * prior, so that the result does not depend on the sample at all, unless the tails are heavy.
   */
  private List<double[]> start(SparseEquations equations, List<Solution.Start> tuned) {
    double ratio = rowCount / sample.count();
    if (StoredFit.hasHeavyTails(equations.process().likelihood(), data)) {
      return List.of(Vectors.times(ratio, closeStart(equations)));
    }
    if (choice.held.isPresent() || (tuned.isEmpty() && ratio < 4)) {
      return equations.startFrom(shards(sample), List.of());
    }
    SparseEquations rough = equations.within(SWEEP_SLACK * 1e-2);
    Stream<double[]> naturals =
        tuned.isEmpty()
            ? onSample(rough, tuned).weights.stream().map(GaussianWeights::natural)
            : equations.startFrom(shards(sample), tuned).stream();
    return naturals.map(natural -> Vectors.times(ratio, natural)).toList();
  }

  /** The sample's weights for one field, by rounds, which heavy tails do not lead astray. */
  private double[] closeStart(SparseEquations equations) {
    GaussianProcess process = equations.process();
    List<Fields> guesses = new Pilot(process, sample, choice.seed).guesses(sample);
    Fields cavities =
        new StoredFit(process, limits.withTolerance(1e-2), equations.basis())
            .on(sample, guesses, capacity, Progress.NONE)
            .flatMap(found -> found.leaveOneOut().fields())
            .orElse(guesses)
            .get(0);
    Sites sites = Sites.atCavities(process.likelihood().terms(sample.outcomes(0)), cavities);
    Solution.Start start = new Solution.Start(sites.forces, sites.precisions, sites.shifts());
    return equations.startFrom(shards(sample), List.of(start)).get(0);
  }

  private SparseSolution onSample(SparseEquations equations, List<Solution.Start> starts) {
    LocalShards rows = shards(sample);
    List<double[]> start =
        StoredFit.hasHeavyTails(equations.process().likelihood(), data)
            ? List.of(closeStart(equations))
            : equations.startFrom(rows, starts);
    return new SparseSolution(equations, rows, start, Progress.NONE);
  }

  private SparseEquations equations(GaussianProcess process, double[][] rows) {
    return new SparseEquations(process, limits, Basis.among(process, rows), data.fields());
  }

  private LocalShards shards(Observations rows) {
    return new LocalShards(algebra, rows);
  }
}
