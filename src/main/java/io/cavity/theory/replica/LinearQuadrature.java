package io.cavity.theory.replica;

import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegrator;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;

/**
 * Gauss–Legendre panels for an average over a standard normal ξ. They follow three scales, which
 * may be far apart: that of ξ, that of the label's edge κξ, and that of the loss.
 */
final class LinearQuadrature {
  record Node(double xi, double weight, LinearMargin.Response response) {}

  private static final GaussIntegrator RULE = new GaussIntegratorFactory().legendre(12);
  private static final double[] EDGES = {-12, -9, -6.5, -4, -2, 0, 2, 4, 6.5, 9, 12};

  /** So far out, a kink's tiny mass can still be all the curvature that there is. */
  private static final double REACH = 30;

  private LinearQuadrature() {}

  /** For the field ω = spread · ξ. */
  static List<Node> nodes(LinearMargin piece, double spread, double kappa) {
    double[] edges = edges(piece, spread, kappa);
    List<Node> nodes = new ArrayList<>();
    for (int i = 1; i < edges.length; i++) {
      double half = (edges[i] - edges[i - 1]) / 2;
      for (int j = 0; half != 0 && j < RULE.getNumberOfPoints(); j++) {
        LinearMargin.Response at = piece.at().apply(edges[i - 1] + half * (1 + RULE.getPoint(j)));
        double xi = at.field() / spread;
        double width = half * RULE.getWeight(j) * at.stretch() / spread;
        nodes.add(new Node(xi, width * Normal.density(xi), at));
      }
    }
    return nodes;
  }

  private static double[] edges(LinearMargin piece, double spread, double kappa) {
    double sharp = Math.max(1, kappa);
    double lowest = piece.parameter().applyAsDouble(-12 * spread / sharp);
    double highest = piece.parameter().applyAsDouble(REACH * spread);
    double[] knots = piece.knots();
    double from = Math.max(knots[0], Math.min(lowest, highest));
    double to = Math.min(knots[knots.length - 1], Math.max(lowest, highest));
    if (from >= to) {
      return new double[0];
    }
    double[] edges = Arrays.copyOf(knots, knots.length + 2 * EDGES.length);
    int count = knots.length;
    for (double edge : EDGES) {
      edges[count++] = piece.parameter().applyAsDouble(spread * edge / sharp);
      if (edge > 0 && sharp > 1) {
        edges[count++] = piece.parameter().applyAsDouble(spread * edge);
      }
    }
    double[] inside = Vectors.of(count, i -> Vectors.clamp(edges[i], from, to));
    Arrays.sort(inside);
    return inside;
  }
}
