package io.cavity.theory.replica;

import io.cavity.numerics.Vectors;
import io.cavity.theory.setting.Activation;
import io.cavity.theory.setting.TwoLayerNetwork;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Where training moves one example's fields ω: to the minimiser p of ‖u‖²/2 + ℓ(y, a·σ(p)), with p
 * = ω + R u and R Rᵀ = η χ.
 *
 * @param stages the network with its corners ever less rounded, or just itself
 * @param root R
 */
record Proximal(List<TwoLayerNetwork> stages, double[] a, double[][] root, double label) {
  private static final int MOST_STEPS = 100;

  /** A point, with the value M there. */
  record Point(double[] u, double[] fields, double output, double value) {}

  /** The local minimum that Newton's method reaches from ω. */
  Point nearest(double[] omega) {
    return descend(omega, new double[a.length]);
  }

  /** The lowest first, from starts on the surface of the ball that must hold the lowest. */
  List<Point> minima(double[] omega) {
    List<Point> found = new ArrayList<>(List.of(nearest(omega)));
    double radius = Math.sqrt(2 * found.get(0).value);
    for (int start = 0; start < 2 * a.length && radius > 1e-8; start++) {
      double[] along = root[start / 2];
      double scale = (start % 2 == 0 ? radius : -radius) / Math.sqrt(Vectors.dot(along, along));
      Point point = descend(omega, Vectors.times(scale, along));
      if (found.stream()
          .allMatch(other -> Vectors.maxAbs(Vectors.minus(other.u, point.u)) > 1e-4)) {
        found.add(point);
      }
    }
    found.sort(Comparator.comparingDouble(Point::value));
    return found;
  }

  private Point descend(double[] omega, double[] from) {
    Point point = at(stages.get(0), omega, from);
    for (int stage = 0; stage < stages.size(); stage++) {
      TwoLayerNetwork network = stages.get(stage);
      point = stage == 0 ? point : at(network, omega, point.u);
      double enough = stage == stages.size() - 1 ? 1e-16 : 1e-5;
      double decrement = Double.POSITIVE_INFINITY;
      for (int step = 0; step < MOST_STEPS && decrement > enough * (1 + point.value); step++) {
        double[] gradient = new double[a.length];
        double[] newton = newtonStep(hessian(network, point, gradient), gradient);
        decrement = Vectors.dot(gradient, newton);
        Point next = at(network, omega, Vectors.minus(point.u, newton));
        for (double t = 1;
            !(next.value <= point.value * (1 + 1e-13) - 0.1 * t * decrement) && t > 1e-9; ) {
          t /= 3;
          next = at(network, omega, Vectors.plus(point.u, -t, newton));
        }
        point = next;
      }
    }
    return point;
  }

  private Point at(TwoLayerNetwork network, double[] omega, double[] u) {
    double[] fields = omega.clone();
    for (int j = 0; j < fields.length; j++) {
      fields[j] += Vectors.dot(root[j], u);
    }
    double output = network.output(a, fields);
    return new Point(
        u, fields, output, Vectors.dot(u, u) / 2 + network.loss().value(label, output));
  }

  /** I + Rᵀ H R, where H is the loss's second derivative in p. It also writes the gradient in u. */
  double[][] hessian(TwoLayerNetwork network, Point point, double[] gradient) {
    int k = a.length;
    Activation activation = network.activation();
    double slope = network.loss().slope(label, point.output);
    double[] lever = new double[k];
    double[][] hessian = new double[k][k];
    for (int j = 0; j < k; j++) {
      Vectors.add(lever, a[j] * activation.slope(point.fields[j]), root[j], 0, k);
      Symmetric.addOuter(
          hessian, slope * a[j] * activation.curvature(point.fields[j]), root[j], root[j]);
      hessian[j][j] += 1;
    }
    Symmetric.addOuter(hessian, network.loss().curvature(label, point.output), lever, lever);
    System.arraycopy(Vectors.plus(point.u, slope, lever), 0, gradient, 0, k);
    return hessian;
  }

  /** Where the Hessian is not positive definite, its diagonal is raised until it is. */
  private static double[] newtonStep(double[][] hessian, double[] gradient) {
    for (double shift = 0; shift < 1e30; shift = 4 * shift + 0.5) {
      double[][] shifted = new double[hessian.length][];
      for (int j = 0; j < shifted.length; j++) {
        shifted[j] = hessian[j].clone();
        shifted[j][j] += shift;
      }
      if (Symmetric.factor(shifted)) {
        return Symmetric.solve(shifted, gradient);
      }
    }
    return Vectors.times(Double.NaN, gradient);
  }
}
