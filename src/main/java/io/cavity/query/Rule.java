package io.cavity.query;

import io.cavity.numerics.Vectors;
import io.cavity.targets.Answers;
import java.util.Locale;

/** How a row's worth is scored. Higher is better. */
public enum Rule {
  /**
   * The runner-up's probability over the best class's, which is 1 on a boundary. For two classes it
   * picks the smallest |mean|/√(variance + v), which is the thesis's rule.
   */
  UNCERTAINTY,
  /** The mutual information of label and field in bits, summed over the fields. */
  INFORMATION,
  /** The chance that two draws from the posterior name different classes. */
  COMMITTEE;

  double[] scores(Answers answers, long seed) {
    return switch (this) {
      case UNCERTAINTY -> Vectors.of(answers.size(), answers::uncertainty);
      case INFORMATION -> Vectors.of(answers.size(), answers::information);
      case COMMITTEE -> answers.disagreements(seed);
    };
  }

  /** The name in options. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
