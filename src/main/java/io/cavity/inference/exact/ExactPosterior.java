package io.cavity.inference.exact;

import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.Observations;
import io.cavity.inference.Predictor;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.kernel.Gram;
import io.cavity.kernel.NewRows;
import io.cavity.linalg.Lazy;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;

/**
 * The posterior by Monte Carlo. It holds only the mean-field solutions that guide the particles,
 * and its seed, so a saved model draws the same particles again at its first prediction.
 * Leave-one-out is the guide's.
 */
public final class ExactPosterior extends DensePosterior {
  private static final int BLOCK = 64;

  /** ln Z and its standard error, over all fields. */
  public record Estimate(double logEvidence, double error) {}

  private final DensePosterior guide;
  private final Sampling sampling;
  private final Lazy<Estimate> estimate;
  private final Progress progress;

  /** The estimate is known if the model has been saved. */
  public ExactPosterior(
      DensePosterior guide, Sampling sampling, Optional<Estimate> known, Progress progress) {
    super(guide.process(), guide.rows(), guide.solutions(), 0);
    this.guide = guide;
    this.sampling = sampling;
    this.progress = progress;
    this.estimate =
        new Lazy<>(() -> known.orElseGet(() -> withDraws(ExactPosterior::estimateFrom)));
  }

  private static Estimate estimateFrom(List<Draws> fields) {
    return new Estimate(
        Vectors.sum(fields.size(), k -> Particles.logMean(fields.get(k).logEvidences)),
        Math.sqrt(Vectors.sum(fields.size(), k -> Math.pow(fields.get(k).evidenceError(), 2))));
  }

  @Override
  public OptionalDouble logEvidenceError() {
    return OptionalDouble.of(estimate.get().error);
  }

  @Override
  public double logEvidence() {
    return estimate.get().logEvidence;
  }

  private <T> T withDraws(Function<List<Draws>, T> work) {
    return predictor.use(ready -> work.apply(drawsOf(ready)));
  }

  private static List<Draws> drawsOf(Predictor ready) {
    return ready.parts().stream().map(part -> (Draws) part.held()).toList();
  }

  /** The features are the kernel values with the training rows. */
  @Override
  protected Predictor predictor() {
    Predictor.Features features = new Predictor.Features(process.gram(rows()));
    return new Predictor(process, features, solutions().size(), this::draw);
  }

  private Predictor.Part draw(int field) {
    Progress own = (task, share) -> progress.update(task, (field + share) / solutions().size());
    Draws draws = new Draws(guide, field, sampling, own);
    return new Predictor.Part(draws.coefficients(), draws, draws);
  }

  @Override
  public List<double[]> coefficients() {
    return predictor.use(ready -> ready.parts().stream().map(Predictor.Part::weights).toList());
  }

  @Override
  public List<Fields> leavingGroupsOut(Observations data, List<Fields> cavities) {
    return guide.leavingGroupsOut(data, cavities);
  }

  @Override
  public int block() {
    return BLOCK;
  }

  @Override
  public List<Fields> predict(NewRows block) {
    return rows().length == 0
        ? super.predict(block)
        : predictor.use(ready -> average(ready, block));
  }

  private static List<Fields> average(Predictor ready, NewRows block) {
    try (Gram.Cross cross = ready.features(block)) {
      return drawsOf(ready).stream()
          .map(field -> field.at(cross.values(), cross.variances()))
          .toList();
    }
  }
}
