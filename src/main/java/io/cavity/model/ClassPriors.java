package io.cavity.model;

import io.cavity.InputException;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How common each class is where a model will be used. The fit itself does not change: by Bayes's
 * rule, each class's probability is multiplied by its prior over its share of the training rows.
 */
public final class ClassPriors {
  @FunctionalInterface
  private interface Rule {
    double[] weights(List<String> classes, double[] counts);
  }

  private final Rule rule;

  private ClassPriors(Rule rule) {
    this.rule = rule;
  }

  /** As common as in the training table, which changes nothing. */
  public static ClassPriors observed() {
    return new ClassPriors((classes, counts) -> counts);
  }

  /** All equally common, which favours the mean recall over the error rate. */
  public static ClassPriors balanced() {
    return new ClassPriors((classes, counts) -> Vectors.of(counts.length, k -> 1));
  }

  /** A positive number for every class. Only their ratios matter. */
  public static ClassPriors of(Map<String, Double> priors) {
    Map<String, Double> copy = new TreeMap<>(priors);
    copy.forEach(
        (name, prior) -> {
          if (!(prior > 0 && prior < 1e100)) {
            throw new InputException(
                "--class-weight gives '" + name + "' the prior " + prior + ". It must be above 0.");
          }
        });
    return new ClassPriors((classes, counts) -> match(copy, classes));
  }

  private static double[] match(Map<String, Double> priors, List<String> classes) {
    double[] weights = new double[classes.size()];
    priors.forEach(
        (name, prior) -> {
          List<String> alike = classes.stream().filter(name::equalsIgnoreCase).toList();
          int k = classes.indexOf(alike.size() == 1 ? alike.get(0) : name);
          if (k < 0 || weights[k] > 0) {
            throw new InputException(
                "--class-weight names '%s'%s. The classes are: %s."
                    .formatted(
                        name,
                        k < 0 ? ", which is not a class" : " twice",
                        String.join(", ", classes)));
          }
          weights[k] = prior;
        });
    for (int k = 0; k < weights.length; k++) {
      if (weights[k] == 0) {
        throw new InputException(
            "--class-weight gives no prior for '"
                + classes.get(k)
                + "'. Give one for every class.");
      }
    }
    return weights;
  }

  /** The priors, summing to 1. */
  double[] resolve(List<String> classes, double[] counts) {
    return shares(rule.weights(classes, counts));
  }

  static double[] shares(double[] weights) {
    double total = Vectors.sum(weights.length, k -> weights[k]);
    return Vectors.of(weights.length, k -> weights[k] / total);
  }
}
