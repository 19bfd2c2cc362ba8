package io.cavity.model.time;

import io.cavity.likelihood.Outcome;
import io.cavity.linalg.Lazy;
import io.cavity.model.number.Estimates;
import io.cavity.model.number.Quantities;
import io.cavity.model.number.Suspect;
import io.cavity.numerics.Vectors;
import io.cavity.table.encoding.Times;
import io.cavity.targets.Answers;
import io.cavity.targets.Asked;
import io.cavity.targets.Examples;
import io.cavity.targets.HeldOut;
import io.cavity.targets.RowName;
import io.cavity.targets.Scores;
import io.cavity.targets.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Predictions of a time beside what was seen, or their totals. Every mean is by weight. */
public final class TimeScores implements Scores, HeldOut, Summary {
  /** The rows themselves. */
  record Rows(Lifetimes said, Examples truth, int[] strata) {
    Rows(Lifetimes said, Examples truth) {
      this(said, truth, TimeScores.strata(truth));
    }

    Outcome outcome(int row) {
      return Quantities.outcome(truth.labels().get(row)).weighing(truth.weights()[row]);
    }

    Pairs pairs() {
      return Pairs.among(
          IntStream.range(0, truth.count()).mapToObj(this::outcome).toList(),
          Vectors.of(truth.count(), said::median));
    }
  }

  /**
   * All that is kept of the rows.
   *
   * @param guessed of guessing the same rows
   * @param table see {@link Pairs#cells}
   */
  record Totals(TimeSums own, TimeSums guessed, double[] table) {
    static Totals of(double[] numbers) {
      return new Totals(
          TimeSums.of(numbers, 0),
          TimeSums.of(numbers, TimeSums.SIZE),
          Arrays.copyOfRange(numbers, 2 * TimeSums.SIZE, numbers.length));
    }

    double[] numbers() {
      return Vectors.join(own.numbers(), guessed.numbers(), table);
    }
  }

  final Totals totals;
  final Supplier<Pairs> pairs;
  private final Supplier<List<Suspect>> suspects;
  private final double[] horizons;
  private final Optional<Rows> each;
  private final double doubt;

  TimeScores(
      Totals totals, double[] horizons, Supplier<Pairs> pairs, Supplier<List<Suspect>> suspects) {
    this(totals, horizons, pairs, suspects, Optional.empty(), 0);
  }

  TimeScores(Totals totals, double[] horizons, Rows rows, Supplier<List<Suspect>> suspects) {
    this(totals, horizons, new Lazy<>(rows::pairs)::get, suspects, Optional.of(rows), 0);
  }

  private TimeScores(
      Totals totals,
      double[] horizons,
      Supplier<Pairs> pairs,
      Supplier<List<Suspect>> suspects,
      Optional<Rows> each,
      double doubt) {
    this.suspects = suspects;
    this.totals = totals;
    this.horizons = horizons;
    this.pairs = pairs;
    this.each = each;
    this.doubt = doubt;
  }

  static int[] strata(Examples examples) {
    return Times.stratify(
        examples.labels().stream()
            .mapToDouble(time -> time.low() < time.high() ? -time.low() : time.low())
            .toArray());
  }

  /** How many rows ended in the event. */
  public int events() {
    return (int) totals.own.get(TimeSums.Sum.EVENTS);
  }

  /**
   * Of the pairs of rows in which one is known to have ended first, the share in which it was
   * predicted to. It is empty if there are none. From totals alone it may be off by 0.01.
   */
  public OptionalDouble concordance() {
    return pairs.get().share();
  }

  /**
   * The mean squared error of the chances of survival at the {@link #horizons}, weighted for the
   * training rows' censoring.
   */
  public double brier() {
    return totals.own.mean(TimeSums.Sum.BRIER);
  }

  /** The quartiles of the training events' times. Of pooled folds, they are the first one's. */
  public double[] horizons() {
    return horizons.clone();
  }

  /** An event counts by the density at its time, and a censored row by its chance of survival. */
  @Override
  public boolean isDensity() {
    return true;
  }

  @Override
  public double logLoss() {
    return totals.own.mean(TimeSums.Sum.LOSS);
  }

  @Override
  public OptionalDouble logLossError() {
    return totals.own.scatter().standardError(logLoss(), weight()).stream()
        .map(own -> Math.hypot(own, doubt))
        .findFirst();
  }

  /**
   * The rows that ended far too soon or lasted far too long, the worst first. Totals keep the worst
   * 100.
   */
  public List<Suspect> suspects() {
    return suspects.get();
  }

  List<Suspect> worst() {
    return suspects().stream().limit(Suspect.KEPT).toList();
  }

  @Override
  public TimeScores doubting(double deviation) {
    return new TimeScores(totals, horizons, pairs, suspects, each, deviation);
  }

  /** Kaplan–Meier's curve of the training rows. */
  @Override
  public TimeScores baseline() {
    return new TimeScores(
        new Totals(totals.guessed, totals.guessed, new double[0]),
        horizons,
        () -> new Pairs(pairs.get().comparable() / 2, pairs.get().comparable()),
        List::of);
  }

  @Override
  public int rows() {
    return (int) totals.own.get(TimeSums.Sum.ROWS);
  }

  @Override
  public double weight() {
    return totals.own.get(TimeSums.Sum.WEIGHT);
  }

  @Override
  public boolean isWeighted() {
    return totals.own.get(TimeSums.Sum.WEIGHTED_ROWS) > 0;
  }

  @Override
  public Figure error() {
    return new Figure("Brier score", brier(), Unit.LABEL);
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
  public Lifetimes predictions() {
    return each().said;
  }

  /** A row's time, which is open above if it was censored, with its weight. */
  public Outcome outcome(int row) {
    return each().outcome(row);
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
    all.add(Answers.Column.ofNumbers("label", row -> outcome(row).low()));
    all.add(Answers.Column.ofWholes("event", row -> 1 - outcome(row).side()));
    all.addAll(
        predictions().columns(new Asked(OptionalDouble.of(0.9), List.of(), List.of(), List.of())));
    all.add(
        Answers.Column.ofNumbers(
            "survival", row -> predictions().survival(row, outcome(row).low())));
    if (isWeighted()) {
      all.add(Answers.Column.ofNumbers("row_weight", this::weight));
    }
    return all;
  }

  /** Each fold keeps its own horizons. Pairs are made across folds, if those have their rows. */
  @Override
  public TimeScores and(List<HeldOut> more) {
    List<TimeScores> all =
        Stream.concat(Stream.of(this), more.stream().map(TimeScores.class::cast)).toList();
    Totals sum =
        new Totals(
            all.stream().map(fold -> fold.totals.own).reduce(TimeSums.NONE, TimeSums::plus),
            all.stream().map(fold -> fold.totals.guessed).reduce(TimeSums.NONE, TimeSums::plus),
            new double[0]);
    if (!all.stream().allMatch(TimeScores::hasRows)) {
      return new TimeScores(sum, horizons, more.isEmpty() ? pairs : () -> Pairs.NONE, List::of);
    }
    Estimates said = Estimates.join(all.stream().<Estimates>map(TimeScores::predictions).toList());
    Examples truth =
        all.stream().map(fold -> fold.each().truth).reduce(Examples::and).orElseThrow();
    return new TimeScores(
        sum,
        horizons,
        new Rows(new Lifetimes(said), truth),
        () ->
            all.stream()
                .flatMap(fold -> fold.suspects().stream())
                .sorted(Suspect.WORST_FIRST)
                .toList());
  }
}
