package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.inference.Fields;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Signs;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Column;
import io.cavity.targets.Answers;
import io.cavity.targets.Asked;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/** A classifier's answers for some rows, which count from 0. Immutable. */
public final class Predictions implements Answers {
  private final List<String> classes;
  private final List<Fields> fields;
  private final double[][] logProbabilities;
  private final ClassProbabilities probabilities;
  private final int[] likeliest;
  private final int[] choices;
  private final List<Notice> notices;

  Predictions(
      List<String> classes,
      ClassProbabilities probabilities,
      List<Fields> fields,
      List<Notice> notices) {
    this.classes = classes;
    this.fields = fields;
    this.probabilities = probabilities;
    this.notices = List.copyOf(notices);
    logProbabilities = new double[fields.get(0).count()][];
    choices = new int[logProbabilities.length];
    likeliest = new int[choices.length];
    for (int row = 0; row < choices.length; row++) {
      logProbabilities[row] = probabilities.logProbabilities(fields, row);
      likeliest[row] = probabilities.likeliest(logProbabilities[row], fields, row);
      choices[row] = probabilities.rule().choose(logProbabilities[row], likeliest[row]);
    }
  }

  @Override
  public int size() {
    return choices.length;
  }

  public List<String> classes() {
    return classes;
  }

  /**
   * The most probable class, or the one that the model's {@link Decision} asks for; empty for a
   * model that has seen no label.
   */
  public String label(int row) {
    return choices[row] < 0 ? "" : classes.get(choices[row]);
  }

  public double probability(int row, String className) {
    return Math.exp(logProbability(row, position(className)));
  }

  /**
   * Where the true probability of a class lies, as far as the training rows can tell. It always
   * holds {@link #probability}.
   *
   * @param level the posterior's chance that it lies within, such as 0.9
   */
  public Interval interval(int row, String className, double level) {
    int k = position(className);
    return Interval.of(probabilities.likelihood(), fieldOf(k), row, sign(k), logOdds(row, k), level)
        .holding(probability(row, className));
  }

  /** ln(p/(1 − p)) of a class, which keeps its digits where p rounds to 0 or 1. */
  public double logOdds(int row, int classIndex) {
    return ClassProbabilities.logOdds(logProbabilities[row], classIndex);
  }

  /** The position of the most probable class, whatever the decision. */
  public int likeliest(int row) {
    return likeliest[row];
  }

  /** How the predicted classes were chosen. */
  public Decision.Rule rule() {
    return probabilities.rule();
  }

  double[] trainingShares() {
    return probabilities.shares();
  }

  private int position(String className) {
    if (!classes.contains(className)) {
      throw new InputException(
          Code.UNKNOWN_CLASS,
          "'%s' is not a class. They are: %s.",
          className,
          String.join(", ", classes));
    }
    return classes.indexOf(className);
  }

  /** In the order of {@link #classes}. They sum to 1. */
  public double[] probabilities(int row) {
    return Arrays.stream(logProbabilities[row]).map(Math::exp).toArray();
  }

  /** For two classes, the mean of the latent field. Positive favours the later class. */
  public double fieldMean(int row) {
    return onlyField().means()[row];
  }

  /** For two classes, the variance of the latent field, without the noise. */
  public double fieldVariance(int row) {
    return onlyField().variances()[row];
  }

  /**
   * The mean of the field that speaks for a class. Two classes share one field, with opposite
   * signs.
   */
  public double fieldMean(int row, String className) {
    return sign(position(className)) * fieldOf(position(className)).means()[row];
  }

  /** The variance of that field, without the noise. */
  public double fieldVariance(int row, String className) {
    return fieldOf(position(className)).variances()[row];
  }

  private Fields fieldOf(int classIndex) {
    return fields.get(fields.size() == 1 ? 0 : classIndex);
  }

  private int sign(int classIndex) {
    return fields.size() == 1 && classIndex < classes.size() - 1 ? -1 : 1;
  }

  /**
   * Under the exact method, the Monte Carlo standard error of a row's probabilities: the largest
   * for any class.
   */
  public OptionalDouble samplingError(int row) {
    if (!fields.get(0).isSampled()) {
      return OptionalDouble.empty();
    }
    double[] p = probabilities(row);
    double[] ofLogOdds = Vectors.of(fields.size(), k -> fields.get(k).errorOfLogOdds(row));
    // By the slopes of the softmax.
    return IntStream.range(0, p.length)
        .mapToDouble(
            j ->
                probabilities.sharpness()
                    * p[j]
                    * (fields.size() == 1
                        ? (1 - p[j]) * ofLogOdds[0]
                        : Math.sqrt(
                            Vectors.sum(
                                p.length,
                                k -> Math.pow(((j == k ? 1 : 0) - p[k]) * ofLogOdds[k], 2)))))
        .max();
  }

  /** What had to be assumed about these rows, such as a blank cell or an unseen category. */
  @Override
  public List<Notice> notices() {
    return notices;
  }

  /** The position of {@link #label} among the classes. */
  public int choice(int row) {
    return choices[row];
  }

  /** Exact even where the probability itself would round to zero. */
  public double logProbability(int row, int classIndex) {
    return logProbabilities[row][classIndex];
  }

  /** One field for up to two classes, and otherwise one for each. */
  @Override
  public List<Fields> fields() {
    return fields;
  }

  /** The class and the probabilities, and of two classes the field. */
  @Override
  public List<Column> columns(Asked asked) {
    asked.refuse("classes", "{quantiles}", "{above}", "{at}");
    OptionalDouble level = asked.interval();
    List<Column> all = new ArrayList<>();
    all.add(Column.ofTexts("predicted", this::label));
    for (String name : classes) {
      int k = position(name);
      all.add(Column.ofNumbers("p_" + name, row -> Math.exp(logProbability(row, k))));
    }
    if (fields.size() == 1) {
      all.add(Column.ofNumbers("field_mean", this::fieldMean));
      all.add(Column.ofNumbers("field_variance", this::fieldVariance));
    }
    if (fields.get(0).isSampled()) {
      all.add(Column.ofNumbers("sampling_error", row -> samplingError(row).orElseThrow()));
    }
    for (String name : level.isPresent() ? classes : List.<String>of()) {
      List<Interval> found =
          IntStream.range(0, size())
              .mapToObj(row -> interval(row, name, level.getAsDouble()))
              .toList();
      all.add(Column.ofNumbers("low_" + name, row -> found.get(row).low()));
      all.add(Column.ofNumbers("high_" + name, row -> found.get(row).high()));
    }
    return all;
  }

  /** The runner-up's probability over the predicted class's, which is 1 on a boundary. */
  @Override
  public double uncertainty(int row) {
    if (classes.size() < 2) {
      Fields only = fields.get(0);
      Likelihood likelihood = probabilities.likelihood();
      return Math.exp(
          -Math.abs(
              only.logZ(row, Signs.term(likelihood, 1))
                  - only.logZ(row, Signs.term(likelihood, -1))));
    }
    double second = Double.NEGATIVE_INFINITY;
    for (int k = 0; k < classes.size(); k++) {
      second = k == choices[row] ? second : Math.max(second, logProbability(row, k));
    }
    return Math.exp(second - logProbability(row, choices[row]));
  }

  @Override
  public double information(int row) {
    Likelihood likelihood = probabilities.likelihood();
    return Vectors.sum(
        fields.size(),
        k ->
            Information.bits(
                likelihood, fields.get(k).means()[row], fields.get(k).variances()[row]));
  }

  @Override
  public double[] disagreements(long seed) {
    return new PosteriorVote(fields, seed).disagreements();
  }

  private Fields onlyField() {
    if (fields.size() != 1) {
      throw new IllegalStateException("Only a model of two classes has a single field");
    }
    return fields.get(0);
  }
}
