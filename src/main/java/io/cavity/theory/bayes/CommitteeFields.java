package io.cavity.theory.bayes;

import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.theory.Quadrature;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjDoubleConsumer;

/**
 * A rule for averaging over the mean fields a of two or three units, in units of the posterior's
 * spread. It is for functions that vanish where the vote is certain, and do not change when units
 * swap or all signs turn. So it takes the fields in order, as the gaps between them and the pivot,
 * the field that decides the vote.
 *
 * @param contrastSpread the standard deviation of a along a direction whose components add to zero
 * @param meanSpread that of the mean of its components
 */
record CommitteeFields(int units, double contrastSpread, double meanSpread) {
  private static final Quadrature RULE = new Quadrature(14);
  private static final double REACH = 6.5;

  /** The fields less the pivot. Pivots below the lowest are mirror images of others. */
  private record Shape(double weight, double lowestPivot, double... offsets) {}

  /** Visits each node with its weight. More panels resolve a kink along the pivot. */
  void forEach(int panels, ObjDoubleConsumer<double[]> visitor) {
    double reach = (REACH + 2) * meanSpread;
    for (Shape shape : shapes()) {
      double centre = -Vectors.mean(shape.offsets());
      double from = Math.max(Math.max(shape.lowestPivot(), -REACH), centre - reach);
      double to = Math.min(REACH, centre + reach);
      for (Quadrature.Node pivot : RULE.split(from, 0, to, panels)) {
        double density = Normal.density((pivot.at() - centre) / meanSpread) / meanSpread;
        visitor.accept(
            Vectors.of(units, k -> pivot.at() + shape.offsets()[k]),
            2 * shape.weight() * pivot.weight() * density);
      }
    }
  }

  private List<Shape> shapes() {
    if (contrastSpread == 0) {
      return List.of(new Shape(1, 0, new double[units]));
    }
    double gapSpread = Math.sqrt(2) * contrastSpread;
    List<Quadrature.Node> gaps = RULE.split(0, 8, REACH * gapSpread, units == 2 ? 4 : 1);
    List<Shape> shapes = new ArrayList<>();
    for (Quadrature.Node above : gaps) {
      double x = above.at() / gapSpread;
      double weight = above.weight() * Normal.density(x) / gapSpread;
      if (units == 2) {
        shapes.add(new Shape(2 * weight, -above.at() / 2, 0, above.at()));
        continue;
      }
      // Neighbouring gaps have the correlation −1/2, and there are six orders.
      double spread = gapSpread * Math.sqrt(0.75);
      for (Quadrature.Node below : gaps) {
        double y = (below.at() + above.at() / 2) / spread;
        if (x * x + y * y < REACH * REACH) {
          double both = weight * below.weight() * Normal.density(y) / spread;
          shapes.add(new Shape(6 * both, 0, -below.at(), 0, above.at()));
        }
      }
    }
    return shapes;
  }
}
