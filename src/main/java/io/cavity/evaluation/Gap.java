package io.cavity.evaluation;

import io.cavity.likelihood.Likelihood;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.numerics.Vectors;

/**
 * An approximation beside the exact posterior, at the same hyperparameters.
 *
 * @param own its predictions for the test rows, or without those for the training rows
 * @param truth the exact ones
 */
public record Gap(Classifier model, Classifier exact, Predictions own, Predictions truth) {

  /** The approximation's log evidence less the exact one. */
  public double evidence() {
    return model.logEvidence() - exact.logEvidence();
  }

  public double meanProbability() {
    return Vectors.mean(byRow());
  }

  public double largestProbability() {
    return Vectors.maxAbs(byRow());
  }

  /**
   * The largest for any class. Of many, each class is against the rest, since every method has its
   * own calibration.
   */
  private double[] byRow() {
    Likelihood likelihood = exact.hyperparameters().likelihood();
    return Vectors.of(
        own.size(),
        row ->
            Vectors.maxAbs(
                own.fields().size() == 1
                    ? Vectors.minus(own.probabilities(row), truth.probabilities(row))
                    : Vectors.of(
                        own.fields().size(),
                        k ->
                            Math.exp(own.fields().get(k).logProbability(row, 1, likelihood))
                                - Math.exp(
                                    truth.fields().get(k).logProbability(row, 1, likelihood)))));
  }
}
