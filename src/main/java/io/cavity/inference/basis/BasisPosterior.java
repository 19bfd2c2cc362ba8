package io.cavity.inference.basis;

import io.cavity.inference.Fields;
import io.cavity.inference.Observations;
import io.cavity.inference.Posterior;
import io.cavity.inference.Predictor;
import io.cavity.inference.Site;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Lazy;
import io.cavity.linalg.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Fields known through M basis rows, in O(M²) numbers. With K_MM = L Lᵀ, a row has the features f =
 * L⁻¹k_M(x), whose weights have the prior N(0, I). What the features miss of the row's variance,
 * k(x, x) − ‖f‖², keeps its prior.
 *
 * <p>A triangle is given by its columns, each from the diagonal down.
 */
public final class BasisPosterior extends Posterior {

  /**
   * What online learning needs to go on exactly as if it had not stopped.
   *
   * @param capacity the most rows in the basis
   * @param redundancies see {@link Basis#redundancies}
   * @param bar how much a row must add to the mean for the full basis to be reviewed
   */
  public record Budget(int capacity, double[] redundancies, double bar) {}

  private static final int BLOCK = 256;

  /** How many times its prior a cavity variance may be. Only flips take it past the prior. */
  private static final double MOST_GROWTH = 1000;

  private final Basis basis;
  private final List<BasisWeights> weights;
  private final Lazy<Budget> budget;

  public BasisPosterior(
      Algebra algebra,
      Basis basis,
      ObservationModel likelihood,
      List<BasisWeights> weights,
      Supplier<Budget> budget) {
    super(algebra, basis.covariance(), likelihood, basis.rows(), weights.size());
    this.basis = basis;
    this.weights = List.copyOf(weights);
    this.budget = new Lazy<>(budget);
  }

  /** One that has not learnt online yet, which may fill its basis up to the capacity. */
  public static BasisPosterior fresh(
      Algebra algebra,
      Basis basis,
      ObservationModel likelihood,
      List<BasisWeights> weights,
      int capacity) {
    return new BasisPosterior(
        algebra, basis, likelihood, weights, () -> new Budget(capacity, basis.redundancies(), 0));
  }

  @Override
  protected Predictor predictor() {
    return new BasisPredictor();
  }

  /** L⁻ᵀμ. */
  @Override
  public List<double[]> coefficients() {
    double[][] root = Triangles.lower(basis.root());
    return weights.stream()
        .map(field -> Triangles.solveTransposed(root, field.mean(), root.length))
        .toList();
  }

  @Override
  public List<Fields> leavingGroupsOut(Observations data, List<Fields> cavities) {
    try (BasisGroups groups = new BasisGroups(this, basis, weights, data, cavities)) {
      return groups.leftOut();
    }
  }

  /**
   * Each field at rows that have been learnt, without their own labels: what those would turn into
   * this posterior.
   */
  public List<Fields> cavities(Observations learnt) {
    List<Fields> all = predict(learnt.rows());
    try (BasisFeatures features = new BasisFeatures(algebra(), basis)) {
      algebra()
          .workers()
          .forEachRun(
              learnt.count(),
              BLOCK,
              (from, to) -> {
                try (BasisFeatures.Block block = features.of(learnt.slice(from, to).rows())) {
                  double[] missed = block.missed();
                  for (int k = 0; k < all.size(); k++) {
                    Fields field = all.get(k);
                    for (int i = from; i < to; i++) {
                      double prior = block.variances()[i - from];
                      double own = Math.max(missed[i - from], Basis.RESOLUTION * prior);
                      Site site =
                          Site.withMoments(
                              likelihood().of(learnt.outcome(k, i)).blurred(own),
                              field.means()[i],
                              Math.max(0, field.variances()[i] - own),
                              MOST_GROWTH * prior);
                      field.means()[i] = site.cavityMean();
                      field.variances()[i] = site.cavityVariance() + own;
                    }
                  }
                }
              });
    }
    return all;
  }

  public Basis basis() {
    return basis;
  }

  public Budget budget() {
    return budget.get();
  }

  public List<BasisWeights> weights() {
    return weights;
  }

  @Override
  public double logEvidence() {
    return weights.stream().mapToDouble(BasisWeights::logEvidence).sum();
  }

  /** The features are those of the basis, w is μ, and C is Σ − I. */
  private final class BasisPredictor implements Predictor {
    private final BasisFeatures features = new BasisFeatures(algebra(), basis);
    private final List<Matrix> changes = new ArrayList<>();

    BasisPredictor() {
      for (BasisWeights field : weights) {
        Matrix change =
            algebra().matrixOfColumns(basis.size(), Triangles.symmetric(field.covariance()));
        change.addToDiagonal(-1);
        changes.add(change);
      }
    }

    @Override
    public Matrix features(double[][] rows) {
      return features.of(rows).features();
    }

    @Override
    public double[] weights(int field) {
      return weights.get(field).mean();
    }

    @Override
    public void factors(int field, Matrix f, Matrix x, Matrix y) {
      f.copyTo(x);
      algebra().multiply(1, changes.get(field), f, 0, y);
    }

    @Override
    public long bytes() {
      return (long) basis.size() * basis.size() * Double.BYTES * (1 + changes.size());
    }

    @Override
    public void close() {
      features.close();
      changes.forEach(Matrix::close);
    }
  }
}
