package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.Require;
import io.cavity.fit.Model;
import io.cavity.fit.TrainingSet;
import io.cavity.model.Trainer;
import io.cavity.query.Labelling;
import io.cavity.query.Query;
import io.cavity.query.Rule;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.encoding.Role;
import io.cavity.targets.Scores;
import io.cavity.targets.Summary;
import io.cavity.targets.Target;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Replays a labelled table as if its labels had to be bought, and measures the test error along the
 * way. The encoding comes from the pool's inputs; tuning sees only the labels bought so far.
 * Immutable.
 *
 * @param labels the numbers of labels to measure at; if empty, 10, 20, 50 and so on up to 500
 * @param batch how many rows a query buys; if empty, one for each 20 labels so far
 */
public record LearningCurve(
    List<Integer> labels, int seeds, List<Strategy> strategies, Rule rule, OptionalInt batch) {
  private static final int MOST_SEEDS = 1000;
  private static final List<Integer> USUAL = List.of(5, 10, 20, 50, 100, 200, 500);

  private record Job(Strategy strategy, long seed) {}

  private record Score(Summary summary, List<Notice> notices) {}

  public LearningCurve {
    labels = labels.stream().sorted().distinct().toList();
    strategies = strategies.stream().sorted().distinct().toList();
    Require.between("{seeds}", 1, MOST_SEEDS, seeds);
    if (strategies.isEmpty() || labels.stream().anyMatch(n -> n < 1) || batch.orElse(1) < 1) {
      throw new InputException(
          Code.BAD_VALUE,
          "{strategies} must name one or more, and {labels} and {batch} must be 1 or more.");
    }
  }

  /** All three strategies over ten seeds, querying by uncertainty. */
  public static LearningCurve defaults() {
    return new LearningCurve(
        List.of(), 10, List.of(Strategy.values()), Rule.UNCERTAINTY, OptionalInt.empty());
  }

  /** Each seed holds out its own third of the rows to test on, in whole groups. */
  public Curves run(Trainer trainer, Table table) {
    return run(trainer, table, Optional.empty());
  }

  public Curves run(Trainer trainer, Table table, Optional<Table> test) {
    trainer.requireUsefulTo(
        Stream.concat(
                Stream.of(trainer.method()), strategies.stream().flatMap(s -> s.method().stream()))
            .toList());
    if (trainer.schema().columnFor(Role.TIME).isPresent()) {
      throw new InputException(
          Code.UNUSED_SETTING,
          "A learning curve buys rows in its own order, so it takes no {time}.");
    }
    List<Notice> notices = new ArrayList<>(table.notices());
    Encoding whole = Encoding.fit(table, trainer.schema(), notices::add);
    Target target = trainer.plan().target(whole);
    notices.addAll(whole.inspect(table).look());
    Strata strata = new Strata(table, trainer);
    Table pool = strata.labelled();
    TrainingSet.read(target, pool, whole, whole.encoder(), notices::add); // says what goes together
    LongFunction<Split> split =
        seed ->
            test.isPresent()
                ? new Split(pool, test.get())
                : strata.sampleGroups(2 * pool.rowCount() / 3, new Random(seed));
    Split first = split.apply(0);
    List<Integer> sizes = sizes(first);
    List<Job> jobs = new ArrayList<>();
    for (Strategy strategy : strategies) {
      new Random(trainer.seed()).longs(seeds).forEach(seed -> jobs.add(new Job(strategy, seed)));
    }
    List<List<Score>> scores =
        Jobs.map(
            trainer.schema(strata.schema()),
            "Replaying",
            Collections.max(sizes),
            target,
            jobs,
            (job, each) ->
                Jobs.within(
                    "In the " + job.strategy + " replay",
                    () -> replay(job, each, split.apply(job.seed), target, sizes)));
    List<Curves.Point> points = new ArrayList<>();
    for (int s = 0; s < strategies.size(); s++) {
      for (int i = 0; i < sizes.size(); i++) {
        int at = i;
        List<Summary> here =
            scores.subList(s * seeds, (s + 1) * seeds).stream()
                .map(run -> run.get(at).summary)
                .toList();
        Spread errors =
            Spread.of(here.stream().mapToDouble(each -> each.error().value()).toArray());
        Spread losses = Spread.of(here.stream().mapToDouble(Summary::logLoss).toArray());
        points.add(new Curves.Point(strategies.get(s), sizes.get(i), errors, losses));
      }
    }
    Score any = scores.get(0).get(0);
    test.ifPresent(given -> notices.addAll(any.notices));
    List<Notice> distinct = notices.stream().distinct().toList();
    int rows = first.train().rowCount();
    return new Curves(
        table.source(),
        rows,
        first.test().rowCount(),
        seeds,
        any.summary.error(),
        points,
        distinct);
  }

  private List<Integer> sizes(Split split) {
    int pool = split.train().rowCount();
    if (split.test().rowCount() == 0) {
      throw new InputException(
          Code.TOO_FEW_ROWS,
          "%s leaves no rows to test on. Give more, or {test}.",
          Place.in(split.test().source()));
    }
    if (labels.isEmpty()) {
      return USUAL.stream().skip(pool > 20 ? 1 : 0).map(n -> Math.min(n, pool)).distinct().toList();
    }
    if (Collections.max(labels) > pool) {
      throw new InputException(
          Code.TOO_FEW_ROWS,
          "{labels} goes up to %s, but the pool has %s labelled rows.",
          Collections.max(labels),
          pool);
    }
    return labels;
  }

  private List<Score> replay(
      Job job, Trainer trainer, Split split, Target target, List<Integer> sizes) {
    Table pool = split.train();
    Encoding encoding =
        target.expecting(Encoding.ofPool(pool, trainer.schema(), ignored -> {}), target.values());
    Trainer batchwise = trainer.switchedTo(trainer.method());
    if (job.strategy == Strategy.QUERY) {
      return queried(batchwise, split, encoding, sizes, job.seed);
    }
    List<Integer> order =
        Strata.shuffled(
            IntStream.range(0, pool.rowCount()).boxed().toList(), new Random(~job.seed));
    Trainer fitter = job.strategy.method().map(trainer::method).orElse(batchwise);
    return sizes.stream()
        .map(n -> pool.rows(order.stream().limit(n).mapToInt(Integer::intValue).toArray()))
        .map(bought -> score(fitter.model(bought, encoding), split))
        .toList();
  }

  private List<Score> queried(
      Trainer trainer, Split split, Encoding encoding, List<Integer> sizes, long seed) {
    Table pool = split.train();
    String label = encoding.labelColumn();
    Table blank = pool.withColumn(label, Collections.nCopies(pool.rowCount(), ""));
    Labelling state = Labelling.of(trainer, blank, trainer.plan().target(encoding).values());
    Query query = Query.defaults().rule(rule).seed(seed);
    List<Score> scores = new ArrayList<>();
    for (int size : sizes) {
      for (int have = state.answers().size(); have < size; have = state.answers().size()) {
        int count = Math.min(size - have, batch.orElse(Math.max(1, have / 20)));
        Stream<Labelling.Answer> bought =
            state.next(query.count(count)).rows().stream()
                .map(row -> new Labelling.Answer(row, pool.text(row, label)));
        state = state.with(Stream.concat(state.answers().stream(), bought).toList());
      }
      scores.add(score(state.model(), split));
    }
    return scores;
  }

  private static Score score(Model model, Split split) {
    Scores test = model.testEveryRow(split.test());
    return new Score(test.summary(), test.predictions().notices());
  }
}
