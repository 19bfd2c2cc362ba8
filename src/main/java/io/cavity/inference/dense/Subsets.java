package io.cavity.inference.dense;

import io.cavity.ConvergenceException;
import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.inference.Predictor;
import io.cavity.inference.Solution;
import io.cavity.kernel.NewRows;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Many classes of a large table. Most rows are plainly not of most classes, so each field gets
 * dense TAP on just the rows that it is unsure of. They are found in passes over more and more
 * rows: each predicts the rows, and adds those with the highest loss. Where the labels are too
 * noisy for that, another method takes over.
 */
public record Subsets(
    Solver solver, Observations data, long seed, Inference otherwise, Progress progress)
    implements Inference.TunedBy {
  /** Rows × fields, for each of which a model holds a few numbers. */
  private static final double MOST_SITES = 1e6;

  /** Fields × subset³, the cost of solving, and fields × rows × subset², that of a pass. */
  private static final double SOLVING_BUDGET = 4e10;

  private static final double PASSING_BUDGET = 5e11;

  /** Every subset starts with at most so many rows. Each pass has so many times the last one's. */
  private static final int FIRST_ROWS = 400;

  private static final double GROWTH = 3;

  /** In nats, the loss above which a row is worth adding, and that above which it must be. */
  private static final double TELLING = 0.01;

  private static final double DOUBTFUL = 0.25;

  /** Passes over fewer rows overestimate how many are doubtful. */
  private static final int LEAST_JUDGED = 1000;

  /** Of {@link #bias}. On the tables tried, subsets won below 0.2 and a basis above 0.3. */
  private static final double MOST_BIAS = 0.25;

  private static final int BLOCK = 512;

  /** The tolerance of the fits that only choose rows. */
  private static final double ROUGH = 1e-2;

  public static boolean suit(Observations data) {
    return data.fields() > 2 && (double) data.count() * data.fields() <= MOST_SITES;
  }

  @Override
  public Inference tuner() {
    return otherwise;
  }

  @Override
  public Result fit(GaussianProcess values, List<Solution.Start> starts) {
    Optional<DensePosterior> found;
    try {
      found =
          values.likelihood().isSmoothAndConcave()
              ? search(values.among(data.groups()))
              : Optional.empty();
    } catch (ConvergenceException leftToTheOther) {
      found = Optional.empty();
    }
    return found.map(this::result).orElseGet(() -> otherwise.fit(values, starts));
  }

  private Result result(DensePosterior posterior) {
    LeaveOneOut leaveOneOut = LeaveOneOut.of(posterior::leaveOneOut, data);
    return new Result(
        posterior, data.weightByStratum(), leaveOneOut, posterior.convergence(), List.of());
  }

  private Optional<DensePosterior> search(GaussianProcess process) {
    int n = data.count();
    int passes = (int) Math.max(1, Math.ceil(Math.log((double) n / FIRST_ROWS) / Math.log(GROWTH)));
    int[] order = order();
    IntFunction<int[]> pools =
        pass -> Arrays.copyOf(order, (int) Math.ceil(n / Math.pow(GROWTH, passes - pass)));
    int[] first = pools.apply(0);
    double most =
        Math.min(
            Math.cbrt(SOLVING_BUDGET / data.fields()),
            Math.sqrt(PASSING_BUDGET / data.fields() / n));
    List<int[]> subsets = Collections.nCopies(data.fields(), first);
    for (int pass = 1; pass <= passes; pass++) {
      progress.update("Choosing rows", Math.pow((pass - 1.0) / passes, 3));
      int[] pool = pools.apply(pass);
      List<Field> fields =
          solve(process, subsets, pool, Math.max(ROUGH, solver.limits().tolerance()));
      if (pool.length >= LEAST_JUDGED
          && fields.stream().anyMatch(field -> field.doubtful() * n > most * pool.length)) {
        return Optional.empty();
      }
      int size = (int) (first.length + (most - first.length) * pass / passes);
      subsets = fields.stream().map(field -> field.grownTo(size)).toList();
    }
    progress.update("Solving", 0);
    List<Field> fields = solve(process, subsets, order, solver.limits().tolerance());
    List<Solution> solutions = fields.stream().map(Field::withEvidenceOfTheRest).toList();
    return bias(fields, process.likelihood().noise()) > MOST_BIAS
        ? Optional.empty()
        : Optional.of(
            new DensePosterior(process, data.rows(), solutions, solver.limits().tolerance()));
  }

  /** At random, but every beginning has its share of each class. */
  private int[] order() {
    SplittableRandom random = new SplittableRandom(seed);
    double[] sizes = data.sizes();
    double[] counts = new double[sizes.length];
    double[] turns = new double[data.count()];
    for (int i : Vectors.order(Vectors.of(data.count(), i -> random.nextDouble()))) {
      turns[i] = counts[data.stratum(i)]++ / sizes[data.stratum(i)];
    }
    return Vectors.order(turns);
  }

  /** Each field on its own rows, and how it then does on a pool. */
  private List<Field> solve(
      GaussianProcess process, List<int[]> subsets, int[] pool, double tolerance) {
    Solver within = new Solver(solver.method(), solver.limits().withTolerance(tolerance));
    IntFunction<Solution> alone =
        k -> {
          Observations own = data.select(subsets.get(k));
          try (Prior prior = within.prior(process.among(own.groups()), own.rows(), own.weights())) {
            return within
                .solve(prior, own.outcomes(k), null, Progress.NONE)
                .spread(subsets.get(k), data.count());
          }
        };
    List<Solution> solutions = process.workers().map(data.fields(), alone);
    List<Fields> predicted;
    try (Predictor once =
        new DensePosterior(process, data.rows(), solutions, tolerance).factored()) {
      predicted =
          Fields.joinEach(
              process
                  .workers()
                  .mapRuns(
                      data.select(pool).rows(), BLOCK, some -> once.predict(NewRows.of(some))));
    }
    return process
        .workers()
        .map(
            data.fields(),
            k ->
                field(
                    process,
                    k,
                    solutions.get(k).completed(pool, predicted.get(k), process.shared().added()),
                    pool));
  }

  private Field field(GaussianProcess process, int k, Solution solution, int[] pool) {
    Fields cavities = solution.leftOut();
    ObservationModel likelihood = process.unshared().likelihood();
    double[] losses = new double[data.count()];
    for (int i : pool) {
      Outcome y = data.outcome(k, i);
      losses[i] = -y.weight() * cavities.logZ(i, likelihood.of(y.weighing(1)));
    }
    return new Field(solution, losses);
  }

  /**
   * How much is lost with the rows that are left out. It is their share of the loss, times the
   * noise's share of the doubt at the other rows, v/(λ + v). Without noise a row is a constraint,
   * and one that is met can go. With noise, each row has a vote.
   */
  private static double bias(List<Field> fields, double noise) {
    ToDoubleFunction<ToDoubleFunction<Field>> total =
        part -> fields.stream().mapToDouble(part).sum();
    double precision =
        total.applyAsDouble(field -> Arrays.stream(field.solution.precisions()).sum());
    double variance =
        total.applyAsDouble(
                field ->
                    Vectors.dot(field.solution.precisions(), field.solution.leftOut().variances()))
            / precision;
    double loss = total.applyAsDouble(field -> Arrays.stream(field.losses).sum());
    return total.applyAsDouble(Field::lossOfTheRest) / loss * noise / (variance + noise);
  }

  /**
   * One field after a pass.
   *
   * @param losses of each row of the pool, without its own label
   */
  private record Field(Solution solution, double[] losses) {
    private boolean has(int row) {
      return solution.precisions()[row] != 0;
    }

    double doubtful() {
      return Vectors.sum(losses.length, i -> losses[i] > DOUBTFUL ? 1 : 0);
    }

    double lossOfTheRest() {
      return Vectors.sum(losses.length, i -> has(i) ? 0 : losses[i]);
    }

    /** It drops no row, since the field there would fall back to its prior. */
    int[] grownTo(int size) {
      int[] own = IntStream.range(0, losses.length).filter(this::has).toArray();
      IntStream more =
          Arrays.stream(Vectors.order(Vectors.times(-1, losses)))
              .takeWhile(i -> losses[i] > TELLING)
              .filter(i -> !has(i))
              .limit(Math.max(0, size - own.length));
      return IntStream.concat(Arrays.stream(own), more).sorted().toArray();
    }

    /** The other rows count as if each were the only one. */
    Solution withEvidenceOfTheRest() {
      return Solution.of(
          solution.weights(),
          solution.precisions(),
          solution.leftOut(),
          solution.logEvidence() - lossOfTheRest(),
          solution.errors());
    }
  }
}
