package io.cavity.kernel;

import io.cavity.io.Json;
import io.cavity.kernel.forest.Cuts;
import io.cavity.kernel.forest.Distances;
import io.cavity.kernel.forest.ForestPanel;
import io.cavity.kernel.forest.Smooth;
import io.cavity.kernel.forest.Views;
import io.cavity.kernel.forest.Whitening;
import io.cavity.kernel.matrix.Decay;
import io.cavity.kernel.matrix.Panel;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Hyperprior;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The default model: a smooth term plus a {@link Forest}. The first learns trends and curved
 * boundaries from few rows, and the second thresholds. They share a weight for each column.
 */
public record SmoothAndForest(Views views, Whitening whitening, @Nullable Terms atValues)
    implements ForestTerm {
  static final SmoothAndForest BLANK = new SmoothAndForest(Views.NONE, Whitening.NONE, null);

  private static final String FOREST_VARIANCE = "forest_variance";

  /** Over the noise. The search starts lower, where its first steps are safe. */
  private static final double TYPICAL_VARIANCE = 50;

  /** Its tails are longer than rbf's, and it predicts a little better. */
  private static final RadialKernel SHAPE = new Matern52();

  record Terms(Smooth smooth, double variance, Cuts cuts, double forestVariance) {}

  @Override
  public String name() {
    return "auto";
  }

  @Override
  public Kernel fittedTo(double[][] rows, Columns columns) {
    Views fitted = Views.of(rows, columns);
    return new SmoothAndForest(fitted, Whitening.of(rows, columns, fitted), null);
  }

  @Override
  public Json.Fields state() {
    return views.toJson().put("whitening", whitening.toJson());
  }

  @Override
  public Kernel restored(Json state) {
    Views saved = Views.fromJson(state);
    return new SmoothAndForest(saved, Whitening.fromJson(state.get("whitening"), saved), null);
  }

  @Override
  public boolean hasOwnVariance() {
    return true;
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    List<Parameter> all = new ArrayList<>(Smooth.parameters(views, whitening));
    for (String name : List.of(Parameter.VARIANCE, FOREST_VARIANCE)) {
      Parameter variance = scales.variance(name, 2);
      double centre = Math.log(TYPICAL_VARIANCE * scales.noise());
      all.add(variance.under(Hyperprior.around(centre, 4)));
    }
    all.addAll(Cuts.parameters(views, FOREST_LENGTH_SCALE, scales.columns()));
    return all;
  }

  @Override
  public SmoothAndForest at(Values values) {
    Terms both =
        new Terms(
            new Smooth(views, whitening, values),
            values.get(Parameter.VARIANCE),
            new Cuts(views, values, values.get(FOREST_LENGTH_SCALE)),
            values.get(FOREST_VARIANCE));
    return new SmoothAndForest(views, whitening, both);
  }

  private Terms terms() {
    return Objects.requireNonNull(atValues, "the kernel has no values yet");
  }

  /** A point has the smooth term's numbers first, and then the forest's. */
  @Override
  public double[] transform(double[] row) {
    return transform(new double[][] {row})[0];
  }

  @Override
  public double[][] transform(double[][] rows) {
    int split = terms().smooth.numbers();
    double[][] points = new double[rows.length][split + terms().cuts.numbers()];
    for (int i = 0; i < rows.length; i++) {
      terms().smooth.place(rows[i], points[i]);
    }
    terms().cuts.place(rows, points, split);
    return points;
  }

  @Override
  public int euclideanNumbers(int numbers) {
    return terms().smooth.numbers();
  }

  @Override
  public double value(double[] u, double[] v) {
    Terms terms = atValues;
    if (terms == null) {
      return SHAPE.value(u, v) + Forest.shareOfLeaves(u, v, 0, u.length);
    }
    int split = terms.smooth.numbers();
    return terms.variance * SHAPE.value(Vectors.squaredDistance(u, v, split))
        + terms.forestVariance * Forest.shareOfLeaves(u, v, split, split + terms.cuts.width());
  }

  /** From these points to any row. */
  Distances distances(double[][] points) {
    return new Distances(terms().smooth, terms().cuts, points);
  }

  /** The kernel at each of these distances. */
  double[] values(Distances.From distances) {
    int count = distances.cut.length;
    double[] values = new double[count];
    double[] twice = new double[count];
    double[] decays = new double[count];
    Matern52.values(distances.squared, 0, twice, decays, values);
    Vectors.scale(terms().variance, values, 0, values);
    double[] scratch = new double[count];
    for (int i = 0; i < count; i++) {
      twice[i] = 2 * Math.abs(distances.cut[i]);
    }
    Decay.of(twice, 0, decays, scratch);
    Vectors.add(values, terms().forestVariance, decays, 0, count);
    return values;
  }

  @Override
  public Anatomy anatomy(double[][] rows, List<double[]> weights) {
    Terms at = terms();
    Anatomy.Term forest =
        new Anatomy.Term(at.smooth.numbers(), at.cuts.owners(), false, at.forestVariance);
    Anatomy.Term smooth = new Anatomy.Term(0, at.smooth.owners(), true, at.variance);
    return Anatomy.of(this, at.cuts, List.of(forest, smooth), rows, weights);
  }

  @Override
  public Panel panel(Panel.Span span) {
    return new Sum(terms(), span);
  }

  private static final class Sum implements Panel {
    private final Terms terms;
    private final int top;
    private final Panel smooth;
    private final ForestPanel forest;
    private final double[] smoothValues;
    private final double[] forestValues;
    private final double[] scaled;
    private final double[] byVariance = new double[2];

    Sum(Terms terms, Span span) {
      this.terms = terms;
      top = span.top();
      smooth = new RadialPanel(SHAPE, span, UnaryOperator.identity());
      forest = new ForestPanel(terms.cuts, span, terms.smooth.numbers());
      smoothValues = new double[span.rows().count()];
      forestValues = new double[smoothValues.length];
      scaled = new double[smoothValues.length];
    }

    @Override
    public void values(int column, double[] into) {
      smooth.values(column, smoothValues);
      forest.values(column, forestValues);
      Vectors.scale(terms.variance, smoothValues, top, into);
      Vectors.add(into, terms.forestVariance, forestValues, top, into.length);
    }

    @Override
    public void addSlopes(int column, double[] values, double[] weights) {
      Vectors.scale(terms.forestVariance, weights, top, scaled);
      byVariance[1] += Vectors.dot(scaled, forestValues, top, scaled.length);
      forest.addSlopes(column, forestValues, scaled);
      Vectors.scale(terms.variance, weights, top, scaled);
      byVariance[0] += Vectors.dot(scaled, smoothValues, top, scaled.length);
      smooth.addSlopes(column, smoothValues, scaled);
    }

    @Override
    public double[] slopes() {
      Cuts.Chain chain = forest.chain();
      double[] ofSmooth = terms.smooth.slopes(smooth.slopes(), chain.byColumn);
      return Vectors.join(ofSmooth, byVariance, chain.slopes());
    }

    @Override
    public void close() {
      smooth.close();
    }
  }
}
