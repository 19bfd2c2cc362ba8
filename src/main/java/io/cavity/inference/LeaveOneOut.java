package io.cavity.inference;

import io.cavity.linalg.Lazy;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The fields at each training row, had that row been left out. The rows may be in other processes.
 */
public interface LeaveOneOut {
  /** Some totals over rows, of their fields and their labels. */
  interface Score extends Serializable {
    double[] of(List<Fields> leftOut, Observations rows);
  }

  /** Over all the rows, wherever they are. */
  double[] sum(Score score);

  /** The fields themselves, if the rows are here. */
  default Optional<List<Fields>> fields() {
    return Optional.empty();
  }

  /** For rows in this process. The fields are found when they are first asked for. */
  static LeaveOneOut of(Supplier<List<Fields>> source, Observations rows) {
    Lazy<List<Fields>> fields = new Lazy<>(source);
    return new LeaveOneOut() {
      @Override
      public double[] sum(Score score) {
        return score.of(fields.get(), rows);
      }

      @Override
      public Optional<List<Fields>> fields() {
        return Optional.of(fields.get());
      }
    };
  }
}
