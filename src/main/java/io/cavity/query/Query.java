package io.cavity.query;

import io.cavity.InputException;
import io.cavity.inference.Fields;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Chooses the rows of a pool whose labels are most worth having. Immutable.
 *
 * <pre>{@code
 * Picks picks = Query.defaults().count(10).pick(model, pool);
 * }</pre>
 *
 * @param count how many rows to choose, without near copies of each other
 * @param id the pool's column of names, of which none is offered twice
 * @param seed breaks ties, as there are before the first label
 */
public record Query(Rule rule, int count, Optional<String> id, long seed) {
  public Query {
    if (count < 1) {
      throw new InputException("--count must be 1 or more, not " + count + ".");
    }
  }

  /** One row, by uncertainty. */
  public static Query defaults() {
    return new Query(Rule.UNCERTAINTY, 1, Optional.empty(), 0);
  }

  public Query rule(Rule other) {
    return new Query(other, count, id, seed);
  }

  public Query count(int rows) {
    return new Query(rule, rows, id, seed);
  }

  public Query id(String column) {
    return new Query(rule, count, Optional.of(column), seed);
  }

  public Query seed(long other) {
    return new Query(rule, count, id, other);
  }

  /**
   * Offers no row that the model has learnt, and none that has a label in the pool. If every row of
   * the pool has one, those are taken as answers that the model is not to see.
   */
  public Picks pick(Classifier model, Table pool) {
    List<String> warnings = new ArrayList<>();
    boolean[] learnt = model.hasLearnt(pool, id);
    boolean[] labelled = model.encoding().encoder().labelled(pool);
    long labels = IntStream.range(0, labelled.length).filter(row -> labelled[row]).count();
    long unlearnt =
        IntStream.range(0, labelled.length).filter(row -> labelled[row] && !learnt[row]).count();
    boolean replay = labels == pool.rowCount();
    if (unlearnt > 0) {
      warnings.add(
          replay
              ? "Every row of %s has a label in column '%s'. The column is passed over, and rows that the model has not learnt are offered."
                  .formatted(pool.source(), model.encoding().labelColumn())
              : "%s has labels that the model has not learnt, in %s of its rows. They are not offered; add them with update."
                  .formatted(pool.source(), unlearnt));
    }
    if (!model.knowsEveryRow()) {
      warnings.add(
          "This model knows at most its last 10,000 rows again, so keep the others out of the pool.");
    }
    return pick(model, pool, row -> learnt[row] || (labelled[row] && !replay), warnings);
  }

  Picks pick(Classifier model, Table pool, IntPredicate closed, List<String> warnings) {
    Predictions all = model.predict(pool);
    warnings.addAll(all.warnings());
    double[] scores = rule.scores(all, model.posterior().likelihood(), seed);
    List<Fields> fields = all.fields();
    double[] variances =
        Vectors.of(
            all.size(),
            i -> Vectors.sum(fields.size(), k -> fields.get(k).variances()[i]) / fields.size());
    List<Integer> ranked =
        new ArrayList<>(IntStream.range(0, all.size()).filter(closed.negate()).boxed().toList());
    Collections.shuffle(ranked, new Random(new SplittableRandom(seed).nextLong()));
    ranked.sort(Comparator.<Integer>comparingDouble(row -> scores[row]).reversed());
    id.map(pool::column)
        .ifPresent(column -> dropRepeatedIds(ranked, pool, column, closed, warnings));
    Batch batch =
        new Batch(
            model.posterior(),
            rows -> model.encoding().encoder().inputs(select(pool, rows)),
            row -> variances[row]);
    List<Integer> rows = batch.pick(ranked, count);
    if (rows.size() < count) {
      warnings.add(
          "%s: %s of its %s rows are left to label. The others are labelled, or the model has learnt them."
              .formatted(pool.source(), rows.size(), pool.rowCount()));
    }
    return new Picks(
        rows,
        rows.stream().map(row -> scores[row]).toList(),
        model.predict(select(pool, rows)),
        warnings);
  }

  private static void dropRepeatedIds(
      List<Integer> ranked, Table pool, String column, IntPredicate closed, List<String> warnings) {
    Set<String> taken = new HashSet<>();
    IntStream.range(0, pool.rowCount())
        .filter(closed)
        .forEach(row -> taken.add(pool.text(row, column)));
    int before = ranked.size();
    ranked.removeIf(row -> !pool.text(row, column).isEmpty() && !taken.add(pool.text(row, column)));
    if (ranked.size() < before) {
      warnings.add(
          "%s: %s of its rows repeat an id in column '%s'. Each id is offered once at most."
              .formatted(pool.source(), before - ranked.size(), column));
    }
  }

  private static Table select(Table pool, List<Integer> rows) {
    return pool.rows(rows.stream().mapToInt(Integer::intValue).toArray());
  }
}
