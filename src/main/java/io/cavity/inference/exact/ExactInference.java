package io.cavity.inference.exact;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.Inference;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.Likelihood;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * TAP tunes, and then guides the particles. Where TAP has no solution, as with flips and no noise,
 * naive mean field guides them.
 */
public record ExactInference(Inference tap, Inference naive, Sampling sampling, Progress progress)
    implements Inference {
  /**
   * Beyond this error in ln Z few particles carry the weight, and the errors themselves are in
   * doubt.
   */
  private static final double DOUBTFUL = 0.04;

  @Override
  public Observations observations() {
    return tap.observations();
  }

  @Override
  public Trial trial(Covariance covariance, Likelihood likelihood, double tolerance) {
    return tap.trial(covariance, likelihood, tolerance);
  }

  @Override
  public Result fit(Covariance covariance, Likelihood likelihood, List<Solution.Start> starts) {
    List<Notice> notices = new ArrayList<>();
    Result guide;
    try {
      guide = tap.fit(covariance, likelihood, starts);
    } catch (ConvergenceException unsolved) {
      guide = naive.fit(covariance, likelihood, List.of());
      notices.add(
          Notice.of(
              Code.APPROXIMATE_RESULT,
              "TAP did not converge here, so the sampling's guide and the leave-one-out estimate are naive mean field's."));
    }
    if (observations().count() == 0) {
      return guide;
    }
    DensePosterior solved = (DensePosterior) guide.posterior();
    List<Fields> cavities = guide.leaveOneOut().fields().orElseThrow();
    List<Solution> solutions =
        IntStream.range(0, cavities.size())
            .mapToObj(k -> solved.solutions().get(k).with(cavities.get(k).variances()))
            .toList();
    ExactPosterior posterior =
        new ExactPosterior(
            new DensePosterior(solved.algebra(), covariance, likelihood, solved.rows(), solutions),
            sampling,
            Optional.empty(),
            progress);
    double error = posterior.estimate().error();
    if (error > DOUBTFUL) {
      notices.add(
          Notice.of(
              Code.APPROXIMATE_RESULT,
              "The Monte Carlo runs disagree: the log evidence is uncertain by %s or more, and may be too low. Raise {samples} from %s, or the {noise}.",
              String.format(Locale.ROOT, "%.2f", error),
              sampling.runs() * sampling.particles()));
    }
    return new Result(posterior, guide.masses(), guide.leaveOneOut(), guide.convergence(), notices);
  }
}
