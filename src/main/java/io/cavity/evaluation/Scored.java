package io.cavity.evaluation;

import io.cavity.model.Assessment;
import io.cavity.model.ClassTarget;
import io.cavity.model.Classifier;
import io.cavity.model.Decision;
import io.cavity.model.ErrorCount;
import io.cavity.model.Predictions;
import io.cavity.numerics.Vectors;
import io.cavity.targets.Answers.Column;
import io.cavity.targets.HeldOut;
import io.cavity.targets.Summary;
import io.cavity.targets.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Held-out predictions of any classifier, beside the truth. Classes go by position.
 *
 * @param rule how the predicted classes were chosen
 */
public record Scored(List<String> classes, List<Row> rows, Decision.Rule rule) implements HeldOut {
  /**
   * One prediction.
   *
   * @param baseRate the true class's share of the rows that the classifier was trained on
   */
  public record Row(
      int truth, int predicted, double[] logProbabilities, double baseRate, double weight) {

    /** The most probable class, whatever was predicted. */
    public int likeliest() {
      int best = Vectors.argMax(logProbabilities);
      return logProbabilities[predicted] < logProbabilities[best] ? best : predicted;
    }

    public boolean isWrong() {
      return predicted != truth;
    }

    public double probability(int classIndex) {
      return Math.exp(logProbabilities[classIndex]);
    }
  }

  public Scored {
    rows = List.copyOf(rows);
  }

  /** Of a classifier that predicts the most probable class. */
  public Scored(List<String> classes, List<Row> rows) {
    this(classes, rows, Decision.likeliest().among(classes));
  }

  /** A model's assessment: its leave-one-out estimate, or a test. */
  public static Scored of(Classifier model, Assessment assessment) {
    Predictions predictions = assessment.predictions();
    double[] shares = model.classShares();
    return new Scored(
        model.classes(),
        IntStream.range(0, assessment.rows())
            .mapToObj(
                i ->
                    new Row(
                        assessment.truth(i),
                        predictions.choice(i),
                        Vectors.of(shares.length, k -> predictions.logProbability(i, k)),
                        shares[assessment.truth(i)] > 0
                            ? shares[assessment.truth(i)]
                            : 1 / (model.selfAssessment().rows() + 1.0),
                        assessment.weight(i)))
            .toList(),
        predictions.rule());
  }

  @Override
  public Scored and(List<HeldOut> more) {
    List<Row> all = new ArrayList<>(rows);
    more.forEach(part -> all.addAll(((Scored) part).rows));
    return new Scored(classes, all, rule);
  }

  @Override
  public Scored under(Target whole) {
    return among(whole.values(), ((ClassTarget) whole).decision());
  }

  /** The same probabilities with the predicted classes of another decision. */
  public Scored deciding(Decision decision) {
    decision.require(classes);
    return among(classes, decision);
  }

  /** The same among more classes, to which these rows give no chance. */
  private Scored among(List<String> all, Decision decision) {
    Decision.Rule other = decision.among(all);
    int[] positions = classes.stream().mapToInt(all::indexOf).toArray();
    List<Row> moved = new ArrayList<>();
    for (Row row : rows) {
      double[] logs = Vectors.of(all.size(), k -> Double.NEGATIVE_INFINITY);
      IntStream.range(0, positions.length)
          .forEach(k -> logs[positions[k]] = row.logProbabilities[k]);
      moved.add(
          new Row(
              positions[row.truth],
              other.choose(logs, positions[row.likeliest()]),
              logs,
              row.baseRate,
              row.weight));
    }
    return new Scored(all, moved, other);
  }

  /** The weight of the rows that pass a test. */
  public double weight(Predicate<Row> test) {
    return rows.stream().filter(test).mapToDouble(Row::weight).sum();
  }

  /** Of all rows. */
  public double weight() {
    return weight(row -> true);
  }

  /** Of the rows put in a class, the share that are of it, by weight; empty if none was. */
  public OptionalDouble precision(int classIndex) {
    return share(row -> row.truth == classIndex, row -> row.predicted == classIndex);
  }

  /** Of the rows of a class, the share that were put in it, by weight; empty if it has none. */
  public OptionalDouble recall(int classIndex) {
    return share(row -> row.predicted == classIndex, row -> row.truth == classIndex);
  }

  private OptionalDouble share(Predicate<Row> part, Predicate<Row> whole) {
    double all = weight(whole);
    return all == 0 ? OptionalDouble.empty() : OptionalDouble.of(weight(whole.and(part)) / all);
  }

  /** What the mistakes cost in all, by weight. */
  public double cost() {
    return rows.stream()
        .filter(Row::isWrong)
        .mapToDouble(row -> row.weight * rule.cost(row.truth))
        .sum();
  }

  public int errors() {
    return (int) rows.stream().filter(Row::isWrong).count();
  }

  /** Counts by true class, then by predicted class. */
  public int[][] confusion() {
    int[][] counts = new int[classes.size()][classes.size()];
    rows.forEach(row -> counts[row.truth][row.predicted]++);
    return counts;
  }

  @Override
  public List<Column> columns() {
    List<Column> all = new ArrayList<>();
    all.add(Column.ofTexts("label", i -> classes.get(rows.get(i).truth)));
    all.add(Column.ofTexts("predicted", i -> classes.get(rows.get(i).predicted)));
    IntStream.range(0, classes.size())
        .forEach(
            k -> all.add(Column.ofNumbers("p_" + classes.get(k), i -> rows.get(i).probability(k))));
    if (rows.stream().anyMatch(row -> row.weight != 1)) {
      all.add(Column.ofNumbers("row_weight", i -> rows.get(i).weight));
    }
    return all;
  }

  @Override
  public Summary summary() {
    return new ErrorCount(rows.size(), errors(), errorRate(), logLoss());
  }

  double errorRate() {
    return mean(row -> row.isWrong() ? 1 : 0);
  }

  double logLoss() {
    return mean(row -> -row.logProbabilities[row.truth]);
  }

  /** By weight. */
  double mean(ToDoubleFunction<Row> score) {
    return rows.stream().mapToDouble(row -> row.weight * score.applyAsDouble(row)).sum() / weight();
  }
}
