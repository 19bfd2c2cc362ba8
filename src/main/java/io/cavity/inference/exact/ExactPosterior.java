package io.cavity.inference.exact;

import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.Observations;
import io.cavity.inference.Predictor;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.kernel.Gram;
import io.cavity.linalg.Lazy;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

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
    super(guide.algebra(), guide.covariance(), guide.likelihood(), guide.rows(), guide.solutions());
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
    return withPredictor(ready -> work.apply(((Sampled) ready).fields));
  }

  @Override
  protected Predictor predictor() {
    return new Sampled();
  }

  @Override
  public List<double[]> coefficients() {
    return withDraws(fields -> fields.stream().map(Draws::coefficients).toList());
  }

  @Override
  public List<Fields> leavingGroupsOut(Observations data, List<Fields> cavities) {
    return guide.leavingGroupsOut(data, cavities);
  }

  @Override
  public List<Fields> predict(double[][] newRows) {
    int n = newRows.length;
    List<Fields> all =
        Stream.generate(
                () -> new Fields(new double[n], new double[n], new double[n], new double[n]))
            .limit(solutions().size())
            .toList();
    return n == 0
        ? all
        : withPredictor(
            ready -> {
              algebra()
                  .workers()
                  .forEachRun(
                      n,
                      BLOCK,
                      (from, to) ->
                          ((Sampled) ready)
                              .write(Arrays.copyOfRange(newRows, from, to), all, from));
              return all;
            });
  }

  /** The features are the kernel values with the training rows. */
  private final class Sampled implements Predictor {
    private final List<Draws> fields = new ArrayList<>();
    private final Gram gram = new Gram(algebra(), covariance(), rows());

    Sampled() {
      int count = solutions().size();
      try {
        for (int k = 0; k < count; k++) {
          int done = k;
          fields.add(
              new Draws(
                  guide,
                  k,
                  sampling,
                  (task, share) -> progress.update(task, (done + share) / count)));
        }
      } catch (RuntimeException e) {
        close();
        throw e;
      }
    }

    void write(double[][] block, List<Fields> into, int first) {
      try (Matrix kernelValues = features(block)) {
        double[] priors = covariance().variances(block);
        for (int k = 0; k < fields.size(); k++) {
          fields.get(k).at(kernelValues.toColumns(), priors).copyInto(into.get(k), first);
        }
      }
    }

    @Override
    public Matrix features(double[][] rows) {
      return gram.against(rows);
    }

    @Override
    public double[] weights(int field) {
      return fields.get(field).coefficients();
    }

    @Override
    public void factors(int field, Matrix features, Matrix x, Matrix y) {
      fields.get(field).factors(features.toColumns(), x, y);
    }

    @Override
    public long bytes() {
      return fields.stream().mapToLong(Draws::bytes).sum();
    }

    @Override
    public void close() {
      gram.close();
      fields.forEach(Draws::close);
    }
  }
}
