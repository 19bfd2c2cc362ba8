package io.cavity.inference;

import io.cavity.kernel.matrix.Slopes;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Axis;
import io.cavity.parameter.Parameter;
import java.util.Arrays;

/**
 * The part of the noise that the training rows of a group have in common, as the visits of one
 * patient do. Without it only the kernel could explain why their labels agree, and a fit would
 * learn to recognise groups by idle columns.
 *
 * <p>With the share ρ of the noise v, the training rows have the covariance K + ρ v G, where G is 1
 * within a group, and their likelihood keeps the noise (1 − ρ) v. So a row of a new group depends
 * on K as it does without groups.
 *
 * <p>As ρ nears 1 the rows of a group become one step, told many times over, and a mean-field
 * method counts it each time. So the covariance takes a share of 0.8 at most, and beyond that the
 * rows' weights fall, until a whole group counts as one row.
 *
 * @param noise v
 * @param groups a number that the rows of a group share, for each training row
 */
public record SharedNoise(double share, double noise, int[] groups) {
  public static final SharedNoise NONE = new SharedNoise(0, 0, new int[0]);

  /** That of ρ as a hyperparameter. */
  public static final String NAME = "shared_noise";

  /** The most of the noise that goes into the covariance. */
  private static final double MOST = 0.8;

  /**
   * ρ, which is 0 unless it is tuned or given. Groups that agree can be put down to the noise or to
   * a kernel that knows them by heart, and the evidence can hardly tell. So the search starts from,
   * and its prior favours, the share that would explain the agreement by itself. Past {@link #MOST}
   * the evidence has no slope, and ρ stays there.
   */
  public static Parameter share(Observations data) {
    double typical = Vectors.clamp(Math.sin(Math.PI / 2 * data.agreementInGroups()), 0.1, 0.999);
    Axis axis = Axis.Warp.BELOW_ONE.between(1e-4, typical, typical > MOST ? 0.9999 : MOST);
    return Parameter.of(NAME, axis, 2).untunedAt(0);
  }

  /** How much of its weight each row keeps, in a group of this size. */
  public double discount(int size) {
    return 1 / (1 + (size - 1) * Math.pow(Math.max(0, share - MOST) / (1 - MOST), 2));
  }

  public SharedNoise among(int[] otherGroups) {
    return new SharedNoise(share, noise, otherGroups);
  }

  /** Among some of the rows, in this order. */
  public SharedNoise select(int[] rows) {
    return isIdle() ? this : among(Arrays.stream(rows).map(i -> groups[i]).toArray());
  }

  private boolean isIdle() {
    return share == 0 || groups.length == 0;
  }

  /** Whether a larger share would change only the rows' weights. */
  public boolean isSaturated() {
    return share > MOST + 1e-9;
  }

  /** What it adds to the prior variance of each training row. */
  public double added() {
    return isIdle() ? 0 : Math.min(share, MOST) * noise;
  }

  /**
   * The training rows' likelihood, from that of new rows. One that is no sum of noises is narrowed,
   * if its field has no scale of its own.
   */
  public ObservationModel leftOf(ObservationModel whole) {
    double left = 1 - Math.min(share, MOST);
    return isIdle()
        ? whole
        : whole
            .withNoise(left * whole.noise())
            .orElseGet(() -> whole.isScaleFree() ? new Narrowed(whole, Math.sqrt(left)) : whole);
  }

  /** Turns the lower triangle of K into that of K + ρ v G. */
  public void addTo(Matrix k) {
    double[] column = new double[k.rows()];
    double variance = added();
    for (int j = 0; j < column.length && !isIdle(); j++) {
      k.read(j, j, column);
      for (int i = j; i < column.length; i++) {
        column[i] += groups[i] == groups[j] ? variance : 0;
      }
      k.write(j, j, column);
    }
  }

  /**
   * The evidence's slopes in K's values, followed by that in the logarithm of what is {@link
   * #added}.
   */
  public Slopes after(Slopes inKernel, Slopes.Weights weights) {
    double[] column = new double[groups.length];
    double within = 0;
    for (int j = 0; j < column.length && !isIdle(); j++) {
      weights.column(j, column);
      within += column[j] / 2;
      for (int i = j + 1; i < column.length; i++) {
        within += groups[i] == groups[j] ? column[i] : 0;
      }
    }
    double[] slope = {added() * within};
    return share == 0
        ? inKernel
        : new Slopes(Vectors.join(inKernel.byValue(), slope), inKernel.overall());
  }
}
