package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.NumberText;
import io.cavity.table.cell.Words;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;

/**
 * How probabilities become a predicted class. It never moves a probability. Immutable.
 *
 * <pre>{@code
 * Decision.likeliest().positive("Yes").costs(Map.of("Yes", 5.0))
 * }</pre>
 */
public final class Decision {
  private static final ClassNumbers NO_COSTS = new ClassNumbers("{cost}", "cost", Map.of());
  private static final Decision LIKELIEST =
      new Decision(Optional.empty(), NO_COSTS, OptionalDouble.empty());

  private static final Set<String> NEGATIVE =
      Set.of("no", "n", "false", "f", "0", "-1", "negative", "neg", "absent");
  private static final Set<String> POSITIVE =
      Set.of("yes", "y", "true", "t", "1", "positive", "pos", "present");

  private final Optional<String> positive;
  private final ClassNumbers costs;
  private final OptionalDouble threshold;

  private Decision(Optional<String> positive, ClassNumbers costs, OptionalDouble threshold) {
    if (!costs.isEmpty() && threshold.isPresent()) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "{cost} and {threshold} each settle what is predicted. Give one of them.");
    }
    this.positive = positive;
    this.costs = costs;
    this.threshold = threshold;
  }

  /** The most probable class is predicted. */
  public static Decision likeliest() {
    return LIKELIEST;
  }

  /**
   * The class that charts, precision and the threshold speak of. Of two, it is by default the
   * later; but a threshold needs it named, unless the classes are such as no and yes.
   */
  public Decision positive(String className) {
    return new Decision(Optional.of(className), costs, threshold);
  }

  /**
   * The cost of missing a row of each class, which is 1 for a class not named. The class of least
   * expected cost is predicted.
   */
  public Decision costs(Map<String, Double> ofMissing) {
    return new Decision(positive, new ClassNumbers("{cost}", "cost", ofMissing), threshold);
  }

  /** As {@code --cost} takes them, such as Yes=5,No=1. */
  public Decision costs(String text) {
    return costs(
        ClassNumbers.parse(
            "{cost}", "classes with the cost of missing each, such as Yes=5,No=1", text));
  }

  /**
   * The positive class is predicted from this probability up, and below it the most probable of the
   * others.
   */
  public Decision threshold(double probability) {
    Require.that(probability >= 0 && probability <= 1, "{threshold}", "from 0 to 1", probability);
    return new Decision(positive, costs, OptionalDouble.of(probability));
  }

  /** Whether nothing has been set. */
  public boolean isUsual() {
    return positive.isEmpty() && !isRuled();
  }

  private boolean isRuled() {
    return !costs.isEmpty() || threshold.isPresent();
  }

  /** What this one sets, and for the rest what a model has saved. */
  Decision over(Decision saved, List<String> classes) {
    Decision rule = isRuled() ? this : saved;
    Decision merged = new Decision(positive.or(() -> saved.positive), rule.costs, rule.threshold);
    merged.require(classes);
    if (!isRuled()
        && saved.threshold.isPresent()
        && merged.positiveAmong(classes) != saved.positiveAmong(classes)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "The model's saved threshold is for '%s'. With another {positive}, give {threshold} or {cost} too.",
          classes.get(saved.positiveAmong(classes)));
    }
    return merged;
  }

  /** Refuses names that are not among these classes, and a threshold for no class. */
  public void require(List<String> classes) {
    costs.requireAmong(classes);
    if (positive.isPresent() && positiveAmong(classes) < 0) {
      throw ClassNumbers.unknown("{positive}", positive.get(), classes);
    }
    if (threshold.isPresent() && positiveAmong(classes) < 0) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "With %s classes, {threshold} needs {positive} to name one of them.",
          classes.size());
    }
    requirePlainPositive(classes);
  }

  /** A threshold is for the later of two classes only where that is plainly the positive one. */
  void requirePlainPositive(List<String> classes) {
    if (isUnpinned(classes) && !isPlain(classes)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "{threshold} could be for '%s' or for '%s'. Name the class with {positive}.",
          classes.get(0),
          classes.get(1));
    }
  }

  /** With the class of a threshold named, so that it stays the same if more classes come. */
  Decision pinnedTo(List<String> classes) {
    return isUnpinned(classes) && isPlain(classes) ? positive(classes.get(1)) : this;
  }

  boolean namesPositive() {
    return positive.isPresent();
  }

  private boolean isUnpinned(List<String> classes) {
    return threshold.isPresent() && positive.isEmpty() && classes.size() == 2;
  }

  private static boolean isPlain(List<String> two) {
    return NEGATIVE.contains(NumberText.key(two.get(0)))
        && POSITIVE.contains(NumberText.key(two.get(1)));
  }

  /**
   * The class that a query seeks, if it is among these. It must be named, or plain.
   *
   * @throws InputException if any of several could be meant
   */
  OptionalInt sought(List<String> classes) {
    if (positive.isEmpty() && classes.size() > 1 && (classes.size() > 2 || !isPlain(classes))) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "This {rule} looks for one of the classes (%s). Name it with {positive}.",
          Words.list(classes));
    }
    boolean isLone =
        positive.isEmpty()
            && classes.size() == 1
            && POSITIVE.contains(NumberText.key(classes.get(0)));
    return isLone ? OptionalInt.of(0) : among(classes).positive();
  }

  private int positiveAmong(List<String> classes) {
    return positive
        .map(name -> ClassNumbers.find(name, classes))
        .orElse(classes.size() == 2 ? 1 : -1);
  }

  /** The same by the positions of these classes. A name that is not among them plays no part. */
  public Rule among(List<String> classes) {
    double[] given = costs.among(classes);
    return new Rule(
        positiveAmong(classes),
        Vectors.of(costs.isEmpty() ? 0 : given.length, k -> given[k] > 0 ? given[k] : 1),
        threshold.orElse(Double.NaN));
  }

  /** A decision among a model's classes, which it knows by their positions. */
  public static final class Rule implements Serializable {
    private final int positive;
    private final double[] costs;
    private final double threshold;

    private Rule(int positive, double[] costs, double threshold) {
      this.positive = positive;
      this.costs = costs;
      this.threshold = threshold;
    }

    /** Empty if there are more than two classes, and none was named. */
    public OptionalInt positive() {
      return positive < 0 ? OptionalInt.empty() : OptionalInt.of(positive);
    }

    public boolean hasCosts() {
      return costs.length > 0;
    }

    /** Of missing a row of this class: 1 unless it was given. */
    public double cost(int classIndex) {
      return hasCosts() ? costs[classIndex] : 1;
    }

    /**
     * The probability from which the positive class is predicted, if one was given, or follows from
     * the costs of two classes.
     */
    public OptionalDouble threshold() {
      if (costs.length == 2 && positive >= 0) {
        return OptionalDouble.of(costs[1 - positive] / (costs[0] + costs[1]));
      }
      return Double.isNaN(threshold) || positive < 0
          ? OptionalDouble.empty()
          : OptionalDouble.of(threshold);
    }

    /** The predicted class. A tie goes to the most probable. */
    public int choose(double[] logProbabilities, int likeliest) {
      if (hasCosts()) {
        double[] stakes = Vectors.of(costs.length, k -> Math.log(costs[k]) + logProbabilities[k]);
        return stakes[Vectors.argMax(stakes)] > stakes[likeliest]
            ? Vectors.argMax(stakes)
            : likeliest;
      }
      if (threshold().isEmpty() || logProbabilities.length < 2) {
        return likeliest;
      }
      if (Math.exp(logProbabilities[positive]) >= threshold) {
        return positive;
      }
      return likeliest != positive
          ? likeliest
          : Vectors.argMax(
              Vectors.of(
                  logProbabilities.length,
                  k -> k == positive ? Double.NEGATIVE_INFINITY : logProbabilities[k]));
    }
  }

  /** The form kept in model files. */
  Json toJson() {
    Json.Fields json = Json.object().put("costs", costs.toJson());
    positive.ifPresent(name -> json.put("positive", name));
    threshold.ifPresent(probability -> json.put("threshold", probability));
    return json;
  }

  static Decision fromJson(Json json) {
    Decision named =
        json.find("positive")
            .map(name -> LIKELIEST.positive(name.text()))
            .orElse(LIKELIEST)
            .costs(ClassNumbers.fromJson(json.get("costs")));
    return json.find("threshold")
        .map(probability -> named.threshold(probability.number()))
        .orElse(named);
  }
}
