package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.model.option.Options;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * How common each class is where a model will be used. The fit itself does not change: by Bayes's
 * rule, each class's probability is multiplied by its prior over its share of the training rows.
 */
public final class ClassPriors {
  private final boolean balanced;
  private final Map<String, Double> given;

  private ClassPriors(boolean balanced, Map<String, Double> given) {
    this.balanced = balanced;
    this.given = new TreeMap<>(given);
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
    if (text.equalsIgnoreCase("balanced")) {
      return balanced();
    }
    Map<String, Double> priors = new LinkedHashMap<>();
    // A name may itself hold commas and equals signs, as in "<=50K=0.7".
    for (String pair : text.split("(?<==[0-9.eE+-]{1,30}),", -1)) {
      int cut = pair.lastIndexOf('=');
      if (cut < 0
          || priors.put(
                  pair.substring(0, cut).strip(),
                  Options.number("{class-weight}", pair.substring(cut + 1)))
              != null) {
        throw new InputException(
            Code.BAD_VALUE,
            "{class-weight} must be balanced, or one prior for each class, such as No=0.9,Yes=0.1; not '%s'.",
            text);
      }
    }
    return of(priors);
  }

  /** A positive number for every class. Only their ratios matter. */
  public static ClassPriors of(Map<String, Double> priors) {
    ClassPriors result = new ClassPriors(false, priors);
    result.given.forEach(
        (name, prior) -> {
          if (!(prior > 0 && prior < 1e100)) {
            throw new InputException(
                Code.BAD_VALUE,
                "{class-weight} gives '%s' the prior %s. It must be above 0.",
                name,
                prior);
          }
        });
    return result;
  }

  /** Refuses priors that are not one for each of these classes. */
  void require(List<String> classes) {
    double[] weights = new double[classes.size()];
    given.forEach(
        (name, prior) -> {
          int k = find(name, classes);
          if (k < 0 || weights[k] > 0) {
            throw new InputException(
                Code.UNKNOWN_CLASS,
                "{class-weight} names '%s'%s. The classes are: %s.",
                name,
                k < 0 ? ", which is not a class" : " twice",
                String.join(", ", classes));
          }
          weights[k] = prior;
        });
    for (int k = 0; k < weights.length && !given.isEmpty(); k++) {
      if (weights[k] == 0) {
        throw new InputException(
            Code.NO_CLASS_PRIOR,
            "{class-weight} gives no prior for '%s'. Give one for every class.",
            classes.get(k));
      }
    }
  }

  private static int find(String name, List<String> classes) {
    List<String> alike = classes.stream().filter(name::equalsIgnoreCase).toList();
    return classes.indexOf(alike.size() == 1 ? alike.get(0) : name);
  }

  /** The priors, summing to 1. A class that came after they were given keeps its share. */
  double[] resolve(List<String> classes, double[] counts, List<Notice> notices) {
    double[] shares = Vectors.shares(counts);
    if (given.isEmpty()) {
      return balanced ? Vectors.shares(Vectors.of(counts.length, k -> 1)) : shares;
    }
    double[] weights = new double[counts.length];
    given.forEach(
        (name, prior) -> {
          if (find(name, classes) >= 0) {
            weights[find(name, classes)] = prior;
          }
        });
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

  /** Internal: the form kept in model files. */
  public Json toJson() {
    Json.Fields priors = Json.object();
    given.forEach(priors::put);
    return given.isEmpty() ? new Json.Text(balanced ? "balanced" : "observed") : priors;
  }

  /** Internal. */
  public static ClassPriors fromJson(Json json) {
    if (!(json instanceof Json.Fields priors)) {
      return new ClassPriors(json.text().equals("balanced"), Map.of());
    }
    Map<String, Double> given = new TreeMap<>();
    priors.keys().forEach(name -> given.put(name, priors.get(name).number()));
    return of(given);
  }

  /**
   * Internal: the rule that would give these priors, for a file of version 1, which holds only
   * them.
   */
  public static ClassPriors behind(List<String> classes, double[] shares, double[] priors) {
    if (Arrays.equals(shares, priors)) {
      return observed();
    }
    Map<String, Double> given = new TreeMap<>();
    classes.forEach(name -> given.put(name, priors[classes.indexOf(name)]));
    return Arrays.stream(priors).distinct().count() == 1 ? balanced() : of(given);
  }
}
