package io.cavity.model;

import io.cavity.fit.Learner;
import io.cavity.table.Table;

/**
 * Learns one example at a time, in memory bounded by the basis. A learner changes and is not
 * thread-safe; its {@link #snapshot}s are immutable models. Get one from {@code Trainer.learner} or
 * {@link Classifier#learner}.
 *
 * <pre>{@code
 * OnlineLearner learner = Trainer.defaults().lengthScale(1).learner(List.of("no", "yes"), 2);
 * learner.learn(new double[] {0.3, -1.2}, "yes");
 * Classifier model = learner.snapshot();
 * }</pre>
 */
public final class OnlineLearner {
  private final Learner learner;

  OnlineLearner(Learner learner) {
    this.learner = learner;
  }

  /**
   * Learns one row of numbers, which stand for the training table's columns in order. The label may
   * be a new class.
   *
   * @return the row as it was predicted before its label was learnt
   */
  public Predictions learn(double[] row, String label) {
    return (Predictions) learner.learn(row, label);
  }

  /**
   * Learns the rows that have a label, in order. New classes and categories are taken up as they
   * come. If a cell cannot be read, no row is learnt.
   */
  public void learn(Table rows) {
    learner.learn(rows);
  }

  /** The running test error: each row so far, as predicted before its label was learnt. */
  public Assessment runningError() {
    return (Assessment) learner.runningError();
  }

  /** The model as it is now. It costs a copy of O(M²) numbers for each field. */
  public Classifier snapshot() {
    return new Classifier(learner.snapshot());
  }
}
