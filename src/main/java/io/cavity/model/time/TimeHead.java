package io.cavity.model.time;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.inference.LeaveOneOut;
import io.cavity.io.Json;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.quantity.Distribution;
import io.cavity.model.number.Suspect;
import io.cavity.model.number.Widened;
import io.cavity.targets.Examples;
import io.cavity.targets.Head;
import io.cavity.targets.RowName;
import io.cavity.targets.Scores;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gives the distribution of a time as {@link Lifetimes}, and scores those. */
public record TimeHead(Widened outcomes, Followed cohort) implements Head, Serializable {
  @Override
  public Lifetimes answer(List<Fields> fields, List<Notice> notices) {
    return new Lifetimes(outcomes.estimates(fields.get(0), notices));
  }

  @Override
  public TimeScores score(List<Fields> fields, Examples truth, List<Notice> notices) {
    TimeScores.Rows rows = new TimeScores.Rows(answer(fields, notices), truth.withoutInputs());
    return new TimeScores(
        totals(rows.said(), rows::outcome, truth.weights(), truth.groupNumbers()),
        cohort.horizons(),
        rows,
        () ->
            IntStream.range(0, rows.truth().count())
                .boxed()
                .flatMap(
                    i ->
                        suspect(
                            () -> rows.truth().names().get(i),
                            rows.said().distribution(i),
                            rows.outcome(i)))
                .sorted(Suspect.WORST_FIRST)
                .toList());
  }

  /** The row, if it is one. A censored row can only have lasted too long. */
  Stream<Suspect> suspect(Supplier<RowName> name, Distribution said, Outcome y) {
    Outcome span = outcomes.likelihood().gauge().asTime(y);
    double start = span.side() == 0 ? span.low() : y.low();
    double chance = 2 * Math.min(said.above(start), 1 - said.above(span.high()));
    return Suspect.of(name, y, chance, said, () -> said.quantile(0.5));
  }

  private TimeScores.Totals totals(
      Lifetimes said, IntFunction<Outcome> times, double[] weights, int[] groups) {
    double[] table = new double[Pairs.cells(cohort.edges())];
    for (int i = 0; i < weights.length; i++) {
      table[Pairs.cell(cohort.edges(), times.apply(i), said.fieldMean(i))] += weights[i];
    }
    return new TimeScores.Totals(
        TimeSums.of(weights, groups, i -> tally(said.distribution(i), times.apply(i))),
        TimeSums.of(weights, groups, i -> guessing(times.apply(i))),
        table);
  }

  TimeSums tally(Distribution said, Outcome y) {
    double[] chances = Arrays.stream(cohort.horizons()).map(said::above).toArray();
    return TimeSums.of(y, cohort.brier(y, chances), -said.logProbability(y));
  }

  TimeSums guessing(Outcome y) {
    Outcome span = outcomes.likelihood().gauge().asTime(y);
    return TimeSums.of(y, cohort.brier(y, cohort.survival()), cohort.loss(span));
  }

  @Override
  public TimeHead calibrated(LeaveOneOut heldOut, boolean isValidated) {
    return new TimeHead(
        isValidated ? outcomes.calibrated(heldOut) : new Widened(outcomes.likelihood(), 1), cohort);
  }

  @Override
  public TimeScores total(LeaveOneOut heldOut) {
    return of(
        TimeScores.Totals.of(
            heldOut.sum(
                (fields, rows) ->
                    totals(
                            answer(fields, List.of()),
                            i -> rows.outcome(0, i).weighing(rows.weights()[i]),
                            rows.weights(),
                            new int[0])
                        .numbers())),
        List.of());
  }

  TimeScores of(TimeScores.Totals totals, List<Suspect> suspects) {
    return new TimeScores(
        totals, cohort.horizons(), () -> Pairs.in(totals.table()), () -> suspects);
  }

  @Override
  public double entropy(double mean, double variance) {
    return outcomes.entropy(mean, variance);
  }

  @Override
  public Optional<Notice> noSignal(Scores heldOut) {
    TimeScores scores = (TimeScores) heldOut;
    String text =
        "To this model the inputs say nothing about the time: it does no better than one Kaplan–Meier curve for all rows.";
    return scores.brier() < scores.baseline().brier()
        ? Optional.empty()
        : Optional.of(Notice.of(Code.NO_SIGNAL, text));
  }

  @Override
  public void write(Json.Fields model) {
    outcomes.write(model);
    model.put("cohort", cohort.toJson());
  }

  @Override
  public void writeTotals(Scores totals, boolean withIds, Json.Fields model) {
    TimeScores scores = (TimeScores) totals;
    Pairs pairs = scores.pairs.get();
    model
        .put("totals", scores.totals.numbers())
        .put("pairs", new double[] {pairs.concordant(), pairs.comparable()})
        .put("suspects", Json.of(scores.worst(), each -> each.toJson(withIds)));
  }

  @Override
  public TimeScores readTotals(Json model) {
    double[] totals =
        model.list("totals", 2 * TimeSums.SIZE + Pairs.cells(cohort.edges())).numbers();
    double[] pairs = model.list("pairs", 2).numbers();
    List<Suspect> suspects = model.get("suspects").items(Suspect::fromJson);
    return new TimeScores(
        TimeScores.Totals.of(totals),
        cohort.horizons(),
        () -> new Pairs(pairs[0], pairs[1]),
        () -> suspects);
  }
}
