package io.cavity.explain;

import io.cavity.table.encoding.Feature;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * What one column does to a prediction, or to the probability of a class: its mean over typical
 * training rows, were the column to have each of some values in them all. That is the model's view,
 * and says nothing of cause.
 *
 * @param points by rising value, or from the commonest category
 */
public record Effect(String column, Feature.Type type, Scale scale, List<Point> points) {
  /** The posterior's chance that a band holds the true mean. */
  public static final double LEVEL = 0.9;

  /**
   * What the effect is on.
   *
   * @param name such as "probability of Yes" or "predicted price"
   * @param className if it is a probability
   */
  public record Scale(String name, Optional<String> className) {}

  /**
   * At one value.
   *
   * @param quantity the value in the column's own units, with dates in days since 1970; empty for a
   *     category
   */
  public record Point(
      String value, OptionalDouble quantity, double mean, double low, double high) {}

  public Point lowest() {
    return Collections.min(points, Comparator.comparingDouble(Point::mean));
  }

  public Point highest() {
    return Collections.max(points, Comparator.comparingDouble(Point::mean));
  }

  /** How far the column can move the mean. */
  public double swing() {
    return highest().mean - lowest().mean;
  }
}
