package io.cavity.tuning;

import java.util.Locale;
import java.util.Optional;

/**
 * One number of a model, and how it came about.
 *
 * @param name the key in output and model files: the kind's own, or what a plug-in has called it
 * @param term for one that belongs to a term, that term's position in the kernel; otherwise 0
 * @param column for one of several of its name, the key: a length scale's column under ARD
 */
public record Hyperparameter(
    Kind kind, String name, int term, Optional<String> column, double value, Status status) {
  /** One that goes by the name of its kind. */
  public Hyperparameter(Kind kind, int term, Optional<String> column, double value, Status status) {
    this(kind, kind.toString(), term, column, value, status);
  }

  /** Which number it is. */
  public enum Kind {
    /** ℓ, by which inputs are divided. */
    LENGTH_SCALE,
    /** s, the factor on a kernel. */
    VARIANCE,
    /** b, the variance of a constant added to the field. */
    BIAS,
    /** v, the variance of noise on the field. */
    NOISE,
    /** κ, the chance that a label is flipped. */
    FLIP,
    /** Any other that a kernel declares. */
    OF_KERNEL,
    /** Any other that a likelihood declares. */
    OF_LIKELIHOOD,
    /** One of the many factors that refine a kernel, such as the weight of a column. */
    DETAIL;

    public boolean belongsToTerm() {
      return this == LENGTH_SCALE || this == VARIANCE || this == OF_KERNEL || this == DETAIL;
    }

    public boolean belongsToLikelihood() {
      return this == NOISE || this == FLIP || this == OF_LIKELIHOOD;
    }

    /** The key in output and model files. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Whether it was tuned, and whether the search was stopped by a bound. */
  public enum Status {
    FIXED,
    TUNED,
    AT_LOWER_BOUND,
    AT_UPPER_BOUND,
    /** At the centre of its prior, for want of labels to tune it on. */
    UNTUNED;

    public boolean isAtBound() {
      return this == AT_LOWER_BOUND || this == AT_UPPER_BOUND;
    }

    /** The name in output and model files. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  Hyperparameter at(double newValue, Status newStatus) {
    return new Hyperparameter(kind, name, term, column, newValue, newStatus);
  }
}
