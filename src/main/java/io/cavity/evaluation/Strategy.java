package io.cavity.evaluation;

import java.util.Locale;

/** A way to spend labels, in a {@link LearningCurve}. */
public enum Strategy {
  /** Rows at random, fitted all at once by the trainer's method. */
  RANDOM,
  /** The same rows, in one online pass. */
  ONLINE,
  /** Rows that the model chooses, starting from no labels. */
  QUERY;

  /** The name in options and output. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
