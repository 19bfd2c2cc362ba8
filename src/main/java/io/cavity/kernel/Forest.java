package io.cavity.kernel;

import io.cavity.io.Json;
import io.cavity.kernel.forest.Cuts;
import io.cavity.kernel.forest.ForestPanel;
import io.cavity.kernel.forest.Views;
import io.cavity.kernel.matrix.Panel;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * exp(−Σ|f − f′|): the chance that two rows share a leaf of a random tree, whose {@link Cuts} fall
 * independently along each column. It is to a forest what the committee kernel is to a network.
 */
record Forest(Views views, @Nullable Cuts atValues) implements ForestTerm {
  static final Forest BLANK = new Forest(Views.NONE, null);

  @Override
  public String name() {
    return "forest";
  }

  @Override
  public Kernel fittedTo(double[][] rows, Columns columns) {
    return new Forest(Views.of(rows, columns), null);
  }

  @Override
  public Json.Fields state() {
    return views.toJson();
  }

  @Override
  public Kernel restored(Json state) {
    return new Forest(Views.fromJson(state), null);
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    return Cuts.parameters(views, Parameter.LENGTH_SCALE, scales.columns());
  }

  @Override
  public Forest at(Values values) {
    return new Forest(views, new Cuts(views, values, values.get(Parameter.LENGTH_SCALE)));
  }

  @Override
  public int euclideanNumbers(int numbers) {
    return 0;
  }

  @Override
  public double[] transform(double[] row) {
    return transform(new double[][] {row})[0];
  }

  @Override
  public double[][] transform(double[][] rows) {
    double[][] points = new double[rows.length][cuts().numbers()];
    cuts().place(rows, points, 0);
    return points;
  }

  @Override
  public double value(double[] u, double[] v) {
    return shareOfLeaves(u, v, 0, atValues == null ? u.length : atValues.width());
  }

  static double shareOfLeaves(double[] u, double[] v, int from, int to) {
    double distance = 0;
    for (int k = from; k < to; k++) {
      distance += Math.abs(u[k] - v[k]);
    }
    return Math.exp(-distance);
  }

  @Override
  public Panel panel(Panel.Span span) {
    return new ForestPanel(cuts(), span, 0);
  }

  @Override
  public Anatomy anatomy(double[][] rows, List<double[]> weights) {
    return Anatomy.of(
        this, cuts(), List.of(new Anatomy.Term(0, cuts().owners(), false, 1)), rows, weights);
  }

  private Cuts cuts() {
    return Objects.requireNonNull(atValues, "the forest has no values yet");
  }
}
