package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How common each class is where a model will be used. The fit itself does not change: by Bayes's
 * rule, each class's probability is multiplied by its prior over its share of the training rows.
 */
public final class ClassPriors {
  private final boolean balanced;
  private final ClassNumbers given;

  private ClassPriors(boolean balanced, Map<String, Double> given) {
    this.balanced = balanced;
    this.given = new ClassNumbers("{class-weight}", "prior", given);
  }

  /** As common as in the training table, which changes nothing. */
  public static ClassPriors observed() {
    return new ClassPriors(false, Map.of());
  }

  /** All equally common, which favours the mean recall over the error rate. */
  public static ClassPriors balanced() {
    return new ClassPriors(true, Map.of());
  }

  /** As {@code --class-weight} takes them: balanced, or such as No=0.9,Yes=0.1. */
  public static ClassPriors parse(String text) {
    String form = "balanced, or one prior for each class, such as No=0.9,Yes=0.1";
    return text.equalsIgnoreCase("balanced")
        ? balanced()
        : of(ClassNumbers.parse("{class-weight}", form, text));
  }

  /** A positive number for every class. Only their ratios matter. */
  public static ClassPriors of(Map<String, Double> priors) {
    return new ClassPriors(false, priors);
  }

  /** Refuses priors that are not one for each of these classes. */
  void require(List<String> classes) {
    given.requireAmong(classes);
    double[] weights = given.among(classes);
    for (int k = 0; k < weights.length && !given.isEmpty(); k++) {
      if (weights[k] == 0) {
        throw new InputException(
            Code.NO_CLASS_PRIOR,
            "{class-weight} gives no prior for '%s'. Give one for every class.",
            classes.get(k));
      }
    }
  }

  /** The priors, summing to 1. A class that came after they were given keeps its share. */
  double[] resolve(List<String> classes, double[] counts, List<Notice> notices) {
    double[] shares = Vectors.shares(counts);
    if (given.isEmpty()) {
      return balanced ? Vectors.shares(Vectors.of(counts.length, k -> 1)) : shares;
    }
    double[] weights = given.among(classes);
    double[] priors = Vectors.shares(weights);
    double rest = 1 - Vectors.sum(weights.length, k -> weights[k] == 0 ? shares[k] : 0);
    for (int k = 0; k < priors.length; k++) {
      priors[k] = weights[k] > 0 ? Math.max(rest, Double.MIN_NORMAL) * priors[k] : shares[k];
      if (weights[k] == 0) {
        notices.add(
            Notice.of(
                Code.NO_CLASS_PRIOR,
                "{class-weight} gave no prior for '%s', which gets its share of the rows.",
                classes.get(k)));
      }
    }
    return priors;
  }

  /** The form kept in model files. */
  Json toJson() {

    return given.isEmpty() ? new Json.Text(balanced ? "balanced" : "observed") : given.toJson();
  }

  static ClassPriors fromJson(Json json) {
    return json instanceof Json.Fields
        ? of(ClassNumbers.fromJson(json))
        : new ClassPriors(json.text().equals("balanced"), Map.of());
  }

  /** The rule that would give these priors, for a file of version 1, which holds only them. */
  static ClassPriors behind(List<String> classes, double[] shares, double[] priors) {
    if (Arrays.equals(shares, priors)) {
      return observed();
    }
    Map<String, Double> given = new TreeMap<>();
    classes.forEach(name -> given.put(name, priors[classes.indexOf(name)]));
    return Arrays.stream(priors).distinct().count() == 1 ? balanced() : of(given);
  }
}
