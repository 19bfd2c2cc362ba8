package io.cavity.inference.exact;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.Solution;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.likelihood.ObservationModel;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * TAP tunes, and then guides the particles. Where it has no solution, as with flips and no noise,
 * its solution with more noise guides them.
 */
public record ExactInference(Inference tuner, Sampling sampling, Progress progress)
    implements Inference.TunedBy {
  /**
   * Beyond this error in ln Z few particles carry the weight, and the errors themselves are in
   * doubt.
   */
  private static final double DOUBTFUL = 0.04;

  /** Beyond this, fewer than about four runs count. */
  private static final double HOPELESS = 0.5;

  /** The noises that a guide may add, as shares of the prior variance. */
  private static final double[] SOFTENINGS = {1e-3, 1e-2, 0.1, 1};

  @Override
  public Result fit(GaussianProcess process, List<Solution.Start> starts) {
    List<Notice> notices = new ArrayList<>();
    Result guide = guide(process, starts, notices);
    if (observations().count() == 0) {
      return guide;
    }
    DensePosterior solved = (DensePosterior) guide.posterior();
    List<Fields> cavities = guide.leaveOneOut().fields().orElseThrow();
    List<Solution> solutions =
        IntStream.range(0, cavities.size())
            .mapToObj(k -> solved.solutions().get(k).with(cavities.get(k).variances()))
            .toList();
    DensePosterior guiding =
        new DensePosterior(process.among(observations().groups()), solved.rows(), solutions, 0);
    ExactPosterior posterior = new ExactPosterior(guiding, sampling, Optional.empty(), progress);
    double error = posterior.logEvidenceError().orElseThrow();
    if (error > HOPELESS) {
      throw new ConvergenceException(
          Code.NOT_CONVERGED,
          "The Monte Carlo runs disagree so much that a few outweigh all the rest, and no error can be given. Raise {samples} from %s, or the {noise}.",
          sampling.runs() * sampling.particles());
    }
    if (error > DOUBTFUL) {
      notices.add(
          Notice.of(
              Code.APPROXIMATE_RESULT,
              "The Monte Carlo runs disagree: the log evidence is uncertain by %s or more, and may be too low. Raise {samples} from %s, or the {noise}.",
              String.format(Locale.ROOT, "%.2f", error),
              sampling.runs() * sampling.particles()));
    }
    return new Result(
        posterior, guide.weightByStratum(), guide.leaveOneOut(), guide.convergence(), notices);
  }

  private Result guide(GaussianProcess process, List<Solution.Start> starts, List<Notice> notices) {
    ObservationModel likelihood = process.likelihood();
    ObservationModel tried = likelihood;
    for (int attempt = 0; ; attempt++) {
      try {
        return tuner.fit(process.under(tried), attempt == 0 ? starts : List.of());
      } catch (ConvergenceException unsolved) {
        if (attempt == SOFTENINGS.length || likelihood.withNoise(0).isEmpty()) {
          throw unsolved;
        }
        if (attempt == 0) {
          notices.add(
              Notice.of(
                  Code.APPROXIMATE_RESULT,
                  "TAP did not converge here, so the sampling's guide and the leave-one-out estimate are TAP's with more noise."));
        }
        double more =
            SOFTENINGS[attempt] * Vectors.mean(process.prior(observations().rows()).variances());
        tried = likelihood.withNoise(likelihood.noise() + more).orElseThrow();
      }
    }
  }
}
