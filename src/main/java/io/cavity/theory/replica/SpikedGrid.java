package io.cavity.theory.replica;

import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * The trapezoid rule for a unit Gaussian in a few dimensions, cut off at a sphere. On smooth
 * functions it converges as fast as Gauss–Hermite, and on corners and jumps it does better.
 */
record SpikedGrid(List<double[]> nodes, double[] weights, double spacing) {
  private static final double[] SPACINGS = {0, 0.1, 0.55, 0.85, 1.1, 1.3};
  private static final double[] RADII = {0, 7.5, 6.2, 5.7, 5.5, 5.4};

  /** The usual grid has the fineness 1, and another so many times its nodes. */
  static SpikedGrid of(int dimensions, double fineness) {
    if (dimensions == 0) {
      return new SpikedGrid(List.of(new double[0]), new double[] {1}, 1);
    }
    double spacing = SPACINGS[dimensions] / Math.pow(fineness, 1.0 / dimensions);
    List<double[]> nodes = new ArrayList<>();
    fill(new double[dimensions], 0, RADII[dimensions] * RADII[dimensions], spacing, nodes);
    double[] raw =
        Vectors.of(nodes.size(), i -> Math.exp(-Vectors.dot(nodes.get(i), nodes.get(i)) / 2));
    double[] weights = Vectors.times(1 / (raw.length * Vectors.mean(raw)), raw);
    double deviation =
        Math.sqrt(Vectors.sum(raw.length, i -> weights[i] * Math.pow(nodes.get(i)[0], 2)));
    nodes.replaceAll(node -> Vectors.times(1 / deviation, node));
    return new SpikedGrid(nodes, weights, spacing);
  }

  double mean(ToDoubleFunction<double[]> function) {
    return Vectors.sum(weights.length, i -> weights[i] * function.applyAsDouble(nodes.get(i)));
  }

  private static void fill(
      double[] node, int axis, double room, double spacing, List<double[]> nodes) {
    if (axis == node.length) {
      nodes.add(node.clone());
      return;
    }
    int reach = (int) (Math.sqrt(Math.max(0, room)) / spacing);
    for (int i = -reach; i <= reach; i++) {
      node[axis] = i * spacing;
      fill(node, axis + 1, room - node[axis] * node[axis], spacing, nodes);
    }
  }
}
