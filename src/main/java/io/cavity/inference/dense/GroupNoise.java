package io.cavity.inference.dense;

import io.cavity.inference.Observations;
import io.cavity.kernel.matrix.Slopes;
import java.util.Optional;

/**
 * The part of the noise that the rows of a group share, while a kernel is tuned. Without it, only
 * the kernel could explain why their labels agree, and it would learn to recognise groups by idle
 * columns.
 *
 * <p>With r the shared part over the rest, the covariance is (1 + r) K + r v G, where G is 1 within
 * a group. One row's label then depends on K as it does without groups, so the tuned values suit
 * the final fit.
 */
final class GroupNoise {
  /** The prior on ln r, whose centre is also the start. */
  private static final double CENTRE = -1;

  private static final double DEVIATION = 2;
  private static final double MOST_STRIDE = 0.4;

  private final int[] groups;
  private double logRatio = CENTRE;
  private double stride = MOST_STRIDE;
  private double heading;

  private GroupNoise(int[] groups) {
    this.groups = groups;
  }

  /** Empty unless there are several groups, and some have several rows. */
  static Optional<GroupNoise> of(Observations data) {
    int count = data.members().size();
    return count > 1 && count < data.count()
        ? Optional.of(new GroupNoise(data.groups()))
        : Optional.empty();
  }

  /** Turns K, of the first rows, into that covariance. */
  void addTo(DensePrior prior, double noise) {
    double ratio = Math.exp(logRatio);
    prior.amend(
        (j, column) -> {
          for (int i = j; i < column.length; i++) {
            column[i] = (1 + ratio) * column[i] + (groups[i] == groups[j] ? ratio * noise : 0);
          }
        });
  }

  /** The slopes of the evidence in K's values, after which r takes its own step up the evidence. */
  Slopes follow(DensePrior prior, Slopes.Weights weights, double noise) {
    double ratio = Math.exp(logRatio);
    Slopes plain = prior.gram.slopes(weights);
    double[] column = new double[prior.variances().length];
    double within = 0;
    for (int j = 0; j < column.length; j++) {
      weights.column(j, column);
      within += column[j] / 2;
      for (int i = j + 1; i < column.length; i++) {
        within += groups[i] == groups[j] ? column[i] : 0;
      }
    }
    double slope =
        ratio * (plain.overall() + noise * within) - (logRatio - CENTRE) / (DEVIATION * DEVIATION);
    double next = slope / Math.hypot(slope, 1);
    stride = Math.min(MOST_STRIDE, stride * (1 + next * heading / 2));
    heading = next;
    logRatio += stride * heading;
    return plain.times(1 + ratio);
  }
}
