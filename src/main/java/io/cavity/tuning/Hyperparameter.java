package io.cavity.tuning;

import java.util.Locale;
import java.util.Optional;

/**
 * One number of a model, and how it came about.
 *
 * @param name the key in output and model files
 * @param term for one that belongs to a term, that term's position in the kernel; otherwise 0
 * @param column for one of several of its name, the key: a length scale's column under ARD
 */
public record Hyperparameter(
    Owner owner, String name, int term, Optional<String> column, double value, Status status) {
  /** The part of a model that has declared it. */
  public enum Owner {
    /** A term of the kernel. */
    TERM,
    /** The same, for one of the many factors that refine it, such as the weight of a column. */
    DETAIL,
    /** The constant that is added to the field. */
    BIAS,
    /** The share of the noise that the rows of a group have in common. */
    GROUPS,
    LIKELIHOOD;

    public boolean isTerm() {
      return this == TERM || this == DETAIL;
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

  public Hyperparameter at(double newValue, Status newStatus) {
    return new Hyperparameter(owner, name, term, column, newValue, newStatus);
  }

  Hyperparameter forColumn(String other) {
    return new Hyperparameter(owner, name, term, Optional.of(other), value, status);
  }
}
