package io.cavity.theory;

import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegrator;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;

/** A Gauss–Legendre rule that can be laid over any interval. */
public final class Quadrature {
  public record Node(double at, double weight) {}

  private final GaussIntegrator rule;

  public Quadrature(int order) {
    rule = new GaussIntegratorFactory().legendre(order);
  }

  /** No nodes if the interval is empty. */
  public List<Node> over(double from, double to, int panels) {
    List<Node> nodes = new ArrayList<>();
    double half = (to - from) / panels / 2;
    for (int panel = 0; panel < panels && half > 0; panel++) {
      for (int i = 0; i < rule.getNumberOfPoints(); i++) {
        double at = from + half * (2 * panel + 1 + rule.getPoint(i));
        nodes.add(new Node(at, half * rule.getWeight(i)));
      }
    }
    return nodes;
  }

  /** The same on each side of a point where the integrand has a kink or changes its scale. */
  public List<Node> split(double from, double at, double to, int panels) {
    double cut = Math.min(Math.max(at, from), to);
    List<Node> nodes = over(from, cut, panels);
    nodes.addAll(over(cut, to, panels));
    return nodes;
  }

  /**
   * Ascending points, with both ends, at which a polynomial interpolates a smooth function well.
   */
  public static double[] chebyshevPoints(double from, double to, int count) {
    return Vectors.of(
        count, i -> from + (to - from) * (1 - Math.cos(Math.PI * i / (count - 1))) / 2);
  }
}
