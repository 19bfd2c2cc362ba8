package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.NoticeTexts;
import io.cavity.inference.Fields;
import io.cavity.model.state.ClassProbabilities;
import java.util.Arrays;
import java.util.List;

/** A classifier's answers for some rows, which count from 0. Immutable. */
public final class Predictions {
  private final List<String> classes;
  private final List<Fields> fields;
  private final double[][] logProbabilities;
  private final int[] choices;
  private final List<Notice> notices;

  /** Internal. */
  public Predictions(
      List<String> classes,
      ClassProbabilities probabilities,
      List<Fields> fields,
      List<Notice> notices) {
    this.classes = classes;
    this.fields = fields;
    this.notices = List.copyOf(notices);
    logProbabilities = new double[fields.get(0).count()][];
    choices = new int[logProbabilities.length];
    for (int row = 0; row < choices.length; row++) {
      logProbabilities[row] = probabilities.logProbabilities(fields, row);
      choices[row] = probabilities.choose(logProbabilities[row], fields, row);
    }
  }

  public int size() {
    return choices.length;
  }

  public List<String> classes() {
    return classes;
  }

  /** The most probable class; empty for a model that has seen no label. */
  public String label(int row) {
    return choices[row] < 0 ? "" : classes.get(choices[row]);
  }

  public double probability(int row, String className) {
    if (!classes.contains(className)) {
      throw new InputException(
          Code.UNKNOWN_CLASS,
          "'%s' is not a class. They are: %s.",
          className,
          String.join(", ", classes));
    }
    return Math.exp(logProbability(row, classes.indexOf(className)));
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

  /** What had to be assumed about these rows, such as a blank cell or an unseen category. */
  public List<String> warnings() {
    return NoticeTexts.of(notices);
  }

  /** The same with their codes. */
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

  /** Internal: one field for up to two classes, and otherwise one for each. */
  public List<Fields> fields() {
    return fields;
  }

  private Fields onlyField() {
    if (fields.size() != 1) {
      throw new IllegalStateException("Only a model of two classes has a single field");
    }
    return fields.get(0);
  }
}
