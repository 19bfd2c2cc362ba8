package io.cavity.inference.dense;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.Footprint;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.GroupBatch;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.linalg.Lazy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A dense method on all rows. The fields share one prior, and are solved side by side as memory
 * allows.
 */
public final class DenseInference implements Inference {

  private final Solver solver;
  private final Observations data;
  private final List<Solution.Start> warm;
  private final Progress progress;
  private final Lazy<Integer> together;

  /** The warm starts, if there are any, come from a fit to fewer of these rows. */
  public DenseInference(
      Footprint footprint,
      Solver solver,
      Observations data,
      List<Solution.Start> warm,
      Progress progress) {

    this.solver = solver;
    this.data = data;
    this.warm = warm;
    this.progress = progress;
    this.together = new Lazy<>(() -> roomFor(footprint));
  }

  /**
   * How many fields to solve at once. It refuses rows that there is no room to fit, or to predict
   * from.
   */
  private int roomFor(Footprint footprint) {
    int matrices = solver.method().matrices();
    footprint.require(Math.max(matrices, 1 + data.fields()));
    int threads = footprint.algebra().workers().threads();
    return Math.max(1, footprint.copies(matrices, Math.min(data.fields(), threads)));
  }

  @Override
  public void requireRoom() {
    together.get();
  }

  @Override
  public Observations observations() {
    return data;
  }

  @Override
  public Trial trial(GaussianProcess process, double tolerance) {
    Solver looser = new Solver(solver.method(), solver.limits().withTolerance(tolerance));
    return new AtPrior(looser, process.among(data.groups()));
  }

  /**
   * After tuning, a cold start costs little more, and equals the fit of someone who holds these
   * values. With flips or no noise it might miss the solution that tuning followed, and there a
   * start from other rows might find another solution than a fresh fit does.
   */
  @Override
  public Result fit(GaussianProcess values, List<Solution.Start> starts) {
    GaussianProcess process = values.among(data.groups());
    List<Solution> solutions = Collections.nCopies(data.fields(), Solution.empty());
    if (data.count() > 0) {
      try (AtPrior equations = new AtPrior(solver, process)) {
        solutions =
            equations.solve(process.likelihood().isSmoothAndConcave() ? warm : starts, progress);
      }
    }
    DensePosterior posterior =
        new DensePosterior(process, data.rows(), solutions, solver.limits().tolerance());
    LeaveOneOut leaveOneOut = LeaveOneOut.of(posterior::leaveOneOut, data);

    double[] errors = posterior.convergence();
    String text =
        "TAP has no fixed point here, because it cannot tell which of some rows that contradict each other are the outliers. The fit is the nearest to one, and its variances beside those rows are rough. {link interval} always has one.";
    boolean wavers = errors.length > 0 && errors[errors.length - 1] > solver.limits().tolerance();
    return new Result(
        posterior,
        data.weightByStratum(),
        leaveOneOut,
        errors,
        wavers ? List.of(Notice.of(Code.APPROXIMATE_RESULT, text)) : List.of());
  }

  /** The equations of every field under one K. */
  private final class AtPrior implements Trial {
    private final int atOnce = together.get();
    private final Solver solver;

    private final GaussianProcess process;
    private final Prior prior;

    AtPrior(Solver solver, GaussianProcess process) {
      this.solver = solver;
      this.process = process;
      this.prior = solver.prior(process, data.rows(), data.weights());
    }

    List<Solution> solve(List<Solution.Start> starts, Progress listener) {
      Progress inner = data.fields() == 1 ? listener : Progress.NONE;
      List<GroupBatch> groups = GroupBatch.of(data);
      return eachField(
          listener, k -> solver.solve(prior, data.outcomes(k), start(starts, k), inner, groups));
    }

    @Override
    public List<Solution> solve(List<Solution.Start> starts) {
      return solve(starts, Progress.NONE).stream().map(prior::leavingOneOut).toList();
    }

    @Override
    public Evidence differentiate(List<Solution.Start> starts) {
      IntFunction<Evidence> field =
          k -> solver.differentiate(prior, data.outcomes(k), start(starts, k));
      return eachField(Progress.NONE, field).stream().reduce(Evidence::and).orElseThrow();
    }

    @Override
    public List<Fields> heldOut(List<Solution> solutions) {
      List<Fields> cavities = Trial.super.heldOut(solutions);
      return data.hasGroups()
          ? new DensePosterior(process, data.rows(), solutions, 0).leavingGroupsOut(data, cavities)
          : cavities;
    }

    private static Solution.@Nullable Start start(List<Solution.Start> starts, int field) {
      return starts.isEmpty() ? null : starts.get(field);
    }

    private <T> List<T> eachField(Progress listener, IntFunction<T> task) {
      List<T> results = new ArrayList<>();
      while (results.size() < data.fields()) {
        int done = results.size();
        listener.update("Solving", (double) done / data.fields());
        int count = Math.min(atOnce, data.fields() - done);
        results.addAll(prior.process.workers().map(count, k -> task.apply(done + k)));
      }
      return results;
    }

    @Override
    public void close() {
      prior.close();
    }
  }
}
