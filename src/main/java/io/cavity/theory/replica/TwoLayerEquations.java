package io.cavity.theory.replica;

import static org.apache.commons.math3.linear.MatrixUtils.createRealMatrix;

import io.cavity.numerics.Vectors;
import io.cavity.theory.setting.Scenario;
import io.cavity.theory.setting.TwoLayerNetwork;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * The saddle-point equations of the two-layer network, on one quadrature.
 *
 * @param searches whether each example's minimiser is sought from several starts
 */
record TwoLayerEquations(
    Scenario scenario,
    SpikedGrid examples,
    SpikedGrid weights,
    boolean searches,
    List<double[]> from)
    implements Equations {
  /** Both sides at one state. */
  record Sides(TwoLayerState state, TwoLayerLossSide loss, TwoLayerPenaltySide penalty) {}

  /** A penalty has corners, but its nodes are cheap, so it gets more of them. */
  static TwoLayerEquations of(
      Scenario scenario, double fineness, boolean searches, List<double[]> from) {
    int k = scenario.network().units();
    SpikedGrid weights = SpikedGrid.of(k, (k == 1 ? 20 : 3) * fineness);
    return new TwoLayerEquations(scenario, SpikedGrid.of(k, fineness), weights, searches, from);
  }

  /** {@link TwoLayerState} knows which is which. */
  @Override
  public List<String> names() {
    return Collections.nCopies(from.get(0).length, "x");
  }

  @Override
  public List<double[]> starts(double alpha) {
    return from;
  }

  /** Empty outside the domain. */
  Optional<Sides> sides(double alpha, double[] x) {
    TwoLayerState state = TwoLayerState.of(scenario, x);
    if (!(Vectors.maxAbs(x) < 1e12)
        || Double.isNaN(
            Symmetric.root(state.q()).getTrace() + Symmetric.root(state.chi()).getTrace())) {
      return Optional.empty();
    }
    TwoLayerLossSide loss = new TwoLayerLossSide(scenario, alpha, state, examples, searches);
    RealMatrix field =
        loss.chiHat.add(loss.mHat.multiply(overlaps()).multiply(loss.mHat.transpose()));
    if (!Double.isFinite(field.getFrobeniusNorm() + loss.qHat.getFrobeniusNorm())) {
      return Optional.empty();
    }
    var penalty = new TwoLayerPenaltySide(scenario.network(), loss.qHat, field, weights);
    return Optional.of(new Sides(state, loss, penalty));
  }

  private RealMatrix overlaps() {
    return createRealMatrix(scenario.data().overlaps());
  }

  @Override
  public double[] step(double alpha, double[] x) {
    return sides(alpha, x)
        .map(sides -> next(alpha, sides))
        .orElseGet(() -> Vectors.times(Double.NaN, x));
  }

  /** m = χ m̂ T holds for any penalty, by Stein's lemma. */
  double[] next(double alpha, Sides sides) {
    TwoLayerNetwork network = scenario.network();
    TwoLayerLossSide loss = sides.loss;
    double[] a = sides.state.a();
    double[] pull = Vectors.plus(Vectors.times(-alpha, loss.secondSlope), -network.lambdaA(), a);
    RealMatrix stiffness = createRealMatrix(loss.secondCurvature).scalarMultiply(alpha);
    return new TwoLayerState(
            sides.penalty.chi.multiply(loss.mHat).multiply(overlaps()),
            sides.penalty.q,
            sides.penalty.chi,
            moved(a, pull, stiffness, network.lambdaA()),
            moved(sides.state.b(), loss.force, loss.response, 0))
        .flat(network);
  }

  /** A Newton step towards zero force, kept short and downhill. */
  private static double[] moved(double[] from, double[] force, RealMatrix stiffness, double more) {
    double guard = more + (from.length == 1 ? 0 : 0.3 * stiffness.getFrobeniusNorm()) + 1e-9;
    double[] step = Symmetric.map(stiffness, value -> 1 / (Math.abs(value) + guard)).operate(force);
    double limit = 1 + Vectors.maxAbs(from);
    return Vectors.plus(from, 1 / Math.max(1, Vectors.maxAbs(step) / limit), step);
  }

  @Override
  public double freeEnergy(double alpha, double[] x) {
    return sides(alpha, x).map(sides -> freeEnergy(alpha, sides)).orElse(Double.NaN);
  }

  double freeEnergy(double alpha, Sides sides) {
    TwoLayerNetwork network = scenario.network();
    double[] a = sides.state.a();
    return sides.penalty.isBounded
        ? alpha * sides.loss.trainLoss
            + network.lambda() * sides.penalty.penalty
            + network.lambdaA() * Vectors.dot(a, a) / 2
        : Double.NaN;
  }

  /** Λ, the spectral radius of α η² E[K ⊗ K] E[J ⊗ J]. */
  double replicon(double alpha, Sides sides) {
    RealMatrix half =
        Symmetric.map(sides.penalty.responseSquared(), value -> Math.sqrt(Math.max(0, value)));
    RealMatrix product = half.multiply(sides.loss.responseSquared()).multiply(half);
    double scale = alpha * Math.pow(scenario.data().eta(), 2);
    return Double.isFinite(product.getNorm())
        ? scale * Vectors.maxAbs(Symmetric.eigenvalues(product))
        : Double.NaN;
  }
}
