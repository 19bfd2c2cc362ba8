package io.cavity.inference.basis;

import io.cavity.inference.Change;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Observations;
import io.cavity.inference.Posterior;
import io.cavity.inference.Predictor;
import io.cavity.inference.Site;
import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Lazy;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Workers;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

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
      GaussianProcess process, Basis basis, List<BasisWeights> weights, Supplier<Budget> budget) {
    super(process, basis.rows(), weights.size());
    this.basis = basis;
    this.weights = List.copyOf(weights);
    this.budget = new Lazy<>(budget);
  }

  /** One that has not learnt online yet, which may fill its basis up to the capacity. */
  public static BasisPosterior fresh(
      GaussianProcess process, Basis basis, List<BasisWeights> weights, int capacity) {
    Supplier<Budget> budget = () -> new Budget(capacity, basis.redundancies(), 0);
    return new BasisPosterior(process, basis, weights, budget);
  }

  /** The features are those of the basis, w is μ, and C is Σ. */
  @Override
  protected Predictor predictor() {
    BasisFeatures held = new BasisFeatures(process.algebra(), basis);
    Predictor.Features features = new Predictor.Features(held::of, Predictor.Base.MISSED, held);
    return new Predictor(process, features, weights.size(), k -> part(weights.get(k)));
  }

  private Predictor.Part part(BasisWeights field) {
    Algebra algebra = process.algebra();
    Matrix root = field.root(algebra).orElseThrow(process::stuck);
    UnaryOperator<Matrix> whitened =
        f -> {
          Matrix x = algebra.copy(f);
          algebra.multiplyTriangular(1, root.transpose(), x);
          return x;
        };
    return new Predictor.Part(field.mean(), new Change.Squares(algebra, whitened, 0), root);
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
    try (BasisGroups groups = new BasisGroups(process, basis, weights, data, cavities)) {
      return groups.leftOut();
    }
  }

  /**
   * Each field at rows that have been learnt, without their own labels: what those would turn into
   * this posterior.
   */
  public List<Fields> cavities(Observations learnt) {
    List<Fields> all = predict(learnt.rows());
    try (BasisFeatures features = new BasisFeatures(process.algebra(), basis)) {
      Workers.Run run = (from, to) -> takeSitesOut(features, learnt.slice(from, to), all, from);
      process.workers().forEachRun(learnt.count(), BLOCK, run);
    }
    return all;
  }

  private void takeSitesOut(
      BasisFeatures features, Observations some, List<Fields> all, int first) {
    try (BasisFeatures.Block block = features.of(some.rows())) {
      double[] missed = block.missed();
      for (int k = 0; k < all.size(); k++) {
        Fields field = all.get(k);
        for (int j = 0, i = first; j < some.count(); j++, i++) {
          double prior = block.variances()[j];
          double own = Math.max(missed[j], Basis.RESOLUTION * prior);
          RowTerm term = process.likelihood().of(some.outcome(k, j)).blurred(own);
          double seen = Math.max(0, field.variances()[i] - own);
          Site site = Site.withMoments(term, field.means()[i], seen, MOST_GROWTH * prior);
          field.means()[i] = site.cavityMean();
          field.variances()[i] = site.cavityVariance() + own;
        }
      }
    }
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
}
