package io.cavity.theory.replica;

import io.cavity.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Solves {@link Equations} by damped iteration from several starts, and keeps the solution of the
 * lowest free energy. Immutable.
 *
 * @param tolerance how far an order parameter may be from the fixed point, relatively if above 1
 * @param maxIterations for each start at each α
 */
public record SaddleSolver(double tolerance, int maxIterations) {
  /** Free energies that agree to this share are a tie, which the earlier start wins. */
  private static final double TIE = 1e-7;

  public SaddleSolver {
    Require.that(tolerance > 0 && tolerance < 1, "{tolerance}", "between 0 and 1", tolerance);
    Require.atLeast("{max-iterations}", 1, maxIterations);
  }

  /** A tolerance of 1e-8, within 10,000 iterations. */
  public static SaddleSolver defaults() {
    return new SaddleSolver(1e-8, 10_000);
  }

  public SaddlePoint solve(Equations equations, double alpha) {
    return solve(equations, new double[] {alpha}).get(0);
  }

  /**
   * One result for each α, in the order given. They are solved from the smallest up, each also from
   * the solution before it. With several starts a second sweep goes down again, since a branch that
   * appears late may be the better one further back.
   */
  public List<SaddlePoint> solve(Equations equations, double[] alphas) {
    Arrays.stream(alphas).forEach(alpha -> Require.positive("{alpha}", alpha));
    double[] rising = Arrays.stream(alphas).sorted().distinct().toArray();
    List<SaddlePoint> found = new ArrayList<>();
    for (int i = 0; i < rising.length; i++) {
      Optional<SaddlePoint> before = i > 0 ? Optional.of(found.get(i - 1)) : Optional.empty();
      found.add(best(equations, rising[i], before.filter(SaddlePoint::converged)));
    }
    for (int i = rising.length - 2; i >= 0; i--) {
      if (found.get(i + 1).converged()
          && (!found.get(i).converged() || equations.starts(rising[i]).size() > 1)) {
        found.set(i, better(found.get(i), from(equations, rising[i], found.get(i + 1).values())));
      }
    }
    return Arrays.stream(alphas).mapToObj(a -> found.get(Arrays.binarySearch(rising, a))).toList();
  }

  /** A lone start promises one solution, so it is needed only if the one before leads nowhere. */
  private SaddlePoint best(Equations equations, double alpha, Optional<SaddlePoint> before) {
    List<double[]> starts = equations.starts(alpha);
    if (starts.isEmpty()) {
      throw new IllegalArgumentException("The equations give no start at alpha " + alpha);
    }
    Optional<SaddlePoint> continued = before.map(point -> from(equations, alpha, point.values()));
    if (starts.size() == 1 && continued.isPresent() && continued.get().converged()) {
      return continued.get();
    }
    return Stream.concat(
            starts.stream().map(start -> from(equations, alpha, start)), continued.stream())
        .reduce(SaddleSolver::better)
        .orElseThrow();
  }

  private SaddlePoint from(Equations equations, double alpha, double[] start) {
    return new Relaxation(tolerance, maxIterations, equations, alpha).run(start);
  }

  private static SaddlePoint better(SaddlePoint first, SaddlePoint second) {
    if (first.converged() != second.converged()) {
      return first.converged() ? first : second;
    }
    double toBeat = first.freeEnergy() - TIE * Math.abs(first.freeEnergy());
    boolean wins =
        first.converged() ? second.freeEnergy() < toBeat : second.residual() < first.residual();
    return wins ? second : first;
  }
}
