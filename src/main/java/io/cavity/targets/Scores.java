package io.cavity.targets;

import java.util.OptionalDouble;

/** Answers beside the true labels, or the totals that a model has kept of them. */
public interface Scores {
  int rows();

  /** Of all rows. Every rate and mean is by weight, and every count by rows. */
  double weight();

  /** Whether some row does not count just once. */
  boolean isWeighted();

  /** The mean of −ln p(true label). */
  double logLoss();

  /**
   * Whether p is a density, so that the loss shifts with the label's units and has no natural 0.
   */
  default boolean isDensity() {
    return false;
  }

  /** The standard error of that mean, over groups where the rows have any. It takes two. */
  OptionalDouble logLossError();

  /** The same, with a standard error that allows for a further deviation of the mean loss. */
  default Scores doubting(double deviation) {
    return this;
  }

  Summary summary();

  /** The totals of guessing the same rows from the training labels alone. */
  Scores baseline();

  /** Whether the rest can be asked for, or there are totals alone. */
  boolean hasRows();

  /** One for each row that has a label. */
  Answers predictions();

  /** How a user finds a row again. */
  RowName name(int row);

  /** How many times a row counts. */
  double weight(int row);

  /** −ln p(true label) of one row. */
  double logLoss(int row);

  /** Its place among its target's strata. */
  int stratum(int row);
}
