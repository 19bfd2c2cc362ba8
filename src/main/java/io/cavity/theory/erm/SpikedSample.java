package io.cavity.theory.erm;

import static org.apache.commons.math3.linear.MatrixUtils.createRealMatrix;

import io.cavity.numerics.Vectors;
import io.cavity.theory.setting.Cluster;
import io.cavity.theory.setting.SpikedData;
import java.util.SplittableRandom;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * Training examples, with the spikes that made them.
 *
 * @param spikes W*ᵀ, a row for each spike
 * @param inputs x/√d, a row for each example
 */
record SpikedSample(RealMatrix spikes, double[][] inputs, double[] labels) {
  static SpikedSample draw(SpikedData data, int size, int examples, SplittableRandom random) {
    double[][] white =
        Vectors.rows(data.spikes(), s -> Vectors.of(size, i -> random.nextGaussian()));
    RealMatrix root = new CholeskyDecomposition(createRealMatrix(data.overlaps())).getL();
    RealMatrix spikes = root.multiply(createRealMatrix(white));
    double noise = Math.sqrt(data.eta() / size);
    double[][] inputs = new double[examples][];
    double[] labels = new double[examples];
    for (int n = 0; n < examples; n++) {
      Cluster cluster = example(data, random);
      double[] centre = spikes.preMultiply(data.signal(cluster));
      inputs[n] = Vectors.of(size, i -> centre[i] / size + noise * random.nextGaussian());
      labels[n] = cluster.label();
    }
    return new SpikedSample(spikes, inputs, labels);
  }

  private static Cluster example(SpikedData data, SplittableRandom random) {
    if (data.gaussian().isPresent()) {
      return data.gaussian().get().draw(random);
    }
    double left = random.nextDouble();
    for (Cluster cluster : data.clusters()) {
      left -= cluster.probability();
      if (left < 0) {
        return cluster;
      }
    }
    return data.clusters().get(0);
  }

  int size() {
    return spikes.getColumnDimension();
  }
}
