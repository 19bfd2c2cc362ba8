package io.cavity.evaluation;

import io.cavity.fit.Model;
import io.cavity.model.Predictions;
import io.cavity.numerics.Vectors;
import io.cavity.targets.Answers;

/**
 * An approximation beside the exact posterior, at the same hyperparameters.
 *
 * @param own its predictions for the test rows, or without those for the training rows
 * @param truth the exact ones
 */
public record Gap(Model model, Model exact, Answers own, Answers truth) {

  /** The approximation's log evidence less the exact one. */
  public double evidence() {
    return model.logEvidence() - exact.logEvidence();
  }

  public String method() {
    return model.origin().method().toString();
  }

  public String kernel() {
    return model.hyperparameters().kernel().toString();
  }

  /** Of classifiers, as is the largest. */
  public double meanProbability() {
    return Vectors.mean(byRow());
  }

  public double largestProbability() {
    return Vectors.maxAbs(byRow());
  }

  /** The largest for any class. */
  private double[] byRow() {
    return Vectors.of(
        own.size(), row -> Vectors.maxAbs(Vectors.minus(compared(own, row), compared(truth, row))));
  }

  /** Each field's own probability, since every method has its own calibration. */
  private static double[] compared(Answers predictions, int row) {

    return ((Predictions) predictions).plainProbabilities(row);
  }
}
