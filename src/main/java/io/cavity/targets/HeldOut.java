package io.cavity.targets;

import java.util.List;
import java.util.OptionalDouble;

/**
 * Answers beside the labels that they had not seen, from one fit or pooled over several. A target's
 * {@link Scores} must be this too, if its models are to be cross-validated and compared.
 */
public interface HeldOut {
  /** One way to score such rows. Its {@code toString} is its key in output. */
  interface Measure {
    /** For people. */
    String words();

    /** Whether it is in the label's units. */
    default boolean isInUnits() {
      return false;
    }

    /** Over these folds together; empty where it is undefined. */
    OptionalDouble over(List<HeldOut> folds);
  }

  Summary summary();

  /** Each row's label, answers and weight. */
  List<Answers.Column> columns();

  /** These rows and then those of more fits to the same target. */
  HeldOut and(List<HeldOut> more);

  static HeldOut pooled(List<HeldOut> folds) {
    return folds.get(0).and(folds.subList(1, folds.size()));
  }

  /** In the terms of a fit to the whole table, which may know labels that a fold did not. */
  default HeldOut under(Target whole) {
    return this;
  }
}
