package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.inference.Fields;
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
    return probabilities
        .link()
        .interval(fields, row, k, logOdds(row, k), level)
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

  /** Whether the {@link #classes} are grades, lowest first. */
  public boolean areGrades() {
    return probabilities.areGrades();
  }

  /**
   * For grades, their mean under the probabilities. They count as their values if they are rising
   * numbers, and otherwise as 1, 2, 3 and so on.
   */
  public double expected(int row) {
    if (!(probabilities.link() instanceof GradeLink link)) {
      throw new IllegalStateException("Only grades have an expected value");
    }
    return Vectors.dot(link.scale().points(), Vectors.shares(probabilities(row)));
  }

  /** Each class's probability by its own field alone, before calibration and priors. */
  public double[] plainProbabilities(int row) {
    return Arrays.stream(probabilities.scores(fields, row))
        .map(score -> fields.size() == 1 ? Math.exp(score) : 1 / (1 + Math.exp(-score)))
        .toArray();
  }

  /** Of a class's log odds, in the mean of the field that speaks for it. */
  public double slope(int row, int classIndex) {
    return probabilities.sharpness() * probabilities.link().slope(fields, row, classIndex);
  }

  /** For two classes or for grades, the mean of the latent field. Higher favours later ones. */
  public double fieldMean(int row) {
    return onlyField().means()[row];
  }

  /** For two classes or for grades, the variance of the latent field, without the noise. */
  public double fieldVariance(int row) {
    return onlyField().variances()[row];
  }

  /**
   * The mean of the field that speaks for a class. Two classes share one field, with opposite
   * signs.
   */
  public double fieldMean(int row, String className) {
    return probabilities.link().sign(position(className))
        * fieldOf(position(className)).means()[row];
  }

  /** The variance of that field, without the noise. */
  public double fieldVariance(int row, String className) {
    return fieldOf(position(className)).variances()[row];
  }

  private Fields fieldOf(int classIndex) {
    return fields.get(fields.size() == 1 ? 0 : classIndex);
  }

  /**
   * Under the exact method, the Monte Carlo standard error of a row's probabilities: the largest
   * for any class.
   */
  public OptionalDouble samplingError(int row) {
    if (fields.get(0).errors().length == 0) {
      return OptionalDouble.empty();
    }
    double[] p = probabilities(row);
    if (areGrades()) { // the error is that of the field's mean
      return IntStream.range(0, p.length)
          .mapToDouble(k -> p[k] * (1 - p[k]) * Math.abs(slope(row, k)) * onlyField().errors()[row])
          .max();
    }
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

  /** One field for grades or up to two classes, and otherwise one for each. */
  @Override
  public List<Fields> fields() {
    return fields;
  }

  /** The class and the probabilities, and of two classes or grades the field. */
  @Override
  public List<Column> columns(Asked asked) {
    asked.refuse(areGrades() ? "grades" : "classes", "{quantiles}", "{above}", "{at}");
    OptionalDouble level = asked.interval();
    List<Column> all = new ArrayList<>();
    all.add(Column.ofTexts("predicted", this::label));
    for (String name : classes) {
      int k = position(name);
      all.add(Column.ofNumbers("p_" + name, row -> Math.exp(logProbability(row, k))));
    }
    if (areGrades()) {
      all.add(Column.ofNumbers("expected", this::expected));
    }
    if (fields.size() == 1) {
      all.add(Column.ofNumbers("field_mean", this::fieldMean));
      all.add(Column.ofNumbers("field_variance", this::fieldVariance));
    }
    if (fields.get(0).errors().length > 0) {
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
      return probabilities.link().doubt(fields, row);
    }
    double second = Double.NEGATIVE_INFINITY;
    for (int k = 0; k < classes.size(); k++) {
      second = k == choices[row] ? second : Math.max(second, logProbability(row, k));
    }
    return Math.exp(second - logProbability(row, choices[row]));
  }

  @Override
  public double information(int row) {
    return probabilities.link().information(fields, row);
  }

  @Override
  public double[] disagreements(long seed) {
    return probabilities.link().disagreements(fields, seed);
  }

  private Fields onlyField() {
    if (fields.size() != 1) {
      throw new IllegalStateException(
          "Only a model of two classes or of grades has a single field");
    }
    return fields.get(0);
  }
}
