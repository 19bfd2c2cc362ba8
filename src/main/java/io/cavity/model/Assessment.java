package io.cavity.model;

import io.cavity.numerics.Vectors;
import io.cavity.targets.Examples;
import io.cavity.targets.RowName;
import io.cavity.targets.Scatter;
import io.cavity.targets.Scores;
import io.cavity.targets.Summary;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Predictions beside the true labels, or the totals that a model has kept of them. Immutable. */
public final class Assessment implements Scores {
  private final List<String> classes;
  private final Tally tally;
  private final @Nullable Predictions predictions;

  private final Examples truth;

  /** Of the classes among the training rows, by weight. */
  private final double[] shares;

  private final Decision.Rule rule;

  /** A standard deviation of the loss that the rows' scatter does not show. */
  private final double doubt;

  /**
   * How many rows a class has, and how many of them were predicted as that class; and the same by
   * their weights.
   */
  public record Recall(
      String className, int rows, int correct, double weight, double correctWeight) {
    /** By weight. */
    public double rate() {
      return correctWeight / weight;
    }
  }

  /**
   * A row whose label is not its most probable class.
   *
   * @param probability of the label that it has
   */
  public record Suspect(RowName row, String label, double probability, String predicted) {}

  Assessment(Predictions predictions, Examples examples) {
    this.classes = predictions.classes();
    this.predictions = predictions;
    this.truth = examples.withoutInputs();
    this.shares = predictions.trainingShares();
    this.rule = predictions.rule();
    this.doubt = 0;
    this.tally = new Tally(Integer.MAX_VALUE);
    for (int i = 0; i < examples.count(); i++) {
      RowName name = name(i);
      tally.add(predictions, i, truth(i), weight(i), () -> name);
    }
    if (!examples.groups().isEmpty()) {
      tally.regroup(Scatter.of(examples.groupNumbers(), examples.weights(), this::logLoss));
    }
  }

  /** Takes over the tally of the training rows, which were decided by this rule. */
  Assessment(List<String> classes, Tally tally, Decision.Rule rule) {
    this(classes, tally, Vectors.shares(tally.masses(classes)), rule);
  }

  private Assessment(List<String> classes, Tally tally, double[] shares, Decision.Rule rule) {
    this.shares = shares;
    this.rule = rule;
    this.classes = classes;
    this.predictions = null;
    this.truth = Examples.NONE;
    this.tally = tally;
    this.doubt = 0;
  }

  private Assessment(Assessment other, double doubt) {
    this.classes = other.classes;
    this.tally = other.tally;
    this.predictions = other.predictions;
    this.truth = other.truth;
    this.shares = other.shares;
    this.rule = other.rule;
    this.doubt = doubt;
  }

  @Override
  public Assessment doubting(double deviation) {
    return new Assessment(this, deviation);
  }

  Tally tally() {
    return tally;
  }

  @Override
  public boolean hasRows() {
    return predictions != null;
  }

  @Override
  public Predictions predictions() {
    if (predictions == null) {
      throw new IllegalStateException("This model keeps totals only, and no rows");
    }
    return predictions;
  }

  @Override
  public int rows() {
    return tally.total().rows();
  }

  /** The position of a row's true class among the classes. */
  public int truth(int row) {
    return truth.labels().get(row).position();
  }

  /** Under the exact method, the largest {@link Predictions#samplingError} of any row. */
  public OptionalDouble largestSamplingError() {
    return IntStream.range(0, hasRows() ? rows() : 0)
        .mapToObj(row -> predictions().samplingError(row))
        .flatMapToDouble(OptionalDouble::stream)
        .max();
  }

  @Override
  public RowName name(int row) {
    return truth.names().get(row);
  }

  @Override
  public double weight(int row) {
    return truth.weights()[row];
  }

  @Override
  public double weight() {
    return tally.total().weight();
  }

  @Override
  public boolean isWeighted() {
    return tally.isWeighted();
  }

  public int errors() {
    return tally.total().errors();
  }

  /** 0 if there are no rows. */
  public double errorRate() {
    return rows() == 0 ? 0 : tally.total().wrongWeight() / weight();
  }

  /** The same whatever the decision. It needs the rows. */
  double errorRateOfLikeliest() {
    return Vectors.sum(rows(), i -> predictions().likeliest(i) == truth(i) ? 0 : weight(i))
        / weight();
  }

  @Override
  public Summary summary() {
    return new ErrorCount(rows(), errors(), errorRate(), logLoss());
  }

  @Override
  public int stratum(int row) {
    return truth(row);
  }

  @Override
  public double logLoss(int row) {
    return -predictions().logProbability(row, truth(row));
  }

  @Override
  public double logLoss() {
    return rows() == 0 ? 0 : tally.total().loss() / weight() + 0.0;
  }

  @Override
  public OptionalDouble logLossError() {
    return tally.lossError().stream().map(error -> Math.hypot(error, doubt)).findAny();
  }

  /** How far off the predicted grades are. Empty unless there are rows of grades. */
  public Optional<GradeErrors> gradeErrors() {
    return tally.gradeErrors(classes);
  }

  /** What the mistakes cost in all, by weight; empty unless the decision has costs. */
  public OptionalDouble cost() {
    return rule.hasCosts()
        ? OptionalDouble.of(Vectors.sum(classes.size(), k -> rule.cost(k) * missed(k)))
        : OptionalDouble.empty();
  }

  private double missed(int classIndex) {
    Recall recall = recall(classes.get(classIndex));
    return recall.weight - recall.correctWeight;
  }

  /**
   * The totals of guessing: the same rows and decision, with the classes' shares of the training
   * rows for every row's probabilities. Its standard error needs the rows.
   */
  @Override
  public Assessment baseline() {
    // A class that has yet to be learnt would make the loss infinite.
    double[] logs =
        Vectors.of(shares.length, k -> Math.log(shares[k] > 0 ? shares[k] : 1.0 / (rows() + 1.0)));
    int guess = logs.length == 0 ? -1 : rule.choose(logs, Vectors.argMax(logs));
    Tally guessed = tally.guessing(classes, logs, guess);
    if (hasRows()) {
      int[] units =
          truth.groups().isEmpty() ? IntStream.range(0, rows()).toArray() : truth.groupNumbers();
      guessed.regroup(Scatter.of(units, truth.weights(), row -> -logs[truth(row)]));
    }
    return new Assessment(classes, guessed, shares, rule);
  }

  /** For each class that occurs in these rows. */
  public List<Recall> recall() {
    return classes.stream().map(this::recall).filter(recall -> recall.rows > 0).toList();
  }

  private Recall recall(String className) {
    double[] sums = tally.sums(className);
    return new Recall(
        className,
        (int) sums[Tally.ROWS],
        (int) sums[Tally.CORRECT],
        sums[Tally.WEIGHT],
        sums[Tally.CORRECT_WEIGHT]);
  }

  /**
   * The rows whose label is not their most probable class, the least believable label first;
   * without rows, the first 100.
   */
  public List<Suspect> suspects() {
    return tally.suspects().stream()
        .map(miss -> new Suspect(miss.row(), miss.label(), miss.probability(), miss.predicted()))
        .toList();
  }

  /** The totals along the way, about four times for each doubling of the rows, and at the end. */
  public List<Milestone> history() {
    return tally.history();
  }
}
