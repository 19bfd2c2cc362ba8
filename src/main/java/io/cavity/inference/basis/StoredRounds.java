package io.cavity.inference.basis;

import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Sites;
import io.cavity.inference.SolverLimits;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Anderson;
import io.cavity.numerics.Lbfgs;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * The fixed point of one field's sparse equations, for rows whose features are stored. As in dense
 * TAP, a round renews λ from one factor, in O(n M²), and then solves for the mean at that λ, in
 * steps of O(n M). That takes a fraction of the sweeps' work. The likelihood is smooth, and no τ is
 * negative.
 */
public final class StoredRounds {
  /**
   * A probability moves by at most 0.12 for each unit of ln(λ + v), and later rounds add little.
   */
  private static final double SENSITIVITY = 0.2;

  /** The longest step of the mean, in posterior deviations. */
  private static final double LONGEST_STEP = 10;

  /** How far extrapolation may move ln(λ + v). */
  private static final double REACH = 1.5;

  private static final int STEPS_PER_ROUND = 30;

  /** Rounds that have not converged by now are not going to. */
  private static final int MOST_ROUNDS = 40;

  private static final int ROWS_PER_TASK = 2048;

  /**
   * What a field has come to.
   *
   * @param leftOut the whole field at each row, without its label
   */
  public record Solved(BasisWeights weights, Fields leftOut, double[] errors) {}

  /** The sites at one mean μ, which gives each row the field f·μ. */
  private record State(double[] mean, Sites sites) {
    /** E₀. */
    double energy() {
      return sites.logLikelihood() - Vectors.dot(mean, mean) / 2;
    }
  }

  private final Algebra algebra;
  private final StoredFeatures features;
  private final GaussianProcess process;
  private final List<Outcome> outcomes;
  private final int n;

  /** λ, of the part of the field that the features explain. */
  private final double[] cavity;

  private State state;

  /** The search starts from a guess at each row's field without its label. */
  public StoredRounds(
      GaussianProcess process, StoredFeatures features, List<Outcome> outcomes, Fields guess) {
    this.process = process;
    this.features = features;
    this.outcomes = outcomes;
    algebra = process.algebra();
    n = outcomes.size();
    double[] seen = Vectors.minus(guess.variances(), features.missed);
    cavity = Vectors.of(n, i -> Vectors.clamp(seen[i], 0, features.explained[i]));
    Sites sites = Sites.atCavities(this::term, new Fields(guess.means(), cavity));
    state = new State(new double[features.size()], sites);
  }

  /** Empty if rounding or an oscillation keeps the rounds from the tolerance. */
  public Optional<Solved> solve(SolverLimits limits, DoubleConsumer onError) {
    Anderson anderson = new Anderson(REACH);
    DoubleStream.Builder errors = DoubleStream.builder();
    for (int round = 0; round <= Math.min(MOST_ROUNDS, limits.maxIterations()); round++) {
      double[] precisions = state.sites.precisions;
      try (Matrix inverseRoot = features.inverseRoot(precisions).orElse(null)) {
        if (inverseRoot == null) {
          break;
        }
        if (round == 0) {
          begin(inverseRoot);
          continue;
        }
        double change = renew(features.variances(inverseRoot), anderson);
        double accuracy = Math.max(limits.tolerance(), 0.03 * Math.min(1, change));
        double left = climb(inverseRoot, accuracy);
        // The factor is for the τ before that climb, so what the climb did to τ is an error too.
        double error = Math.max(SENSITIVITY * Math.max(change, drift(precisions)), 0.1 * left);

        errors.add(error);
        onError.accept(error);
        if (error <= limits.tolerance()) {
          return Optional.of(solved(inverseRoot, precisions, errors.build().toArray()));
        }
      }
    }
    return Optional.empty();
  }

  /** Moves to the mean that the guessed sites give, and on from there. */
  private void begin(Matrix inverseRoot) {
    double[] whitened = algebra.triangularTimes(inverseRoot, features.sum(state.sites.shifts()));
    double[] mean = algebra.triangularTimes(inverseRoot.transpose(), whitened);
    state = at(mean, features.fields(mean));
    climb(inverseRoot, 1);
  }

  /** Moves towards 1/λ = 1/σ² − τ, and gives the largest gap in ln(λ + v). */
  private double renew(double[] variances, Anderson anderson) {
    double[] position = Vectors.of(n, i -> Math.log(cavity[i] + noise(i)));
    double[] residual = new double[n];
    for (int i = 0; i < n; i++) {
      double rest = Math.max(1 - state.sites.precisions[i] * variances[i], Double.MIN_NORMAL);
      residual[i] =
          Math.log(Math.min(variances[i] / rest, features.explained[i]) + noise(i)) - position[i];
    }
    double[] next = anderson.next(position, residual);
    Arrays.setAll(cavity, i -> Math.max(0, Math.exp(next[i]) - noise(i)));
    return Vectors.maxAbs(residual);
  }

  /** The most that τ has moved from these values, as a share of a row's posterior precision. */
  private double drift(double[] before) {
    double[] moves = Vectors.minus(state.sites.precisions, before);
    return Vectors.maxAbs(Vectors.of(n, i -> moves[i] * cavity[i] / (1 + before[i] * cavity[i])));
  }

  private double noise(int row) {
    return term(row).noise();
  }

  /**
   * Solves for μ at the present λ, in coordinates that the factor has whitened.
   *
   * @return the length of the step that is left, in posterior deviations
   */
  private double climb(Matrix inverseRoot, double accuracy) {
    State start = at(state.mean, state.sites.means);
    Lbfgs.Objective cost =
        x -> {
          double[] step = algebra.triangularTimes(inverseRoot.transpose(), x);
          double[] fields = Vectors.plus(start.sites.means, 1, features.fields(step));
          State here = at(Vectors.plus(start.mean, 1, step), fields);
          return Optional.of(new Lbfgs.Point(x, -here.energy(), () -> accept(here, inverseRoot)));
        };
    int size = features.size();
    Lbfgs search = Lbfgs.unbounded(size, LONGEST_STEP, 10 * accuracy * accuracy, STEPS_PER_ROUND);
    Lbfgs.Point origin =
        new Lbfgs.Point(new double[size], -start.energy(), () -> accept(start, inverseRoot));
    double[] left = search.minimise(cost, origin).gradient();
    return Math.sqrt(Vectors.dot(left, left));
  }

  /** Moves there, and gives the gradient of −E₀. */
  private double[] accept(State next, Matrix inverseRoot) {
    state = next;
    return algebra.triangularTimes(
        inverseRoot, Vectors.minus(next.mean, features.sum(next.sites.forces)));
  }

  private State at(double[] mean, double[] fields) {
    double[] forces = state.sites.forces;
    IntToDoubleFunction guess = i -> fields[i] - cavity[i] * forces[i];
    return new State(
        mean, Sites.withMeans(process, this::term, fields, cavity, guess, ROWS_PER_TASK));
  }

  private RowTerm term(int row) {
    return process.likelihood().of(outcomes.get(row)).blurred(features.missed[row]);
  }

  private Solved solved(Matrix inverseRoot, double[] precisions, double[] errors) {
    double reaction =
        Vectors.sum(n, i -> Math.log1p(cavity[i] * precisions[i])) / 2
            + Vectors.sum(features.size(), j -> Math.log(inverseRoot.get(j, j)));
    double[] means = Vectors.of(n, i -> state.sites.means[i] - cavity[i] * state.sites.forces[i]);
    return new Solved(
        BasisWeights.of(algebra, state.mean, Triangles.of(inverseRoot), state.energy() + reaction),
        new Fields(means, Vectors.plus(cavity, 1, features.missed)),
        errors);
  }
}
