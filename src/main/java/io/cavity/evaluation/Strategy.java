package io.cavity.evaluation;

import io.cavity.inference.Method;
import java.util.Locale;
import java.util.Optional;

/** A way to spend labels, in a {@link LearningCurve}. */
public enum Strategy {
  /** Rows at random, fitted all at once by the trainer's method. */
  RANDOM,
  /** The same rows, in one online pass. */
  ONLINE,
  /** Rows that the model chooses, starting from no labels. */
  QUERY;

  /** The method that it fits by, unless that is the trainer's. */
  Optional<Method> method() {
    return this == ONLINE ? Optional.of(Method.ONLINE) : Optional.empty();
  }

  /** The name in options and output. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
