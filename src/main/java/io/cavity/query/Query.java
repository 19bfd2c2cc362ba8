package io.cavity.query;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.Require;
import io.cavity.fit.Model;
import io.cavity.inference.Fields;
import io.cavity.numerics.Vectors;
import io.cavity.table.Encoder;
import io.cavity.table.Table;
import io.cavity.targets.Answers;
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
    Require.atLeast("{count}", 1, count);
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
  public Picks pick(Model model, Table pool) {
    List<Notice> notices = new ArrayList<>();
    Encoder encoder = model.encoding().encoder();
    double[][] inputs = encoder.inputs(pool);
    boolean[] learnt = model.hasLearnt(pool, inputs, id);
    boolean[] labelled = encoder.labelled(pool);

    long unlearnt =
        IntStream.range(0, labelled.length).filter(row -> labelled[row] && !learnt[row]).count();
    boolean replay =
        IntStream.range(0, labelled.length).allMatch(row -> labelled[row] || pool.isBlank(row));

    if (unlearnt > 0) {
      String text =
          replay
              ? "Every row of %s has a label in column '%s'. The column is passed over, and rows that the model has not learnt are offered."
              : "%s has labels that the model has not learnt, in {#} of its rows. They are not offered; add them with update.";
      notices.add(
          Notice.of(
                  Code.UNLEARNT_LABELS,
                  text,
                  Place.in(pool.source()),
                  model.encoding().labelColumn())
              .counting(unlearnt));
    }
    if (!model.kept().knowsEveryRow()) {
      notices.add(
          Notice.of(
              Code.FORGOTTEN_ROWS,
              "This model knows at most its last 10,000 rows again, so keep the others out of the pool."));
    }
    IntPredicate closed = row -> learnt[row] || (labelled[row] && !replay);
    return pick(model, pool, encoder, inputs, closed, notices);
  }

  public Picks pick(Model.Holder fitted, Table pool) {
    return pick(fitted.model(), pool);
  }

  /** The inputs are what the encoder has made of the pool. */
  Picks pick(
      Model model,
      Table pool,
      Encoder encoder,
      double[][] inputs,
      IntPredicate closed,
      List<Notice> notices) {
    Answers all = model.predict(pool, encoder, inputs).answers();
    notices.addAll(all.notices());
    double[] scores = rule.merits(model, all, seed, notices);
    List<Fields> fields = all.fields();
    double[] variances =
        Vectors.of(
            all.size(),
            i -> Vectors.sum(fields.size(), k -> fields.get(k).variances()[i]) / fields.size());
    List<Integer> ranked =
        new ArrayList<>(
            IntStream.range(0, all.size())
                .filter(row -> !closed.test(row) && !pool.isBlank(row))
                .boxed()
                .toList());
    Collections.shuffle(ranked, new Random(new SplittableRandom(seed).nextLong()));
    ranked.sort(Comparator.<Integer>comparingDouble(row -> scores[row]).reversed());
    id.map(pool::column)
        .ifPresent(column -> dropRepeatedIds(ranked, pool, column, closed, notices));
    List<Integer> rows =
        new Batch(model.posterior(), row -> inputs[row], row -> variances[row]).pick(ranked, count);
    if (rows.size() < count) {
      String text =
          rows.size() == pool.rowCount()
              ? "%s has only {# row}, fewer than {count} asks for."
              : "%s: {#} of its %s rows are left to label. The others are labelled, or the model has learnt them.";
      notices.add(
          Notice.of(Code.POOL_EXHAUSTED, text, Place.in(pool.source()), pool.rowCount())
              .counting(rows.size()));
    }
    return new Picks(
        rows,
        rows.stream().map(row -> rule.score(scores[row])).toList(),
        model.predict(pool.rows(rows.stream().mapToInt(Integer::intValue).toArray())),
        List.copyOf(notices));
  }

  private static void dropRepeatedIds(
      List<Integer> ranked, Table pool, String column, IntPredicate closed, List<Notice> notices) {
    Set<String> taken = new HashSet<>();
    IntStream.range(0, pool.rowCount())
        .filter(closed)
        .forEach(row -> taken.add(pool.text(row, column)));
    int before = ranked.size();
    ranked.removeIf(row -> !pool.text(row, column).isEmpty() && !taken.add(pool.text(row, column)));
    if (ranked.size() < before) {
      notices.add(
          Notice.of(
                  Code.REPEATED_ROWS,
                  "%s: {#} of its rows repeat an id in column '%s'. Each id is offered once at most.",
                  Place.in(pool.source()),
                  column)
              .counting(before - ranked.size()));
    }
  }
}
