package io.cavity.likelihood.quantity;

import io.cavity.Require;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.Probit;
import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.noise.Between;
import io.cavity.likelihood.noise.Noise;
import io.cavity.likelihood.noise.Outliers;
import io.cavity.likelihood.noise.Powered;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Axis;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A grade says that the field plus noise lies between two cuts. Outcomes are on the grades' own
 * scale, and the cuts are a rising warp from that to the field's. So a grade that comes after
 * tuning has cuts too, between or beyond the tuned ones.
 *
 * @param edges rising, halfway between the grades that were known when it was tuned
 * @param cuts the field at each edge
 * @param late for each edge of a grade that came after tuning, where it lies among those edges
 */
@SuppressWarnings("ArrayRecordComponent")
public record GradeCuts(
    double[] edges,
    double[] cuts,
    Map<Double, Double> late,
    double noise,
    Noise shape,
    boolean hasNoiseField)
    implements ObservationModel {
  /** The deviation of the noisy field that the search starts from. */
  private static final double WIDTH = 1.4;

  private static final double PRIOR_SPREAD = 2;
  private static final double LEAST_GAP = 1e-4;
  private static final double FARTHEST = 1e3;

  /** Every grade starts with this part of a row more than it has, so that none has no room. */
  private static final double SPARE = 0.5;

  /** The textbook's ordered probit, for grades that meet at these edges. */
  public static GradeCuts probit(double[] edges) {
    return new GradeCuts(edges, edges, Map.of(), 1, Noise.GAUSSIAN, false).among(edges);
  }

  /** The default, which allows for outliers and perhaps for noise that differs from row to row. */
  public static GradeCuts usual(double[] edges, boolean mayVary) {
    return new GradeCuts(edges, edges, Map.of(), 1, new Outliers(0), mayVary).among(edges);
  }

  /** The same kind for grades that meet at other edges, before any outcome is known. */
  public GradeCuts among(double[] others) {
    double[] known = others.length == 0 ? new double[1] : others;
    return new GradeCuts(known, known, Map.of(), 1, shape, hasNoiseField).fittedTo(List.of());
  }

  /** With the cuts that give each grade its share. */
  @Override
  public GradeCuts fittedTo(List<Outcome> outcomes) {
    double[] weights = new double[edges.length + 1];
    outcomes.forEach(y -> weights[edgesBelow(y.high())] += y.weight());
    double total = Arrays.stream(weights).sum();
    double spare = SPARE * (outcomes.isEmpty() ? 1 : Math.min(1, total / outcomes.size()));
    double[] starts = Vectors.times(WIDTH, deviates(weights, spare));
    return new GradeCuts(edges, starts, late, noise, shape, hasNoiseField);
  }

  /** Φ⁻¹ of the share up to each grade but the last. They rise strictly. */
  private static double[] deviates(double[] weights, double spare) {
    double[] shares = Vectors.shares(Vectors.of(weights.length, k -> weights[k] + spare));
    double[] all = new double[weights.length - 1];
    for (int j = 0; j < all.length; j++) {
      double z = Normal.quantile(Vectors.clamp(Vectors.sum(shares, 0, j + 1), 1e-12, 1 - 1e-12));
      all[j] = j == 0 ? z : Math.max(z, all[j - 1] + 10 * LEAST_GAP);
    }
    return all;
  }

  private int edgesBelow(double y) {
    int found = Arrays.binarySearch(edges, y);
    return found < 0 ? -found - 1 : found;
  }

  /** Whether two of these points have no tuned cut between them. */
  public boolean crowds(double[] points) {
    return Arrays.stream(points).mapToInt(this::edgesBelow).distinct().count() < points.length;
  }

  @Override
  public boolean admits(List<Outcome> outcomes) {
    return outcomes.stream()
        .flatMapToDouble(y -> DoubleStream.of(y.low(), y.high()))
        .allMatch(end -> Double.isInfinite(end) || Arrays.binarySearch(edges, end) >= 0);
  }

  /** The field at a point of the grades' scale. Beyond the edges it grows ever more slowly. */
  public double cut(double edge) {
    double y = late.getOrDefault(edge, edge);
    int last = edges.length - 1;
    int j = edgesBelow(y);
    if (Double.isInfinite(y) || (j <= last && edges[j] == y)) {
      return Double.isInfinite(y) ? y : cuts[j];
    }
    if (j > 0 && j <= last) {
      return cuts[j - 1] + (cuts[j] - cuts[j - 1]) * (y - edges[j - 1]) / (edges[j] - edges[j - 1]);
    }
    int end = Math.min(j, last);
    double past = (y - edges[end]) / usualStep();
    return cuts[end] + Math.copySign(reach() * Math.log1p(Math.abs(past)), past);
  }

  private double usualStep() {
    int last = edges.length - 1;
    return last == 0 ? 1 : (edges[last] - edges[0]) / last;
  }

  private double reach() {
    int last = edges.length - 1;
    return 2 * Math.max(WIDTH * Math.sqrt(noise), (cuts[last] - cuts[0]) / Math.max(1, last));
  }

  /**
   * For grades that have these points, edges and weights. Any that lie between the same tuned cuts
   * divide that room as a Gaussian field would for their shares, so a rare grade that came late
   * takes little of it.
   */
  public GradeCuts makingRoom(double[] points, double[] usual, double[] weights) {
    double[] placed = points.length < 2 ? usual : edgesByShares(points, usual, weights);
    return withLate(
        IntStream.range(0, usual.length)
            .filter(k -> placed[k] != usual[k])
            .boxed()
            .collect(Collectors.toMap(k -> usual[k], k -> placed[k])));
  }

  public GradeCuts withLate(Map<Double, Double> places) {
    return new GradeCuts(edges, cuts, Map.copyOf(places), noise, shape, hasNoiseField);
  }

  /** Where {@link #makingRoom} puts each of the usual edges, among the tuned ones. */
  public double[] edgesByShares(double[] points, double[] usual, double[] weights) {
    double[] below = deviates(weights, SPARE);
    DoubleUnaryOperator deviateAt =
        edge -> {
          int grades = (int) Arrays.stream(points).filter(point -> point <= edge).count();
          return grades == 0
              ? below[0] - 1
              : grades == points.length ? below[grades - 2] + 1 : below[grades - 1];
        };
    int last = edges.length - 1;
    double span = deviateAt.applyAsDouble(edges[last]) - deviateAt.applyAsDouble(edges[0]);
    double width =
        Vectors.clamp(span > 0 ? (cuts[last] - cuts[0]) / span : 0, reach() / 2, 3 * reach());
    return Vectors.of(
        usual.length,
        k -> {
          int j = edgesBelow(points[k]);
          if (j != edgesBelow(points[k + 1])) {
            return j + 1 == edgesBelow(points[k + 1]) ? edges[j] : usual[k];
          }
          int from = Math.max(0, j - 1);
          double past = below[k] - deviateAt.applyAsDouble(edges[from]);
          if (j > 0 && j <= last) {
            double whole = deviateAt.applyAsDouble(edges[j]) - deviateAt.applyAsDouble(edges[from]);
            return edges[from] + (edges[j] - edges[from]) * past / whole;
          }
          return edges[from]
              + Math.copySign(usualStep() * Math.expm1(width * Math.abs(past) / reach()), past);
        });
  }

  @Override
  public RowTerm of(Outcome y) {
    return Powered.of(
        new Between(cut(y.low()), cut(y.high()), shape, noise * y.noise(), 0), y.weight());
  }

  @Override
  public String name() {
    return shape instanceof Outliers ? Link.INTERVAL.toString() : Probit.USUAL.name();
  }

  /** The first cut, and the gap from each to the next. They start where they are now. */
  @Override
  public List<Parameter> parameters(Scales scales) {
    double curvature = 1 + 0.3 * scales.directions() * scales.directions() / cuts.length;
    List<Parameter> all = new ArrayList<>();
    Parameter ofNoise = Parameter.of(Parameter.NOISE, Axis.Warp.POSITIVE.between(1e-6, 1, 1e4), 3);
    all.add(ofNoise.heldAt(1));
    Axis first = Axis.Warp.LINEAR.between(-FARTHEST, cuts[0], FARTHEST);
    all.add(Parameter.of("first_cut", first, PRIOR_SPREAD).curving(scales.directions()));
    for (int j = 1; j < cuts.length; j++) {
      Axis gap = Axis.Warp.POSITIVE.between(LEAST_GAP, cuts[j] - cuts[j - 1], FARTHEST);
      all.add(Parameter.of(gapName(j), gap, PRIOR_SPREAD).curving(curvature));
    }
    all.addAll(shape.parameters(scales));
    return all;
  }

  /** Of the grade after so many cuts, counting grades from 1. */
  private static String gapName(int cutsBelow) {
    return "gap_" + (cutsBelow + 1);
  }

  @Override
  public GradeCuts at(Values values) {
    double given = values.get(Parameter.NOISE);
    Require.that(given > 0, "{noise}", "above 0 for grades", given);
    double[] found = new double[cuts.length];
    found[0] = values.get("first_cut");
    for (int j = 1; j < found.length; j++) {
      double gap = values.get(gapName(j));
      Require.positive("{parameter} " + gapName(j), gap);
      found[j] = found[j - 1] + gap;
    }
    return new GradeCuts(edges, found, late, given, shape.at(values), hasNoiseField);
  }

  /** The other's cuts, with noise that is as large beside them as its own is beside its own. */
  @Override
  public ObservationModel onScaleOf(ObservationModel other) {
    GradeCuts whole = (GradeCuts) other;
    double own = Vectors.variance(cuts);
    double ratio = own > 0 ? Vectors.variance(whole.cuts) / own : 1;
    return new GradeCuts(
        whole.edges, whole.cuts, whole.late, ratio * noise, whole.shape, hasNoiseField);
  }

  @Override
  public boolean isLogConcave() {
    return true;
  }

  @Override
  public boolean isStrict() {
    return false;
  }

  @Override
  public GradeCuts standIn(double other) {
    return new GradeCuts(edges, cuts, late, other, Noise.GAUSSIAN, false);
  }

  @Override
  public Optional<ObservationModel> withNoise(double other) {
    return Optional.of(new GradeCuts(edges, cuts, late, other, shape, hasNoiseField));
  }

  @Override
  public String remedy() {
    return "a smaller {variance} or more {noise}";
  }
}
