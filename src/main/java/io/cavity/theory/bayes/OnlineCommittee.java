package io.cavity.theory.bayes;

import io.cavity.Require;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import org.apache.commons.math3.ode.nonstiff.DormandPrince54Integrator;

/**
 * Online learning in the fully connected committee: dq/dα = (I − q) E Σ Z g gᵀ (I − q), for each
 * eigenvalue of q. Units that start alike stay alike, so without a hint it never specialises.
 */
public final class OnlineCommittee {
  private final CommitteeChannel channel;
  private final double start;

  private OnlineCommittee(CommitteeChannel channel, double start) {
    this.channel = channel;
    this.start = start;
  }

  /**
   * Of two or three units.
   *
   * @param hint the overlap q_d that each unit has with a teacher's unit before the first example
   */
  public static OnlineCommittee of(int units, double flip, double hint) {
    Require.that(hint >= 0 && hint <= 0.99, "{hint}", "from 0 to 0.99", hint);
    return new OnlineCommittee(new CommitteeChannel(units, flip), -Math.log1p(-hint));
  }

  /**
   * The same with each example picked from so many, at most 100: the one on which two draws from
   * the posterior most often disagree.
   */
  public OnlineCommittee fromPool(int size) {
    return new OnlineCommittee(new CommitteeChannel(channel.units(), channel.flip(), size), start);
  }

  /** One for each α, in the order given. The free entropy has no meaning here, and is 0. */
  public List<Committee.Solution> at(double... alphas) {
    for (double alpha : alphas) {
      Require.that(
          alpha >= 0 && alpha <= 1e6, "{alpha}", "from 0 to 1e6 for an online committee", alpha);
    }
    double last = Arrays.stream(alphas).max().orElse(0);
    // A pool ranks the nodes of the rule, which makes the rates a little rough.
    var integrator =
        channel.pool() == 1
            ? new DormandPrince54Integrator(0, 0.5, 1e-9, 1e-6)
            : new DormandPrince54Integrator(0, 0.5, 1e-5, 3e-4);
    DoubleFunction<double[]> depths =
        Overlaps.pathOfLogs(this::logRates, new double[] {start, start}, last, integrator);
    return Arrays.stream(alphas).mapToObj(alpha -> solution(alpha, depths.apply(alpha))).toList();
  }

  /** Of the depths of Q and q_d, in α. */
  private double[] logRates(double[] depths) {
    Overlap common = common(depths);
    Overlap contrast = contrast(depths);
    CommitteeChannel.Averages at = channel.at(common, contrast, panels());
    return new double[] {
      Math.log(at.common()) - common.depth(),
      Math.log(start == 0 ? 0 : at.contrast()) - contrast.depth()
    };
  }

  /**
   * How finely the fields are integrated. Units that are alike have one field, which is cheap. A
   * pool picks from a narrow range of fields, and so needs more nodes.
   */
  private int panels() {
    if (start == 0) {
      return channel.pool() == 1 ? 2 : 64;
    }
    return (int) Math.ceil(Math.sqrt(channel.pool()) / 3);
  }

  private Overlap common(double[] depths) {
    return new Overlap(Math.max(depths[0], contrast(depths).depth()));
  }

  private Overlap contrast(double[] depths) {
    return new Overlap(Math.max(start, depths[1]));
  }

  private Committee.Solution solution(double alpha, double[] depths) {
    Overlap contrast = contrast(depths);
    CommitteeChannel.Averages at = channel.at(common(depths), contrast, start == 0 ? 32 : 2);
    double shared = contrast.variance() - common(depths).variance();
    double overlap = contrast.value() + shared / channel.units();
    CurvePoint point = new CurvePoint(alpha, overlap, at.bayesError(), at.gibbsError(), 0);
    return new Committee.Solution(point, contrast.value(), shared, 0);
  }
}
