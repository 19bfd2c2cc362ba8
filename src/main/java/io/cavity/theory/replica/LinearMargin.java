package io.cavity.theory.replica;

import io.cavity.numerics.Vectors;
import io.cavity.theory.Quadrature;
import io.cavity.theory.setting.LinearModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * A smooth piece of the proximal map of a classification loss, traced by a parameter t in which it
 * is explicit, so that no equation is solved at a node of the quadrature.
 *
 * @param knots rising values of t: the two ends, and between them where the response bends
 * @param parameter t as a function of ω
 */
record LinearMargin(double[] knots, DoubleUnaryOperator parameter, DoubleFunction<Response> at) {
  /** The field ω, the stretch |dω/dt|, the force f, its slope f′ = ∂f/∂ω, and the loss. */
  record Response(double field, double stretch, double force, double slope, double loss) {}

  private static final Quadrature RULE = new Quadrature(12);
  private static final double[] EDGES = {-12, -9, -6.5, -4, -2, 0, 2, 4, 6.5, 9, 12};

  /** So far out, a kink's tiny mass can still be all the curvature that there is. */
  private static final double REACH = 30;

  private static final double END = Double.POSITIVE_INFINITY;

  static List<LinearMargin> pieces(LinearModel.Loss loss, double chi) {
    return loss == LinearModel.Loss.HINGE ? hinge(chi) : List.of(logistic(chi));
  }

  /** Inside the margin, on it (where t = f), and beyond it nothing. */
  private static List<LinearMargin> hinge(double chi) {
    var inside =
        new LinearMargin(
            new double[] {-END, 1 - chi}, t -> t, t -> new Response(t, 1, 1, 0, 1 - chi - t));
    var held =
        new LinearMargin(
            new double[] {0, 1},
            field -> (1 - field) / chi,
            t -> new Response(1 - chi * t, chi, t, -1 / chi, 0));
    return chi > 0 ? List.of(inside, held) : List.of(inside);
  }

  /** Here t is the proximal point p itself, and ω = p − χ f. */
  private static LinearMargin logistic(double chi) {
    int last = 13 + (int) Math.min(300, Math.log1p(chi) / 2);
    double[] knots = IntStream.rangeClosed(-13, last).mapToDouble(i -> 2.0 * i).toArray();
    knots[0] = -END;
    knots[knots.length - 1] = END;
    return new LinearMargin(knots, field -> proximal(field, chi), p -> logisticAt(p, chi));
  }

  private static Response logisticAt(double p, double chi) {
    double tail = Math.exp(-Math.abs(p));
    double force = (p > 0 ? tail : 1) / (1 + tail);
    double curvature = tail / ((1 + tail) * (1 + tail));
    double stretch = 1 + chi * curvature;
    return new Response(
        p - chi * force, stretch, force, -curvature / stretch, Math.max(0, -p) + Math.log1p(tail));
  }

  /** Newton's steps from 0, the only inflection of ω(p), never overshoot. */
  private static double proximal(double field, double chi) {
    double p = 0;
    for (int i = 0; i < 1000; i++) {
      Response at = logisticAt(p, chi);
      double step = (field - at.field) / at.stretch;
      p += step;
      if (!(Math.abs(step) > 1e-7 * Math.abs(p))) {
        break;
      }
    }
    return p;
  }

  /**
   * Nodes in t for an average over the field ω = spread · ξ, of a standard normal ξ. The panels
   * follow three scales, which may be far apart: that of ξ, that of the label's edge κξ, and that
   * of the loss.
   */
  List<Quadrature.Node> nodes(double spread, double kappa) {

    double sharp = Math.max(1, kappa);
    double lowest = parameter.applyAsDouble(-12 * spread / sharp);
    double highest = parameter.applyAsDouble(REACH * spread);
    double from = Math.max(knots[0], Math.min(lowest, highest));
    double to = Math.min(knots[knots.length - 1], Math.max(lowest, highest));
    if (from >= to) {
      return List.of();
    }
    double[] edges = Arrays.copyOf(knots, knots.length + 2 * EDGES.length);
    int count = knots.length;
    for (double edge : EDGES) {
      edges[count++] = parameter.applyAsDouble(spread * edge / sharp);
      if (edge > 0 && sharp > 1) {
        edges[count++] = parameter.applyAsDouble(spread * edge);
      }
    }
    double[] inside = Vectors.of(count, i -> Vectors.clamp(edges[i], from, to));
    Arrays.sort(inside);
    List<Quadrature.Node> nodes = new ArrayList<>();
    for (int i = 1; i < count; i++) {
      nodes.addAll(RULE.over(inside[i - 1], inside[i], 1));
    }
    return nodes;
  }
}
