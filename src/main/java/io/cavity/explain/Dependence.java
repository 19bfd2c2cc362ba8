package io.cavity.explain;

import io.cavity.inference.JointField;
import io.cavity.kernel.MixedRows;
import io.cavity.kernel.NewRows;
import io.cavity.table.encoding.Feature;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** Finds a column's {@link Effect}s. The bands follow from the joint covariance of the fields. */
final class Dependence {
  private static final int ROWS = 48;
  private static final int VALUES = 17;

  private final Subject subject;
  private final Background background;
  private final MixedRows rows;

  Dependence(Subject subject, Background background) {
    this.subject = subject;
    this.background = background;
    this.rows = background.mixing(background.few(ROWS));
  }

  /** One for each score that is shown. A text has no values to set side by side. */
  List<Effect> of(int column) {
    Feature feature = subject.model().encoding().features().get(column);
    if (feature.type() == Feature.Type.TEXT) {
      return List.of();
    }
    List<List<Effect.Point>> byValue =
        background.showing(column, VALUES).stream().map(row -> at(feature, column, row)).toList();
    return IntStream.range(0, subject.shown().size())
        .mapToObj(
            i ->
                new Effect(
                    feature.column(),
                    feature.type(),
                    subject.scale(subject.shown().get(i)),
                    byValue.stream().map(points -> points.get(i)).toList()))
        .toList();
  }

  /** At the column's value in this row. */
  private List<Effect.Point> at(Feature feature, int column, double[] shown) {
    NewRows set = rows.all(column, shown);
    List<JointField> fields = subject.model().posterior().joint(set);
    OptionalDouble quantity =
        feature.isQuantity()
            ? OptionalDouble.of(feature.quantity(background.cell(shown, column)[0]))
            : OptionalDouble.empty();
    String value = background.spell(shown, column);
    return subject.levels(subject.model().predictEncoded(set, fields), fields).stream()
        .map(level -> new Effect.Point(value, quantity, level.mean(), level.low(), level.high()))
        .toList();
  }
}
