package io.cavity.theory.replica;

import static org.apache.commons.math3.linear.MatrixUtils.createRealMatrix;

import io.cavity.numerics.Vectors;
import io.cavity.theory.setting.Scenario;
import io.cavity.theory.setting.TwoLayerNetwork;
import java.util.Arrays;
import java.util.PrimitiveIterator;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.linear.RealMatrix;

/** The unknowns m, q, χ, a and b, and their order in a flat array. A fixed a or b is not in it. */
record TwoLayerState(RealMatrix m, RealMatrix q, RealMatrix chi, double[] a, double[] b) {

  static TwoLayerState of(Scenario scenario, double[] x) {
    TwoLayerNetwork network = scenario.network();
    int k = network.units();
    PrimitiveIterator.OfDouble next = Arrays.stream(x).iterator();
    double[][] m = new double[k][];
    double[][] q = new double[k][k];
    double[][] chi = new double[k][k];
    double[] a = network.a().clone();
    double[] b = network.b().clone();
    for (int i = 0; i < k; i++) {
      m[i] = Vectors.of(scenario.data().spikes(), s -> next.nextDouble());
      for (int j = i; j < k; j++) {
        q[i][j] = q[j][i] = next.nextDouble();
        chi[i][j] = chi[j][i] = next.nextDouble();
      }
      a[i] = network.trainsA() ? next.nextDouble() : a[i];
      b[i] = network.trainsB() ? next.nextDouble() : b[i];
    }
    RealMatrix widths = withoutNegativeWidths(createRealMatrix(q));
    return new TwoLayerState(createRealMatrix(m), widths, createRealMatrix(chi), a, b);
  }

  /** Where units coincide q is singular, and a solver's probes would step out of the domain. */
  private static RealMatrix withoutNegativeWidths(RealMatrix q) {
    return Double.isFinite(q.getNorm()) ? Symmetric.map(q, Math::abs) : q;
  }

  /** The mean fields m c̃ + b of a cluster. */
  double[] centre(double[] signal) {
    return Vectors.plus(b, 1, m.operate(signal));
  }

  double[] flat(TwoLayerNetwork network) {
    DoubleStream.Builder x = DoubleStream.builder();
    for (int i = 0; i < a.length; i++) {
      Arrays.stream(m.getRow(i)).forEach(x);
      for (int j = i; j < a.length; j++) {
        x.add(q.getEntry(i, j)).add(chi.getEntry(i, j));
      }
      DoubleStream.of(a[i]).limit(network.trainsA() ? 1 : 0).forEach(x);
      DoubleStream.of(b[i]).limit(network.trainsB() ? 1 : 0).forEach(x);
    }
    return x.build().toArray();
  }
}
