package io.cavity.evaluation;

import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.targets.Summary;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What a {@link LearningCurve} found.
 *
 * @param source the table's name
 * @param error any one of the errors, for its name and unit
 * @param points strategy by strategy, from few labels to many
 */
public record Curves(
    String source,
    int poolRows,
    int testRows,
    int seeds,
    Summary.Figure error,
    List<Point> points,
    List<Notice> notices)
    implements Noticed {

  /** The test figures after so many labels, over the seeds. */
  public record Point(Strategy strategy, int labels, Spread error, Spread logLoss) {}

  public List<Point> of(Strategy strategy) {
    return points.stream().filter(point -> point.strategy == strategy).toList();
  }

  /** Of a mean over the seeds. One seed gives none. */
  public OptionalDouble standardError(Spread spread) {
    return seeds < 2
        ? OptionalDouble.empty()
        : OptionalDouble.of(spread.deviation() / Math.sqrt(seeds));
  }
}
