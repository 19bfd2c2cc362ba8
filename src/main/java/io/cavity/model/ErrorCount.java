package io.cavity.model;

import io.cavity.targets.Summary;

/** The summary of a classifier's answers. The rate and the loss are by weight. */
public record ErrorCount(int rows, int errors, double errorRate, double logLoss)
    implements Summary {
  @Override
  public Figure error() {
    return new Figure("error rate", errorRate, Unit.SHARE);
  }

  @Override
  public Figure shownError() {
    return new Figure("errors", errors, Unit.ROWS);
  }
}
