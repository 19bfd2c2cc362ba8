package io.cavity.theory.erm;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.linalg.Memory;
import io.cavity.numerics.Vectors;
import io.cavity.theory.Runs;
import io.cavity.theory.erm.TwoLayerTraining.Weights;
import io.cavity.theory.setting.Cluster;
import io.cavity.theory.setting.Scenario;
import io.cavity.theory.setting.TwoLayerNetwork;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;

/**
 * Trains finite two-layer networks on spiked data.
 *
 * @param size the input dimension d
 */
public record TwoLayerSimulation(Scenario scenario, int size, Runs runs, int maxSteps) {
  /** The limit on a run's gradient steps, unless another is given. */
  public static final int USUAL_STEPS = 20_000;

  /** Corners are rounded this much for training, which first-order steps need. Not for testing. */
  private static final double WIDTH = 0.01;

  private static final int TEST_EXAMPLES = 20_000;

  /**
   * One network that reached a minimum.
   *
   * @param errorRate of sign ŷ, which means something where the labels are ±1
   * @param freeEnergy the minimal risk over d
   */
  public record Run(double testLoss, double errorRate, double trainLoss, double freeEnergy) {}

  public TwoLayerSimulation {
    Require.atLeast("{max-steps}", 1, maxSteps);
    Require.atLeast("{size}", 2, size);
  }

  /** Refuses an α that gives no example, or more than there is room for. */
  public void require(double alpha) {
    Require.that(alpha * size >= 0.5, "{alpha} times {size}", "1 example or more", alpha * size);
    double bytes =
        alpha * size * (size + 4.0) * Double.BYTES * Math.min(runs.threads(), runs.count());
    if (bytes > 0.8 * Runtime.getRuntime().maxMemory()) {
      throw new InputException(
          Code.OUT_OF_MEMORY,
          "These simulations need %s of memory. Lower {size}, {alpha} or {threads}.",
          Memory.describe((long) bytes));
    }
  }

  /**
   * A risk that is not convex has many minima, so training starts from given overlaps m, second
   * layer and biases, to reach the branch that is in question. Runs that do not converge are left
   * out.
   */
  public List<Run> run(double alpha, double[][] m, double[] a, double[] b) {
    require(alpha);
    return runs.map(random -> once(alpha, m, a, b, Runs.forPoint(alpha, random))).stream()
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Run> once(
      double alpha, double[][] m, double[] a, double[] b, SplittableRandom random) {
    int examples = (int) Math.round(alpha * size);
    SpikedSample sample = SpikedSample.draw(scenario.data(), size, examples, random);
    RealMatrix inverse =
        MatrixUtils.inverse(MatrixUtils.createRealMatrix(scenario.data().overlaps()));
    double[][] first =
        MatrixUtils.createRealMatrix(m).multiply(inverse).multiply(sample.spikes()).getData();
    for (double[] unit : first) { // a little noise lets equal units part
      Vectors.add(unit, 0.05, Vectors.of(size, i -> random.nextGaussian()), 0, size);
    }
    return new TwoLayerTraining(scenario.network().rounded(WIDTH), sample)
        .from(new Weights(first, a, b), maxSteps)
        .map(weights -> tested(weights, sample, random));
  }

  /** Only the part of a fresh input's noise that the k units can see is drawn. */
  private Run tested(Weights weights, SpikedSample sample, SplittableRandom random) {
    TwoLayerNetwork network = scenario.network();
    RealMatrix first = MatrixUtils.createRealMatrix(weights.first());
    SingularValueDecomposition parts = new SingularValueDecomposition(first);
    RealMatrix seen =
        parts.getU().multiply(parts.getS()).scalarMultiply(Math.sqrt(scenario.data().eta() / size));
    double loss = 0;
    double errors = 0;
    // A Gaussian latent has many nodes.
    int each = TEST_EXAMPLES / (scenario.data().gaussian().isPresent() ? 10 : 1);
    for (Cluster cluster : scenario.data().clusters()) {
      double[] signal = sample.spikes().preMultiply(scenario.data().signal(cluster));
      double[] centre = Vectors.plus(weights.b(), 1.0 / size, first.operate(signal));
      for (int n = 0; n < each; n++) {
        double[] noise =
            seen.operate(Vectors.of(seen.getColumnDimension(), j -> random.nextGaussian()));
        double output = network.output(weights.a(), Vectors.plus(centre, 1, noise));
        loss += cluster.probability() * network.loss().value(cluster.label(), output);
        errors += (output > 0) == (cluster.label() > 0) ? 0 : cluster.probability();
      }
    }
    TwoLayerTraining exact = new TwoLayerTraining(network, sample);
    double trainLoss = exact.loss(weights) / sample.labels().length;
    return new Run(loss / each, errors / each, trainLoss, exact.risk(weights) / size);
  }
}
