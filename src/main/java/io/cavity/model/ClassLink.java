package io.cavity.model;

import io.cavity.inference.Fields;
import io.cavity.likelihood.Outcome;
import java.io.Serializable;
import java.util.List;

/** What fields say of each class, before calibration and priors. Classes go by position. */
interface ClassLink extends Serializable {
  /** As it stands in a stream whose classes have had these weights. */
  default ClassLink inStream(double[] weights) {
    return this;
  }

  /** What a row of this class says of each field. */
  List<Outcome> outcomes(int k);

  /** The class's logit against the rest, or its ln p where there is one field. */
  double score(List<Fields> fields, int row, int k);

  /** Breaks a tie between classes: the larger wins. */
  double margin(List<Fields> fields, int row, int k);

  /** −1 if the class's own field is the negative of the one that it shares, and otherwise 1. */
  int sign(int k);

  /** Of a class's probability, whose prediction has these log odds. */
  Interval interval(List<Fields> fields, int row, int k, double logOdds, double level);

  /** Of a class's log odds, in the mean of the field that speaks for it. */
  double slope(List<Fields> fields, int row, int k);

  /** Of a label under one field, in bits. */
  double entropy(double mean, double variance);

  /** What a row's label would tell of the fields, in bits. */
  double information(List<Fields> fields, int row);

  /** For each row, the chance that two draws from the posterior give it different classes. */
  double[] disagreements(List<Fields> fields, long seed);

  /** With fewer than two classes known, the odds of the less likely answer. */
  double doubt(List<Fields> fields, int row);
}
