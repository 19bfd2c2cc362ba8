package io.cavity.theory.replica;

import static org.apache.commons.math3.linear.MatrixUtils.createRealIdentityMatrix;
import static org.apache.commons.math3.linear.MatrixUtils.createRealMatrix;

import io.cavity.numerics.Vectors;
import io.cavity.theory.setting.Cluster;
import io.cavity.theory.setting.Scenario;
import io.cavity.theory.setting.TwoLayerNetwork;
import java.util.List;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * Averages over one example, whose fields are ω = m c̃ + b + C z with C Cᵀ = η q, and whose force
 * is f = (η χ)⁻¹(p − ω). E ∂f/∂ω comes from E f zᵀ by Stein's lemma, which holds through corners
 * and jumps.
 */
final class TwoLayerLossSide {
  private static final double[] WIDTHS = {0.03, 0.001};

  /** Hears of each minimiser with its weight. */
  private interface Visitor {
    void visit(Cluster cluster, double[] z, Proximal problem, Proximal.Point point, double weight);
  }

  private final Scenario scenario;
  private final TwoLayerState state;
  private final SpikedGrid grid;
  private final boolean searches;
  private final List<TwoLayerNetwork> stages;
  private final TwoLayerNetwork network;
  private final RealMatrix spread;
  private final RealMatrix root;
  private final RealMatrix inverseRoot;

  /** E f and E ∂f/∂ω. */
  final double[] force;

  final RealMatrix response;

  /** m̂ = α E f c̃ᵀ, q̂ = −α η E ∂f/∂ω and χ̂ = α η E f fᵀ. */
  final RealMatrix mHat;

  final RealMatrix qHat;
  final RealMatrix chiHat;

  /** E ℓ′σ, and a positive stand-in for its derivative in a. */
  final double[] secondSlope;

  final double[][] secondCurvature;
  double trainLoss;

  /** The share of examples that lie near a jump from one minimiser to another. */
  double contested;

  /** If it {@code searches}, it looks for rival minimisers; otherwise it takes the nearest. */
  TwoLayerLossSide(
      Scenario scenario, double alpha, TwoLayerState state, SpikedGrid grid, boolean searches) {
    this.scenario = scenario;
    this.state = state;
    this.grid = grid;
    this.searches = searches;
    TwoLayerNetwork exact = scenario.network();
    stages =
        exact.hasCorners()
            ? List.of(exact.rounded(WIDTHS[0]), exact.rounded(WIDTHS[1]))
            : List.of(exact);
    network = stages.get(stages.size() - 1);
    double eta = scenario.data().eta();
    spread = Symmetric.root(state.q().scalarMultiply(eta));
    root = Symmetric.root(state.chi().scalarMultiply(eta));
    inverseRoot = Symmetric.inverseOfRoot(root);

    int k = network.units();
    double[] mean = new double[k];
    double[][] bySignal = new double[k][scenario.data().spikes()];
    double[][] squared = new double[k][k];
    double[][] byNoise = new double[k][k];
    secondSlope = new double[k];
    secondCurvature = new double[k][k];
    forEachExample(
        (cluster, z, problem, point, weight) -> {
          Vectors.add(mean, weight, point.u(), 0, k);
          Symmetric.addOuter(bySignal, weight, point.u(), scenario.data().signal(cluster));
          Symmetric.addOuter(squared, weight, point.u(), point.u());
          Symmetric.addOuter(byNoise, weight, point.u(), z);
          trainLoss += weight * (point.value() - Vectors.dot(point.u(), point.u()) / 2);
          if (network.trainsA()) {
            addSecondLayer(cluster.label(), point, weight);
          }
        });
    RealMatrix toForce = inverseRoot.transpose(); // f = R⁻ᵀu
    force = toForce.operate(mean);
    mHat = toForce.multiply(createRealMatrix(bySignal)).scalarMultiply(alpha);
    RealMatrix forceSquared = toForce.multiply(createRealMatrix(squared)).multiply(inverseRoot);
    chiHat = Symmetric.of(forceSquared).scalarMultiply(alpha * eta);
    RealMatrix forceByNoise = toForce.multiply(createRealMatrix(byNoise));
    response = Symmetric.of(forceByNoise.multiply(Symmetric.inverseOfRoot(spread)));
    qHat = response.scalarMultiply(-alpha * eta);
  }

  private void addSecondLayer(double label, Proximal.Point point, double weight) {
    double[] units =
        Vectors.of(secondSlope.length, j -> network.activation().value(point.fields()[j]));
    double curvature = Vectors.clamp(network.loss().curvature(label, point.output()), 0.1, 1);
    Vectors.add(
        secondSlope, weight * network.loss().slope(label, point.output()), units, 0, units.length);
    Symmetric.addOuter(secondCurvature, weight * curvature, units, units);
  }

  private void forEachExample(Visitor visitor) {
    contested = 0;
    for (Cluster cluster : scenario.data().clusters()) {
      Proximal problem = new Proximal(stages, state.a(), root.getData(), cluster.label());
      double[] centre = state.centre(scenario.data().signal(cluster));
      for (int i = 0; i < grid.weights().length; i++) {
        double[] z = grid.nodes().get(i);
        double[] omega = Vectors.plus(centre, 1, spread.operate(z));
        double weight = cluster.probability() * grid.weights()[i];
        List<Proximal.Point> minima =
            searches ? problem.minima(omega) : List.of(problem.nearest(omega));
        double rival = minima.size() == 1 ? 0 : rivalShare(minima.get(0), minima.get(1));
        visitor.visit(cluster, z, problem, minima.get(0), weight * (1 - rival));
        if (rival > 0) {
          contested += weight;
          visitor.visit(cluster, z, problem, minima.get(1), weight * rival);
        }
      }
    }
  }

  /**
   * The part of a node's cell that lies beyond the jump. Without it the equations would jump too.
   */
  private double rivalShare(Proximal.Point best, Proximal.Point rival) {
    double[] slope =
        spread.preMultiply(inverseRoot.preMultiply(Vectors.minus(best.u(), rival.u())));
    double acrossCell = grid.spacing() * Math.sqrt(Vectors.dot(slope, slope));
    return Math.max(0, 0.5 - (rival.value() - best.value()) / acrossCell);
  }

  /** E J ⊗ J, where J = ∂f/∂ω = R⁻ᵀ[(I + RᵀH R)⁻¹ − I] R⁻¹. */
  RealMatrix responseSquared() {
    int k = network.units();
    double[][] sum = new double[k * k][k * k];
    forEachExample(
        (cluster, z, problem, point, weight) -> {
          RealMatrix hessian = createRealMatrix(problem.hessian(network, point, new double[k]));
          RealMatrix inner =
              Symmetric.map(hessian, h -> 1 / h).subtract(createRealIdentityMatrix(k));
          Symmetric.addKroneckerSquare(
              sum, weight, inverseRoot.transpose().multiply(inner).multiply(inverseRoot).getData());
        });
    return createRealMatrix(sum);
  }
}
