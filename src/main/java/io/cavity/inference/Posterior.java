package io.cavity.inference;

import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Lazy;
import io.cavity.linalg.Retained;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The fields that one or more solutions under the same prior predict. It holds O(n d) numbers until
 * the first prediction, which factors once. Safe across threads.
 */
public final class Posterior {
  private static final int BLOCK = 512;

  private final Algebra algebra;
  private final Covariance covariance;
  private final Likelihood likelihood;
  private final double[][] rows;
  private final List<Solution> solutions;
  private final Lazy<Retained<Predictor>> predictor;

  public Posterior(
      Algebra algebra,
      Covariance covariance,
      Likelihood likelihood,
      double[][] rows,
      List<Solution> solutions) {
    this.algebra = algebra;
    this.covariance = covariance;
    this.likelihood = likelihood;
    this.rows = rows;
    this.solutions = List.copyOf(solutions);
    this.predictor = new Lazy<>(this::factor);
  }

  private Retained<Predictor> factor() {
    footprint().require(1 + solutions.size());
    return new Retained<>(Predictor.of(algebra, covariance, likelihood, rows, solutions));
  }

  Footprint footprint() {
    return new Footprint(algebra, rows.length, Prior.inWeightSpace(covariance.formula(), rows));
  }

  public Algebra algebra() {
    return algebra;
  }

  public Covariance covariance() {
    return covariance;
  }

  public Likelihood likelihood() {
    return likelihood;
  }

  /** The training rows. */
  public double[][] rows() {
    return rows;
  }

  public List<Solution> solutions() {
    return solutions;
  }

  /** The fields of each solution at new rows. */
  public List<Fields> predict(double[][] newRows) {
    int count = newRows.length;
    List<Fields> all =
        Stream.generate(() -> new Fields(new double[count], new double[count]))
            .limit(solutions.size())
            .toList();
    if (count > 0) {
      Retained<Predictor> ready = predictor.get();
      algebra
          .workers()
          .forEachRun(
              count,
              BLOCK,
              (from, to) -> {
                List<Fields> block =
                    ready.use(p -> p.predict(Arrays.copyOfRange(newRows, from, to)));
                for (int k = 0; k < all.size(); k++) {
                  System.arraycopy(block.get(k).means(), 0, all.get(k).means(), from, to - from);
                  System.arraycopy(
                      block.get(k).variances(), 0, all.get(k).variances(), from, to - from);
                }
              });
    }
    return all;
  }

  /** The leave-one-out estimate of each solution. For TAP it costs nothing. */
  public List<Fields> leaveOneOut() {
    if (solutions.stream().allMatch(solution -> solution.cavityVariances() != null)) {
      return solutions.stream().map(LeaveOneOut::estimate).toList();
    }
    try (Prior prior = Prior.of(algebra, covariance, rows)) {
      return solutions.stream().map(s -> LeaveOneOut.estimate(s, prior, likelihood)).toList();
    }
  }
}
