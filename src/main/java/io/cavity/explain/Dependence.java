package io.cavity.explain;

import io.cavity.inference.Fields;
import io.cavity.inference.JointField;
import io.cavity.likelihood.Likelihood;
import io.cavity.model.Classifier;
import io.cavity.model.Interval;
import io.cavity.model.Predictions;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.table.encoding.Feature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * Finds a column's {@link Effect}s. A mean probability is nearly linear in the fields at its rows,
 * so its band follows from their joint covariance.
 */
final class Dependence {
  private static final int ROWS = 48;
  private static final int VALUES = 17;

  private final Classifier model;
  private final Background background;
  private final double[][] rows;

  Dependence(Classifier model, Background background) {
    this.model = model;
    this.background = background;
    this.rows = background.few(ROWS);
  }

  /** One for each of these classes. */
  List<Effect> of(int column, List<Integer> classes) {
    Feature feature = model.encoding().features().get(column);
    List<List<Effect.Point>> points =
        classes.stream().<List<Effect.Point>>map(k -> new ArrayList<>()).toList();
    for (double[] shown : background.showing(column, VALUES)) {
      double[][] set = Vectors.rows(rows.length, b -> rows[b].clone());
      Arrays.stream(set).forEach(row -> background.copy(shown, column, row));
      List<JointField> fields = model.posterior().joint(set);
      Predictions predictions =
          model.predictAt(fields.stream().map(JointField::marginals).toList());
      OptionalDouble quantity =
          feature.isQuantity()
              ? OptionalDouble.of(feature.quantity(background.cell(shown, column)[0]))
              : OptionalDouble.empty();
      for (int i = 0; i < classes.size(); i++) {
        int k = classes.get(i);
        double[] p = Vectors.of(rows.length, b -> Math.exp(predictions.logProbability(b, k)));
        points
            .get(i)
            .add(
                new Effect.Point(
                    background.spell(shown, column),
                    quantity,
                    Vectors.mean(p),
                    band(p, fields.get(fields.size() == 1 ? 0 : k))));
      }
    }
    return IntStream.range(0, classes.size())
        .mapToObj(
            i ->
                new Effect(
                    feature.column(),
                    feature.type(),
                    model.classes().get(classes.get(i)),
                    points.get(i)))
        .toList();
  }

  /** Even in log odds, which keeps it between 0 and 1. */
  private Interval band(double[] p, JointField field) {
    Fields at = field.marginals();
    double[] slopes =
        Vectors.of(
            p.length,
            b ->
                p[b]
                    * (1 - p[b])
                    * model.calibration()
                    * slope(at.means()[b], at.variances()[b])
                    / p.length);
    double variance =
        Vectors.sum(p.length, b -> slopes[b] * Vectors.dot(field.covariance()[b], slopes));
    double mean = Vectors.mean(p);
    if (!(variance > 0 && mean < 1)) {
      return new Interval(mean, mean);
    }
    double widening =
        Math.exp(
            Normal.quantile((1 + Effect.LEVEL) / 2) * Math.sqrt(variance) / (mean * (1 - mean)));
    return new Interval(
        mean / (mean + (1 - mean) * widening), mean / (mean + (1 - mean) / widening));
  }

  /** Of a field's log odds in its mean. */
  private double slope(double mean, double variance) {
    Likelihood likelihood = model.hyperparameters().likelihood();
    return likelihood.tilt(1, mean, variance).force() - likelihood.tilt(-1, mean, variance).force();
  }
}
