package io.cavity.model.number;

import io.cavity.likelihood.Outcome;
import io.cavity.table.encoding.Numbers;
import io.cavity.targets.Answers;
import io.cavity.targets.Asked;
import io.cavity.targets.Examples;
import io.cavity.targets.HeldOut;
import io.cavity.targets.RowName;
import io.cavity.targets.Scores;
import io.cavity.targets.Summary;
import io.cavity.targets.Truth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Predictions of a number beside its true values, or their totals. Every mean is by weight. */
public final class Errors implements Scores, HeldOut, Summary {
  /** The rows themselves. */
  record Rows(Estimates said, Examples truth, int[] strata) {
    Rows(Estimates said, Examples truth) {
      this(said, truth, Numbers.fifths(truth.labels().stream().mapToDouble(Truth::low).toArray()));
    }
  }

  final Totals totals;

  /** Of guessing the same rows. */
  final Totals guessed;

  private final Optional<Rows> each;
  private final double doubt;

  /** The worst suspects, if the rows are gone. */
  private final List<Suspect> kept;

  Errors(Totals totals, Totals guessed) {
    this(totals, guessed, List.of());
  }

  Errors(Totals totals, Totals guessed, List<Suspect> kept) {
    this(totals, guessed, Optional.empty(), 0, kept);
  }

  Errors(Totals totals, Totals guessed, Optional<Rows> each) {
    this(totals, guessed, each, 0, List.of());
  }

  private Errors(
      Totals totals, Totals guessed, Optional<Rows> each, double doubt, List<Suspect> kept) {
    this.kept = kept;
    this.totals = totals;
    this.guessed = guessed;
    this.each = each;
    this.doubt = doubt;
  }

  /** The root of the mean squared error. */
  public double rmse() {
    return Math.sqrt(totals.mean(Totals.Sum.SQUARED_ERRORS));
  }

  /** The mean absolute error. */
  public double mae() {
    return totals.mean(Totals.Sum.ERRORS);
  }

  /** The share of the labels' variance that is explained; empty if they are all the same. */
  public OptionalDouble r2() {
    double squares = totals.mean(Totals.Sum.SQUARED_LABELS);
    double variance = squares - Math.pow(totals.mean(Totals.Sum.LABELS), 2);
    return variance > 1e-12 * squares
        ? OptionalDouble.of(1 - totals.mean(Totals.Sum.SQUARED_ERRORS) / variance)
        : OptionalDouble.empty();
  }

  /**
   * The continuous ranked probability score, which judges the whole distribution, in the label's
   * units.
   */
  public double crps() {
    return totals.mean(Totals.Sum.CRPS);
  }

  /** The share of the labels that are in their 90 % intervals. */
  public double coverage() {
    return totals.mean(Totals.Sum.COVERED);
  }

  @Override
  public boolean isDensity() {
    return true;
  }

  @Override
  public double logLoss() {
    return totals.mean(Totals.Sum.LOSS);
  }

  @Override
  public OptionalDouble logLossError() {
    return totals.scatter().standardError(logLoss(), weight()).stream()
        .map(own -> Math.hypot(own, doubt))
        .findFirst();
  }

  @Override
  public Errors doubting(double deviation) {
    return new Errors(totals, guessed, each, deviation, kept);
  }

  @Override
  public Errors baseline() {
    return new Errors(guessed, guessed);
  }

  @Override
  public int rows() {
    return (int) totals.get(Totals.Sum.ROWS);
  }

  @Override
  public double weight() {
    return totals.get(Totals.Sum.WEIGHT);
  }

  @Override
  public boolean isWeighted() {
    return totals.get(Totals.Sum.WEIGHTED_ROWS) > 0;
  }

  @Override
  public Figure error() {
    return new Figure("RMSE", rmse(), Unit.LABEL);
  }

  @Override
  public Summary summary() {
    return this;
  }

  @Override
  public boolean hasRows() {
    return each.isPresent();
  }

  private Rows each() {
    return each.orElseThrow(
        () -> new IllegalStateException("Only totals were kept; see hasRows()"));
  }

  @Override
  public Estimates predictions() {
    return each().said;
  }

  /** The true value of one row. */
  public double label(int row) {
    return outcome(row).low();
  }

  /** The rows whose labels are least believable, the worst first. Totals keep the worst 100. */
  public List<Suspect> suspects() {
    return hasRows()
        ? IntStream.range(0, rows())
            .boxed()
            .flatMap(
                row -> Suspect.of(() -> name(row), label(row), predictions().distribution(row)))
            .sorted(Suspect.WORST_FIRST)
            .toList()
        : kept;
  }

  List<Suspect> worst() {
    return suspects().stream().limit(Suspect.KEPT).toList();
  }

  /** How the prediction of one row fared. */
  public Miss miss(int row) {
    return Miss.of(predictions().distribution(row), outcome(row));
  }

  private Outcome outcome(int row) {
    return Quantities.outcome(each().truth.labels().get(row));
  }

  @Override
  public RowName name(int row) {
    return each().truth.names().get(row);
  }

  @Override
  public double weight(int row) {
    return each().truth.weights()[row];
  }

  @Override
  public double logLoss(int row) {
    return -predictions().distribution(row).logProbability(outcome(row));
  }

  @Override
  public int stratum(int row) {
    return each().strata[row];
  }

  @Override
  public List<Answers.Column> columns() {
    List<Answers.Column> all = new ArrayList<>();
    all.add(Answers.Column.ofNumbers("label", this::label));
    all.addAll(
        predictions().columns(new Asked(OptionalDouble.of(0.9), List.of(), List.of(), List.of())));
    if (isWeighted()) {
      all.add(Answers.Column.ofNumbers("row_weight", this::weight));
    }
    return all;
  }

  @Override
  public Errors and(List<HeldOut> more) {
    List<Errors> all =
        Stream.concat(Stream.of(this), more.stream().map(Errors.class::cast)).toList();
    Optional<Rows> rows =
        all.stream().allMatch(Errors::hasRows)
            ? all.stream()
                .map(fold -> fold.each().truth)
                .reduce(Examples::and)
                .map(
                    truth ->
                        new Rows(
                            Estimates.join(all.stream().map(Errors::predictions).toList()), truth))
            : Optional.empty();
    return new Errors(
        all.stream().map(fold -> fold.totals).reduce(Totals::plus).orElseThrow(),
        all.stream().map(fold -> fold.guessed).reduce(Totals::plus).orElseThrow(),
        rows);
  }
}
