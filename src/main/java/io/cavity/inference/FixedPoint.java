package io.cavity.inference;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.kernel.Slopes;
import io.cavity.numerics.Anderson;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One solution of a = g, under each method's choice of the cavity variances λ. */
final class FixedPoint implements AutoCloseable {
  /** A limit on the Newton steps within one round of TAP. */
  private static final int STEPS_PER_ROUND = 300;

  /** How far ln(λ + v) may rise in a round, and how far extrapolation may move it. */
  private static final double REACH = 1.5;

  private final Solver solver;
  private final Prior prior;
  private final Likelihood likelihood;
  private final Progress progress;
  private final Newton newton;
  private final int n;

  /** The fixed point with what its gradient needs: the sites, λ, and the factor behind λ. */
  private record Found(Solution solution, Sites sites, double[] cavity, @Nullable Factor factor) {}

  private @Nullable Factor ensembleFactor;

  FixedPoint(
      Solver solver, Prior prior, double[] labels, Likelihood likelihood, Progress progress) {
    n = prior.variances().length;
    if (labels.length != n) {
      throw new IllegalArgumentException("Expected " + n + " labels, found " + labels.length);
    }
    this.solver = solver;
    this.prior = prior;
    this.likelihood = likelihood;
    this.progress = progress;
    this.newton = new Newton(prior, labels);
  }

  Solution find(Solution.@Nullable Start start) {
    return search(start).solution;
  }

  /** ∂(log evidence)/∂θ = ½ tr[(a aᵀ − G) ∂K/∂θ]. */
  Solver.Gradient differentiate(Solution.@Nullable Start start) {
    Found found = search(start);
    double[] a = found.solution.weights();
    double[] r = found.sites.stiffnesses;
    double[] c = Vectors.of(n, i -> found.cavity[i] + likelihood.noise());
    Slopes slopes =
        found.factor == null
            ? prior.slopes(a, r)
            : found.factor.slopes(
                a,
                solver.method() == Method.ENSEMBLE
                    ? Vectors.of(n, i -> Math.max(0, c[i] * (1 - c[i] * r[i])))
                    : null);
    // Scaling K and v together changes nothing, so their slopes cancel.
    double noiseSlope = -slopes.overall();
    double flipSlope = Vectors.sum(n, i -> likelihood.flipSlope(found.sites.margins[i]));
    return new Solver.Gradient(found.solution, slopes, noiseSlope, flipSlope);
  }

  private Found search(Solution.@Nullable Start start) {
    return switch (solver.method()) {
      case NAIVE -> atFixedCavity(prior.variances(), 0, start);
      case ENSEMBLE -> ensemble(start);
      case TAP -> tap(start);
    };
  }

  /** The ensemble's λ and evidence are TAP's formulas with every τ at 1/v. */
  private Found ensemble(Solution.@Nullable Start start) {
    // At v = 0, a precision so large that the identity beside it rounds away.
    double noise =
        likelihood.noise() > 0 ? likelihood.noise() : 1e-40 * Vectors.mean(prior.variances());
    double[] precisions = Vectors.of(n, i -> 1 / noise);
    ensembleFactor = prior.factor(precisions).orElseThrow(FixedPoint::singular);
    double[] cavity = ensembleFactor.cavityVariances();
    boolean certain = likelihood.noise() == 0 && Arrays.stream(cavity).anyMatch(l -> l == 0);
    if (certain || isLostInRounding(cavity, 1e-12)) {
      throw singular();
    }
    return atFixedCavity(cavity, reaction(cavity, precisions, ensembleFactor), start);
  }

  /** Whether some λ + v is infinite, or below the given share of its row's prior variance. */
  private boolean isLostInRounding(double[] cavity, double share) {
    return IntStream.range(0, n)
        .anyMatch(
            i ->
                !Double.isFinite(cavity[i])
                    || cavity[i] + likelihood.noise() < share * prior.variances()[i]);
  }

  private static InputException singular() {
    return new InputException(
        "The kernel matrix is singular, and the ensemble method must invert it. Raise --noise (the default is 1), or use --method tap.");
  }

  private Found atFixedCavity(double[] cavity, double reaction, Solution.@Nullable Start start) {
    if (start != null) {
      double cold = newton.energy(newton.sites(likelihood, cavity));
      newton.moveTo(start.weights());
      if (!(newton.energy(newton.sites(likelihood, cavity)) > cold)) {
        newton.moveTo(new double[n]);
      }
    }
    progress.update("Solving", 0);
    Sites sites = climb(cavity, solver.tolerance(), solver.maxIterations());
    return new Found(
        solution(sites, null, reaction, newton.steps()), sites, cavity, ensembleFactor);
  }

  /** Each round solves for a at fixed λ, then renews λ from one factor. */
  private Found tap(Solution.@Nullable Start start) {
    double tolerance = solver.tolerance();
    double[] cavity = start == null ? prior.variances() : resume(start);
    Anderson anderson = new Anderson(REACH);
    double change = 10;
    for (int round = 1; round <= solver.maxIterations(); round++) {
      progress.update("Solving", Vectors.clamp(Math.log(change) / Math.log(tolerance), 0, 1));
      double accuracy = Math.max(tolerance, 0.01 * Math.min(change, 10));
      Sites sites = climb(cavity, accuracy, STEPS_PER_ROUND);
      Factor factor = newton.refactor(sites.precisions).orElseThrow(() -> stuck(likelihood));
      double[] renewed = factor.cavityVariances();
      double[] position = logTotals(cavity);
      double[] target = logTotals(renewed);
      double[] residual = Vectors.of(n, i -> Math.min(REACH, target[i] - position[i]));
      change = Vectors.maxAbs(residual);
      if (change <= tolerance && accuracy <= 10 * tolerance) {
        if (isLostInRounding(renewed, 1e-14)) {
          throw stuck(likelihood);
        }
        double reaction = reaction(cavity, sites.precisions, factor);
        return new Found(solution(sites, renewed, reaction, round), sites, cavity, factor);
      }
      cavity = cavityOf(anderson.next(position, residual));
    }
    throw outOfIterations(String.format(Locale.ROOT, " (variances still move by %.1e)", change));
  }

  /** Keeps the sites of another fit, and gives λ for them under this prior. */
  private double[] resume(Solution.Start start) {
    Optional<Factor> factor = newton.refactor(start.precisions());
    if (factor.isEmpty()) {
      return prior.variances();
    }
    newton.moveTo(factor.get().solve(start.shifts()));
    double[] cavity = factor.get().cavityVariances();
    return cavityOf(
        logTotals(
            Vectors.of(n, i -> Double.isFinite(cavity[i]) ? cavity[i] : prior.variances()[i])));
  }

  /** ln(λ + v), the scale on which an error in λ moves a probability. */
  private double[] logTotals(double[] cavity) {
    double[] variances = prior.variances();
    return Vectors.of(
        n,
        i ->
            Math.log(
                Math.max(cavity[i], 1e-16 * variances[i])
                    + likelihood.noise()
                    + Double.MIN_NORMAL));
  }

  private double[] cavityOf(double[] logTotals) {
    double[] variances = prior.variances();
    return Vectors.of(
        n, i -> variances[i] == 0 ? 0 : Math.max(0, Math.exp(logTotals[i]) - likelihood.noise()));
  }

  /** What the log evidence adds to E₀: ½ Σ ln(1 + λ τ) − ½ ln det(I + K diag τ). */
  private double reaction(double[] cavity, double[] precisions, Factor factor) {
    return (Vectors.sum(n, i -> Math.log1p(cavity[i] * precisions[i])) - factor.logDeterminant())
        / 2;
  }

  private Sites climb(double[] cavity, double tolerance, int maxSteps) {
    int before = newton.steps();
    return newton
        .solve(likelihood, cavity, tolerance, maxSteps)
        .orElseThrow(
            () ->
                solver.method() != Method.TAP && newton.steps() - before >= maxSteps
                    ? outOfIterations("")
                    : stuck(likelihood));
  }

  private Solution solution(
      Sites sites, double @Nullable [] cavity, double reaction, int iterations) {
    double logEvidence = newton.energy(sites) + reaction;
    if (!Double.isFinite(logEvidence)) {
      throw stuck(likelihood);
    }
    return new Solution(
        newton.weights(),
        sites.precisions,
        newton.means(),
        sites.forces,
        cavity,
        logEvidence,
        iterations);
  }

  private ConvergenceException outOfIterations(String detail) {
    return new ConvergenceException(
        "The %s equations did not converge within --max-iterations %s%s. Try more iterations, a looser --tolerance, %s."
            .formatted(solver.method(), solver.maxIterations(), detail, remedy(likelihood)));
  }

  static ConvergenceException stuck(Likelihood likelihood) {
    return new ConvergenceException(
        "The equations did not converge: they are too ill-conditioned at these settings. Try a looser --tolerance, %s."
            .formatted(remedy(likelihood)));
  }

  private static String remedy(Likelihood likelihood) {
    return (likelihood.flip() > 0 ? "--flip 0, " : "") + "a smaller --variance or more --noise";
  }

  @Override
  public void close() {
    newton.close();
    if (ensembleFactor != null) {
      ensembleFactor.close();
    }
  }
}
