package io.cavity.inference.online;

import io.cavity.inference.Fields;
import io.cavity.inference.Footprint;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Site;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.BasisPosterior;
import io.cavity.inference.basis.BasisWeights;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Bayesian online learning of one or more fields: after each label, the posterior is replaced by
 * the Gaussian with its mean and covariance. A row costs O(M²) for each field.
 *
 * <p>While the basis has room every row joins it, and this is the thesis's recursion for a and R in
 * other coordinates. After that a row is projected onto the basis, or takes the place of the row
 * that adds least to the mean (Csató and Opper, 2002). The arithmetic is plain Java in a fixed
 * order, so a result does not depend on where the stream was cut. Not thread-safe.
 */
public final class OnlineFields {
  /** A row whose residual is below this many slivers would bring nothing new to a full basis. */
  private static final double LEAST_NOVELTY = 1e3;

  /** Without noise or flips, a label this many nats from expected has no field to explain it. */
  private static final double IMPOSSIBLE = -500;

  /**
   * Where a field comes from when the fields change.
   *
   * @param field its position before
   * @param sign 1 to keep it, −1 for its negative, 0 to start from the prior instead
   */
  public record Heir(int field, int sign) {}

  private final Algebra algebra;
  private final ObservationModel likelihood;
  private final OnlineBasis basis;
  private final int capacity;
  private List<OnlineField> fields;
  private int room;
  private double bar;

  public OnlineFields(BasisPosterior start) {
    BasisPosterior.Budget budget = start.budget();
    algebra = start.process().algebra();
    likelihood = start.process().likelihood();
    basis = new OnlineBasis(start.basis(), budget.redundancies());
    capacity = budget.capacity();
    bar = budget.bar();
    room = basis.size();
    fields = start.weights().stream().map(weights -> new OnlineField(weights, room)).toList();
  }

  /** So many fields at their prior, with room for so many basis rows. */
  public static BasisPosterior prior(GaussianProcess process, int fields, int capacity) {
    Basis empty = new Basis(process.covariance(), new double[0][], new double[0][]);
    BasisWeights none = new BasisWeights(new double[0], new double[0][], 0);
    return BasisPosterior.fresh(process, empty, Collections.nCopies(fields, none), capacity);
  }

  /**
   * Learns a row's outcome in each field. A row that is refused changes nothing.
   *
   * @return each field at the row, as it was before
   */
  public List<Fields> learn(double[] row, List<Outcome> outcomes) {
    OnlineBasis.Projection projection = basis.project(row);
    double[] features = projection.features();
    List<Fields> before = new ArrayList<>();
    double[][] responses = new double[fields.size()][];
    Site[] sites = new Site[fields.size()];
    double[] logProbabilities = new double[fields.size()];
    for (int k = 0; k < sites.length; k++) {
      responses[k] = fields.get(k).response(features);
      double mean = Vectors.dot(features, fields.get(k).mean(), 0, features.length);
      double variance =
          projection.residual()
              + Math.max(0, Vectors.dot(features, responses[k], 0, features.length));
      RowTerm term = likelihood.of(outcomes.get(k));
      sites[k] =
          Site.atCavity(term, mean, variance + Math.max(0, projection.sliver() - term.noise()));
      logProbabilities[k] = sites[k].logZ();
      if (likelihood.isStrict() && logProbabilities[k] < IMPOSSIBLE) {
        throw process().inseparable();
      }
      before.add(new Fields(new double[] {mean}, new double[] {variance}));
    }
    if (admits(projection, sites)) {
      reserve(basis.size() + 1, fields.size());
      basis.add(projection);
      fields.forEach(OnlineField::extend);
    }
    for (int k = 0; k < sites.length; k++) {
      responses[k][features.length] = projection.ownFeature();
      fields.get(k).absorb(sites[k].tilted(), logProbabilities[k], responses[k]);
    }
    if (basis.size() > capacity) {
      dropLeastUseful();
    }
    return before;
  }

  /** The bar sinks between reviews, because the least useful row may have become less useful. */
  private boolean admits(OnlineBasis.Projection row, Site[] sites) {
    if (basis.size() < capacity) {
      return row.sliver() > 0;
    }
    bar *= 1 - 1.0 / capacity;
    double gain =
        row.residual() * Vectors.sum(sites.length, k -> sites[k].force() * sites[k].force());
    return gain > bar && row.residual() > LEAST_NOVELTY * row.sliver();
  }

  private void dropLeastUseful() {
    double[] uses = new double[basis.size()];
    fields.forEach(
        field -> Vectors.add(uses, 1, basis.contributions(field.mean()), 0, uses.length));
    int[] order = Vectors.order(uses);
    bar = uses[order[1]];
    Rotations rotations = basis.remove(order[0]);
    fields.forEach(field -> field.forget(rotations));
  }

  /** Grows by half at a time, so that a generous capacity costs nothing until it is used. */
  private void reserve(int size, int fieldCount) {
    int wanted = size <= room ? room : (int) Math.min(capacity + 1L, size * 3L / 2 + 16);
    Footprint.requireHeap(wanted, 2 * (1 + fieldCount)); // a snapshot needs as much again
    if (wanted > room) {
      room = wanted;
      basis.reserve(room);
      fields.forEach(field -> field.reserve(room));
    }
  }

  /** Replaces the fields, one for each heir. */
  public void inherit(List<Heir> heirs) {
    reserve(room, heirs.size());
    fields = heirs.stream().map(this::heir).toList();
  }

  private OnlineField heir(Heir heir) {
    return heir.sign == 0
        ? OnlineField.prior(basis.size(), room)
        : new OnlineField(fields.get(heir.field).weights(heir.sign), room);
  }

  /** Gives rows more numbers, which are zero in every row so far. */
  public void widen(Covariance covariance, UnaryOperator<double[]> layout) {
    basis.widen(covariance, layout);
  }

  public ObservationModel likelihood() {
    return likelihood;
  }

  /** An immutable copy. */
  public BasisPosterior posterior() {
    BasisPosterior.Budget budget = new BasisPosterior.Budget(capacity, basis.redundancies(), bar);
    List<BasisWeights> weights = fields.stream().map(field -> field.weights(1)).toList();
    return new BasisPosterior(process(), basis.snapshot(), weights, () -> budget);
  }

  private GaussianProcess process() {
    return new GaussianProcess(algebra, basis.covariance(), likelihood);
  }
}
