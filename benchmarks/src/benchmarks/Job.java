package benchmarks;

import io.cavity.fit.Model;
import io.cavity.model.Trainer;
import io.cavity.table.Table;

/** A hard fit that a seed draws. */
sealed interface Job permits RandomFit, RandomTableFit {
  /** Seeds from here on give tables with every kind of label and column. */
  int FIRST_TABLE = 10_000;

  /** From here on those tables have enough rows for single precision and other short cuts. */
  int FIRST_LONG = 100_000;

  static Job of(int seed) {
    return seed < FIRST_TABLE ? RandomFit.of(seed) : RandomTableFit.of(seed);
  }

  RandomFit.Approach approach();

  /** The line of the summary that it counts in. */
  String regime();

  Trainer trainer();

  Table table();

  default Model fit() {
    return trainer().model(table());
  }
}
