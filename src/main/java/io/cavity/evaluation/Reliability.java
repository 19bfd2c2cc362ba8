package io.cavity.evaluation;

import io.cavity.model.Interval;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;

/**
 * One bin of a reliability diagram: how often an event came true when it was given a probability.
 *
 * @param weight of its rows
 * @param effectiveRows how many equal rows would tell as much: (Σ w)²/Σ w²
 */
public record Reliability(
    int rows, double predicted, double observed, double weight, double effectiveRows) {
  private static final int BINS = 10;

  /**
   * The bins, a tenth wide, that have rows. For two classes the event is the later class; for more,
   * that the most probable class is right.
   */
  public static List<Reliability> of(Scored scored) {
    return of(scored, row -> scored.classes().size() == 2 ? 1 : row.likeliest());
  }

  /** The same for the event that a row is of this class. */
  public static List<Reliability> of(Scored scored, int classIndex) {
    return of(scored, row -> classIndex);
  }

  private static List<Reliability> of(Scored scored, ToIntFunction<Scored.Row> event) {
    ToDoubleFunction<Scored.Row> given = row -> row.probability(event.applyAsInt(row));
    Map<Integer, List<Scored.Row>> bins = new TreeMap<>();
    for (Scored.Row row : scored.rows()) {
      int bin = Math.min(BINS - 1, (int) (BINS * given.applyAsDouble(row)));
      bins.computeIfAbsent(bin, first -> new ArrayList<>()).add(row);
    }
    List<Reliability> found = new ArrayList<>();
    for (List<Scored.Row> bin : bins.values()) {
      double weight = sum(bin, row -> 1);
      double observed = sum(bin, row -> row.truth() == event.applyAsInt(row) ? 1 : 0) / weight;
      double effective = weight * weight / sum(bin, Scored.Row::weight);
      found.add(new Reliability(bin.size(), sum(bin, given) / weight, observed, weight, effective));
    }
    return found;
  }

  private static double sum(List<Scored.Row> rows, ToDoubleFunction<Scored.Row> value) {
    return Vectors.sum(rows.size(), i -> rows.get(i).weight() * value.applyAsDouble(rows.get(i)));
  }

  /** Wilson's 90 % interval for the true share, if each row is there so many times. */
  public Interval range(int repeats) {
    double prior = Math.pow(Normal.quantile(0.95), 2) * repeats / effectiveRows;
    double centre = (observed + prior / 2) / (1 + prior);
    double reach = Math.sqrt(prior * observed * (1 - observed) + prior * prior / 4) / (1 + prior);
    return new Interval(Math.max(0, centre - reach), Math.min(1, centre + reach));
  }
}
