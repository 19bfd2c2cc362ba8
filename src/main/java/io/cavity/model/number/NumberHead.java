package io.cavity.model.number;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.inference.LeaveOneOut;
import io.cavity.io.Json;
import io.cavity.likelihood.Outcome;
import io.cavity.numerics.Vectors;
import io.cavity.targets.Examples;
import io.cavity.targets.Head;
import io.cavity.targets.Scores;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Gives the distribution of a number as {@link Estimates}, and scores those in {@link Errors}. */
public record NumberHead(Widened outcomes, Guess guess) implements Head, Serializable {
  @Override
  public Estimates answer(List<Fields> fields, List<Notice> notices) {
    return outcomes.estimates(fields.get(0), notices);
  }

  @Override
  public Errors score(List<Fields> fields, Examples truth, List<Notice> notices) {
    Estimates said = answer(fields, notices);
    Errors all =
        totals(
            said,
            i -> Quantities.outcome(truth.labels().get(i)),
            truth.weights(),
            truth.groupNumbers());
    return new Errors(
        all.totals, all.guessed, Optional.of(new Errors.Rows(said, truth.withoutInputs())));
  }

  private Errors totals(
      Estimates said, IntFunction<Outcome> labels, double[] weights, int[] groups) {
    return new Errors(
        Totals.of(
            guess.mean(), weights, groups, i -> Miss.of(said.distribution(i), labels.apply(i))),
        Totals.of(guess.mean(), weights, groups, i -> guess.miss(labels.apply(i))));
  }

  /** Few tuned values leave nothing to correct, and textbook regression its exact answers. */
  @Override
  public NumberHead calibrated(LeaveOneOut heldOut, boolean isValidated) {
    return new NumberHead(
        isValidated ? outcomes.calibrated(heldOut) : new Widened(outcomes.likelihood(), 1), guess);
  }

  @Override
  public Errors total(LeaveOneOut heldOut) {
    return of(
        heldOut.sum(
            (fields, rows) ->
                numbers(
                    totals(
                        answer(fields, List.of()),
                        i -> rows.outcome(0, i),
                        rows.weights(),
                        new int[0]))));
  }

  private static double[] numbers(Errors errors) {
    return Vectors.join(errors.totals.numbers(), errors.guessed.numbers());
  }

  private Errors of(double[] numbers) {
    double[] both = Arrays.copyOf(numbers, 2 * Totals.SIZE);
    return new Errors(
        Totals.of(guess.mean(), both),
        Totals.of(guess.mean(), Arrays.copyOfRange(both, Totals.SIZE, both.length)));
  }

  @Override
  public double entropy(double mean, double variance) {
    return outcomes.entropy(mean, variance);
  }

  @Override
  public Optional<Notice> noSignal(Scores heldOut) {
    Errors errors = (Errors) heldOut;
    String text =
        "To this model the inputs say nothing about the label: it does no better than guessing from the labels alone.";
    return errors.crps() < errors.baseline().crps()
        ? Optional.empty()
        : Optional.of(Notice.of(Code.NO_SIGNAL, text));
  }

  @Override
  public void write(Json.Fields model) {
    outcomes.write(model);
    model.put("guess", guess.toJson());
  }

  @Override
  public void writeTotals(Scores totals, boolean withIds, Json.Fields model) {
    Errors errors = (Errors) totals;
    model
        .put("totals", numbers(errors))
        .put("suspects", Json.of(errors.worst(), each -> each.toJson(withIds)));
  }

  @Override
  public Errors readTotals(Json model) {
    Errors all = of(model.list("totals", 2 * Totals.SIZE).numbers());
    return new Errors(all.totals, all.guessed, model.get("suspects").items(Suspect::fromJson));
  }
}
