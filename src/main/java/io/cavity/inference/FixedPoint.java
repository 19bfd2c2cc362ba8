package io.cavity.inference;

import io.cavity.Progress;
import io.cavity.kernel.Slopes;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One solution of a = g, under each method's choice of the cavity variances λ. */
final class FixedPoint implements AutoCloseable {
  /**
   * The evidence is stationary in λ, and its gradient sums over all rows, so the one row whose λ
   * moves most may move this many times more than when each row's probability matters.
   */
  private static final double GRADIENT_SLACK = 50;

  private final Solver solver;
  private final Prior prior;
  private final double[] labels;
  private final Likelihood likelihood;
  private final Progress progress;
  private final Newton newton;
  private final int n;
  private @Nullable Factor ensembleFactor;

  FixedPoint(
      Solver solver, Prior prior, double[] labels, Likelihood likelihood, Progress progress) {
    n = prior.variances().length;
    if (labels.length != n) {
      throw new IllegalArgumentException("Expected " + n + " labels, found " + labels.length);
    }
    this.solver = solver;
    this.prior = prior;
    this.labels = labels;
    this.likelihood = likelihood;
    this.progress = progress;
    this.newton = new Newton(prior, labels);
  }

  Solution find(Solution.@Nullable Start start) {
    return solution(search(start, solver.tolerance()));
  }

  /** ∂(log evidence)/∂θ = ½ tr[(a aᵀ − G) ∂K/∂θ]. */
  Solver.Gradient differentiate(Solution.@Nullable Start start) {
    Cavity cavity = search(start, GRADIENT_SLACK * solver.tolerance());
    Solution solution = solution(cavity);
    double[] r = cavity.sites().stiffnesses;
    double[] c = Vectors.of(n, i -> cavity.variances()[i] + likelihood.noise());
    double[] w =
        solver.method() == Method.ENSEMBLE
            ? Vectors.of(n, i -> Math.max(0, c[i] * (1 - c[i] * r[i])))
            : null;
    Factor factor = cavity.factor();
    Slopes slopes =
        factor == null ? prior.slopes(solution.weights(), r) : factor.slopes(solution.weights(), w);
    double flipSlope = Vectors.sum(n, i -> likelihood.flipSlope(cavity.sites().margins[i]));
    return new Solver.Gradient(solution, slopes, flipSlope);
  }

  private Cavity search(Solution.@Nullable Start start, double stillness) {
    progress.update("Solving", 0);
    return switch (solver.method()) {
      case NAIVE -> atFixed(prior.variances(), 0, start);
      case ENSEMBLE -> ensemble(start);
      case TAP ->
          new Tap(solver, prior, labels, likelihood, newton).solve(start, stillness, progress);
      default -> throw new IllegalArgumentException(solver.method() + " is not a dense method");
    };
  }

  /** The ensemble's λ and evidence are TAP's formulas with every τ at 1/v. */
  private Cavity ensemble(Solution.@Nullable Start start) {
    double noise = likelihood.noise();
    // At v = 0, a precision so large that the identity beside it rounds away.
    double precision = noise > 0 ? 1 / noise : 1e40 / Vectors.mean(prior.variances());
    double[] precisions = Vectors.of(n, i -> precision);
    Precision digits = Rounding.forFactor(solver.tolerance(), prior.variances(), likelihood);
    ensembleFactor = prior.factor(precisions, digits).orElseThrow(Failures::singular);
    double[] variances = ensembleFactor.cavityVariances();
    boolean certain = noise == 0 && Arrays.stream(variances).anyMatch(l -> l == 0);
    if (certain || Cavity.isLostInRounding(variances, noise, prior, 1e-12)) {
      throw Failures.singular();
    }
    return atFixed(variances, Cavity.reaction(variances, precisions, ensembleFactor), start);
  }

  private Cavity atFixed(double[] variances, double reaction, Solution.@Nullable Start start) {
    if (start != null) {
      newton.moveIfBetter(start.weights(), likelihood, variances);
    }
    int limit = solver.maxIterations();
    Sites sites =
        newton
            .solve(likelihood, variances, solver.tolerance(), limit)
            .orElseThrow(
                () ->
                    newton.decrements().length >= limit
                        ? Failures.outOfIterations(solver, likelihood)
                        : Failures.stuck(likelihood));
    return new Cavity(variances, sites, reaction, ensembleFactor, newton.decrements());
  }

  private Solution solution(Cavity cavity) {
    Sites sites = cavity.sites();
    double logEvidence = newton.energy(sites) + cavity.reaction();
    if (!Double.isFinite(logEvidence)) {
      throw Failures.stuck(likelihood);
    }
    return new Solution(
        newton.weights(),
        sites.precisions,
        newton.means(),
        sites.forces,
        solver.method() == Method.TAP ? cavity.variances() : null,
        logEvidence,
        cavity.errors());
  }

  @Override
  public void close() {
    newton.close();
    if (ensembleFactor != null) {
      ensembleFactor.close();
    }
  }
}
