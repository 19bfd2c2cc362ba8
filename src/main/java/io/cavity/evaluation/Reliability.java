package io.cavity.evaluation;

import java.util.List;
import java.util.stream.IntStream;

/**
 * One bin of a reliability diagram: how often an event came true when it was given a probability.
 * For two classes the event is the later class; for more, that the predicted class is right.
 */
public record Reliability(int rows, double predicted, double observed) {
  private static final int BINS = 10;

  /** The bins, a tenth wide, that have rows. */
  public static List<Reliability> of(Scored scored) {
    int[] rows = new int[BINS];
    double[] predicted = new double[BINS];
    double[] observed = new double[BINS];
    for (Scored.Row row : scored.rows()) {
      int event = scored.classes().size() == 2 ? 1 : row.predicted();
      int bin = Math.min(BINS - 1, (int) (BINS * row.probability(event)));
      rows[bin]++;
      predicted[bin] += row.probability(event);
      observed[bin] += row.truth() == event ? 1 : 0;
    }
    return IntStream.range(0, BINS)
        .filter(bin -> rows[bin] > 0)
        .mapToObj(
            bin ->
                new Reliability(rows[bin], predicted[bin] / rows[bin], observed[bin] / rows[bin]))
        .toList();
  }
}
