package io.cavity.theory.replica;

import static org.apache.commons.math3.linear.MatrixUtils.createRealIdentityMatrix;
import static org.apache.commons.math3.linear.MatrixUtils.createRealMatrix;

import io.cavity.numerics.Vectors;
import io.cavity.theory.replica.TwoLayerEquations.Sides;
import io.cavity.theory.setting.Scenario;
import io.cavity.theory.setting.TwoLayerNetwork;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * The replica-symmetric theory of a narrow two-layer network on spiked data. All starts are
 * followed on a coarse quadrature. The best is then checked on finer ones, and solved again while
 * that moves it and the cost allows.
 *
 * @param seed draws the random starts
 */
public record TwoLayerTheory(Scenario scenario, SaddleSolver solver, long seed) {
  private static final double FINER = 4;
  private static final int MOST_NODES = 20_000;

  /** A share of examples near a jump that is too small to matter. */
  private static final double NEGLIGIBLE = 1e-5;

  public static TwoLayerTheory of(Scenario scenario) {
    return new TwoLayerTheory(scenario, SaddleSolver.defaults(), 0);
  }

  /** One point for each α, in the order given. */
  public List<TwoLayerPoint> at(double... alphas) {
    TwoLayerNetwork network = scenario.network();
    boolean searches = network.hasCorners() && !network.isConvex();
    return solver.solve(TwoLayerEquations.of(scenario, 1, searches, starts()), alphas).stream()
        .map(point -> new TwoLayerPoint(point.alpha(), point.iterations(), refined(point)))
        .toList();
  }

  /** The points by rising α. One convex, smooth unit is cheap enough for more of them. */
  public List<TwoLayerPoint> filledIn(List<TwoLayerPoint> points, int steps) {
    List<TwoLayerPoint> sorted =
        points.stream().sorted(Comparator.comparingDouble(TwoLayerPoint::alpha)).toList();
    double low = sorted.get(0).alpha();
    double ratio = sorted.get(sorted.size() - 1).alpha() / low;
    TwoLayerNetwork network = scenario.network();
    boolean cheap = network.units() == 1 && network.isConvex() && !network.hasCorners();
    return cheap && ratio > 1 && sorted.size() < steps / 2
        ? at(Vectors.of(steps + 1, i -> low * Math.pow(ratio, (double) i / steps)))
        : sorted;
  }

  private List<double[]> starts() {
    TwoLayerNetwork network = scenario.network();
    List<double[][]> overlaps = new ArrayList<>(scenario.starts());
    SplittableRandom random = new SplittableRandom(seed);
    IntFunction<double[]> row =
        j -> Vectors.of(scenario.data().spikes(), s -> 0.6 * random.nextGaussian());
    for (int i = 0; i < scenario.randomStarts(); i++) {
      overlaps.add(Vectors.rows(network.units(), row));
    }
    RealMatrix inverse = MatrixUtils.inverse(createRealMatrix(scenario.data().overlaps()));
    RealMatrix small = createRealIdentityMatrix(network.units()).scalarMultiply(0.1);
    List<double[]> starts = new ArrayList<>();
    for (double[][] given : overlaps) {
      RealMatrix m = createRealMatrix(given);
      RealMatrix q = m.multiply(inverse).multiply(m.transpose()).add(small);
      starts.add(new TwoLayerState(m, q, small, network.a(), network.b()).flat(network));
    }
    return starts;
  }

  private Optional<TwoLayerPoint.Solution> refined(SaddlePoint coarse) {
    double alpha = coarse.alpha();
    if (!coarse.converged()) {
      return Optional.empty();
    }
    boolean mayJump = !scenario.network().isConvex();
    SaddlePoint point = coarse;
    for (double fineness = FINER; ; fineness *= FINER) {
      TwoLayerEquations fine =
          TwoLayerEquations.of(scenario, fineness, mayJump, List.of(point.values()));
      Optional<Sides> sides = fine.sides(alpha, point.values());
      if (sides.isEmpty()) {
        return Optional.empty();
      }
      boolean affordable =
          fine.examples().weights().length * scenario.data().clusters().size() <= MOST_NODES;
      if (affordable && moveOf(fine, point, sides.get()) > 100 * solver.tolerance()) {
        boolean searches =
            sides.get().loss().contested > NEGLIGIBLE
                || (mayJump && scenario.network().hasCorners());
        SaddlePoint again =
            solver.solve(TwoLayerEquations.of(scenario, fineness, searches, fine.from()), alpha);
        if (again.converged()) {
          point = again;
          continue;
        }
      }
      return solution(fine, point, sides.get());
    }
  }

  private static double moveOf(TwoLayerEquations equations, SaddlePoint point, Sides sides) {
    double[] next = equations.next(point.alpha(), sides);
    double[] x = point.values();
    return Vectors.maxAbs(
        Vectors.of(x.length, i -> (next[i] - x[i]) / Math.max(1, Math.abs(x[i]))));
  }

  private Optional<TwoLayerPoint.Solution> solution(
      TwoLayerEquations equations, SaddlePoint point, Sides sides) {
    TwoLayerState state = sides.state();
    TwoLayerErrors errors = new TwoLayerErrors(scenario, state);
    double freeEnergy = equations.freeEnergy(point.alpha(), sides);
    double replicon = equations.replicon(point.alpha(), sides);
    if (!Double.isFinite(freeEnergy + replicon)) {
      return Optional.empty();
    }
    return Optional.of(
        new TwoLayerPoint.Solution(
            state.m().getData(),
            state.q().getData(),
            state.chi().getData(),
            sides.loss().mHat.getData(),
            sides.loss().qHat.getData(),
            sides.loss().chiHat.getData(),
            state.a(),
            state.b(),
            errors.errorRate(),
            errors.testLoss(),
            sides.loss().trainLoss,
            freeEnergy,
            replicon,
            sides.loss().contested > NEGLIGIBLE,
            moveOf(equations, point, sides)));
  }
}
