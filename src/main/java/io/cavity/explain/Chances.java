package io.cavity.explain;

import io.cavity.fit.Model;
import io.cavity.inference.JointField;
import io.cavity.io.Json;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.report.Figures;
import io.cavity.targets.Answers;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Classes as a subject: reasons add up in log odds, and effects are on probabilities. */
record Chances(Classifier classifier) implements Subject {
  /**
   * @param className of two classes the positive one, and of more the predicted one
   * @param rate how common that class is: its share of the training rows, or the prior that was set
   */
  record Chance(String className, String predicted, double logOdds, double rate)
      implements Assertion {
    double probability() {
      return 1 / (1 + Math.exp(-logOdds));
    }

    @Override
    public String unit() {
      return "log odds";
    }

    @Override
    public String hint() {
      return " Adding 0.7 doubles the odds.";
    }

    @Override
    public String score() {
      return "log odds of " + className;
    }

    @Override
    public String spell(double value) {
      return Figures.fixed(value, 2);
    }

    @Override
    public Json.Fields json() {
      return Json.object()
          .put("class", className)
          .put("predicted", predicted)
          .put("probability", probability())
          .put("log_odds", logOdds)
          .put("rate", rate);
    }

    @Override
    public String opening(double base) {
      return "The chance of %s is %s, against %s overall, and %s is predicted."
          .formatted(className, percent(probability()), percent(rate), predicted);
    }

    private static String percent(double share) {
      double percent = 100 * share;
      if (percent < 1 || percent > 99) {
        return percent < 1 ? "under 1 %" : "over 99 %";
      }
      return Math.round(percent) + " %";
    }

    @Override
    public String noun() {
      return "chance";
    }

    @Override
    public int side(double base) {
      return predicted.equals(className) ? 1 : -1;
    }

    @Override
    public double leastReason() {
      return 0.02;
    }
  }

  @Override
  public Model model() {
    return classifier.model();
  }

  @Override
  public int scores() {
    return classifier.classes().size();
  }

  @Override
  public double score(Answers answers, int row, int k) {
    return ((Predictions) answers).logOdds(row, k);
  }

  @Override
  public int explained(Answers answers, int row) {
    Predictions own = (Predictions) answers;
    return scores() == 2 ? own.rule().positive().orElse(1) : own.choice(row);
  }

  @Override
  public Chance claim(Answers answers, int row, Answers typical) {
    int k = explained(answers, row);
    return new Chance(
        classifier.classes().get(k),
        ((Predictions) answers).label(row),
        score(answers, row, k),
        classifier.classPriors()[k]);
  }

  /** The positive class, or each class if there is none. */
  @Override
  public List<Integer> shown() {
    OptionalInt positive = classifier.decision().among(classifier.classes()).positive();
    return (positive.isPresent() ? positive.stream() : IntStream.range(0, scores()))
        .boxed()
        .toList();
  }

  @Override
  public Effect.Scale scale(int k) {
    String name = classifier.classes().get(k);
    return new Effect.Scale("probability of " + name, Optional.of(name));
  }

  @Override
  public List<Level> levels(Answers answers, List<JointField> fields) {
    Predictions said = (Predictions) answers;
    return shown().stream()
        .map(
            k ->
                level(
                    Vectors.of(said.size(), b -> Math.exp(said.logProbability(b, k))),
                    b -> said.slope(b, k),
                    fields.get(fields.size() == 1 ? 0 : k)))
        .toList();
  }

  /**
   * A mean probability is nearly linear in the fields at its rows. The band is even in log odds,
   * which keeps it between 0 and 1.
   */
  private static Level level(double[] p, IntToDoubleFunction ofLogOdds, JointField field) {
    double[] slopes =
        Vectors.of(p.length, b -> p[b] * (1 - p[b]) * ofLogOdds.applyAsDouble(b) / p.length);
    double variance = field.varianceOf(slopes);
    double mean = Vectors.mean(p);
    if (!(variance > 0 && mean < 1)) {
      return new Level(mean, mean, mean);
    }
    double widening =
        Math.exp(
            Normal.quantile((1 + Effect.LEVEL) / 2) * Math.sqrt(variance) / (mean * (1 - mean)));
    return new Level(
        mean, mean / (mean + (1 - mean) * widening), mean / (mean + (1 - mean) / widening));
  }
}
