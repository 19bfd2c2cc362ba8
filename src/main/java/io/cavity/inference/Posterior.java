package io.cavity.inference;

import io.cavity.kernel.Gram;
import io.cavity.kernel.NewRows;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Retained;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One or more fields under the same prior, as some labels have left them. Native matrices are made
 * at the first prediction. Safe across threads.
 */
public abstract class Posterior {
  private static final int BLOCK = 512;

  protected final GaussianProcess process;
  private final double[][] rows;
  private final int fields;
  protected final Retained<Predictor> predictor = new Retained<>(this::predictor);

  protected Posterior(GaussianProcess process, double[][] rows, int fields) {
    this.process = process;
    this.rows = rows;
    this.fields = fields;
  }

  /** Asked for only if there are {@link #rows}. */
  protected abstract Predictor predictor();

  /** For each field, the a of its mean Σ_j a_j K(x, x_j) over the {@link #rows}. */
  public abstract List<double[]> coefficients();

  /** For each field, where a dense fit to the same rows, or to more, can start; or none. */
  public List<Solution.Start> starts() {
    return List.of();
  }

  /** Summed over the fields. */
  public abstract double logEvidence();

  /** The standard error of a sampled log evidence. That of an approximation is not known. */
  public OptionalDouble logEvidenceError() {
    return OptionalDouble.empty();
  }

  /**
   * Each field at each training row, had its whole group been left out. There is no refit: the
   * other rows keep their sites.
   *
   * @param cavities the same had only the row been left out
   */
  public abstract List<Fields> leavingGroupsOut(Observations data, List<Fields> cavities);

  public GaussianProcess process() {
    return process;
  }

  /** The rows that a new one is compared with: the training rows, or the basis. */
  public double[][] rows() {
    return rows;
  }

  /** Each field at new rows. */
  public final List<Fields> predict(double[][] newRows) {
    return inBlocks(newRows, this::predict);
  }

  /** The same by a function that predicts one block, and may add to it. */
  public final List<Fields> inBlocks(double[][] newRows, Function<NewRows, List<Fields>> each) {
    if (newRows.length == 0) {
      return Collections.nCopies(fields, process.prior(newRows));
    }
    Supplier<List<Fields>> all =
        () ->
            Fields.joinEach(
                process.workers().mapRuns(newRows, block(), some -> each.apply(NewRows.of(some))));
    // All threads make the matrices, before they go their ways.
    return rows.length == 0 ? all.get() : predictor.use(ready -> all.get());
  }

  /** How many rows are best predicted at a time. */
  public int block() {
    return BLOCK;
  }

  /** At one block of rows. */
  public List<Fields> predict(NewRows block) {
    return rows.length == 0
        ? Collections.nCopies(fields, process.prior(block.get()))
        : predictor.use(ready -> ready.predict(block));
  }

  /** Each field at some rows together. */
  public List<JointField> joint(NewRows some) {
    return predictor.use(ready -> ready.joint(some));
  }

  /** The covariance between each of some rows and each of others, averaged over the fields. */
  public double[][] covariances(double[][] some, double[][] others) {
    if (rows.length > 0) {
      return predictor.use(ready -> ready.covariances(some, others));
    }
    try (Gram gram = process.gram(others);
        Matrix between = gram.against(some)) {
      return between.toColumns();
    }
  }
}
