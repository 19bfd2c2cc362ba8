package io.cavity.theory.bayes;

import io.cavity.Require;
import io.cavity.theory.bayes.CommitteeChannel.Averages;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;

/**
 * Batch learning in the fully connected committee machine, whose two or three units see the same
 * inputs. α counts examples for each input, and the overlap is the matrix q_d I + q_a 11ᵀ/K.
 */
public final class Committee {
  private static final Overlap NONE = new Overlap(0);

  /**
   * The values of α at which the units specialise. All three agree if the change is continuous.
   *
   * @param spinodal from here a specialised solution exists
   * @param equalFreeEntropy from here it is the Bayes-optimal one
   * @param instability from here the symmetric solution is unstable, so an algorithm leaves it
   */
  public record Transition(double spinodal, double equalFreeEntropy, double instability) {
    public boolean isContinuous() {
      return spinodal == instability;
    }
  }

  /**
   * A stable solution. The overlap of its point is the diagonal element, q_d + q_a/K.
   *
   * @param specialisation q_d
   * @param shared q_a
   */
  public record Solution(
      CurvePoint point, double specialisation, double shared, double freeEntropy) {
    public boolean isSpecialised() {
      return specialisation > 0;
    }
  }

  private final CommitteeChannel channel;
  private final SpecialisedBranch branch;
  private final double spinodalAngle;
  private final Transition transition;

  private Committee(CommitteeChannel channel) {
    this.channel = channel;
    branch = new SpecialisedBranch(channel);
    spinodalAngle = fold(branch);
    double spinodal = Math.exp(branch.logAlpha(spinodalAngle));
    double instability = Math.exp(branch.logAlpha(SpecialisedBranch.WIDEST));
    double equal =
        spinodal == instability ? spinodal : Overlaps.root(this::advantage, spinodal, instability);
    transition = new Transition(spinodal, equal, instability);
  }

  /** Each training label changes its sign with the probability κ given. */
  public static Committee of(int units, double flip) {
    return new Committee(new CommitteeChannel(units, flip));
  }

  public Transition transition() {
    return transition;
  }

  /** The solution with the larger free entropy. */
  public Solution optimal(double alpha) {
    Solution reached = reached(alpha);
    return specialised(alpha).filter(s -> s.freeEntropy > reached.freeEntropy).orElse(reached);
  }

  /** The solution that TAP iteration finds from a start that knows nothing of the teacher. */
  public Solution reached(double alpha) {
    Require.notNegative("{alpha}", alpha);
    return alpha <= transition.instability() ? symmetricAt(alpha) : specialisedAt(alpha);
  }

  /** The optimal curve at rising α, with one more point on each side of a jump. */
  public List<CurvePoint> optimalCurve(double[] alphas) {
    return withJumps(alphas).mapToObj(alpha -> optimal(alpha).point()).toList();
  }

  /** Likewise the reached curve, where it is not the optimal one. */
  public List<CurvePoint> trappedCurve(double[] alphas) {
    double from = transition.equalFreeEntropy();
    double to = transition.instability();
    return withJumps(alphas)
        .filter(alpha -> from < to && alpha > from && alpha < to * 1.00002)
        .mapToObj(alpha -> reached(alpha).point())
        .toList();
  }

  private DoubleStream withJumps(double[] alphas) {
    DoubleStream jumps =
        DoubleStream.of(transition.equalFreeEntropy(), transition.instability())
            .flatMap(at -> DoubleStream.of(at * 0.99999, at * 1.00001))
            .filter(at -> at > alphas[0] && at < alphas[alphas.length - 1]);
    return DoubleStream.concat(DoubleStream.of(alphas), jumps).sorted();
  }

  /** Empty up to the spinodal. */
  public Optional<Solution> specialised(double alpha) {
    Require.notNegative("{alpha}", alpha);
    return alpha > transition.spinodal() ? Optional.of(specialisedAt(alpha)) : Optional.empty();
  }

  /** The angle at which α is least. */
  private static double fold(SpecialisedBranch branch) {
    var logAlpha = new UnivariateObjectiveFunction(branch::logAlpha);
    SearchInterval angles = new SearchInterval(1e-3, SpecialisedBranch.WIDEST);
    BrentOptimizer search = new BrentOptimizer(1e-10, 1e-10);
    double angle =
        search.optimize(new MaxEval(1000), logAlpha, GoalType.MINIMIZE, angles).getPoint();
    boolean folds = branch.logAlpha(angle) < branch.logAlpha(SpecialisedBranch.WIDEST) - 1e-4;
    return folds ? angle : SpecialisedBranch.WIDEST;
  }

  private double advantage(double alpha) {
    return specialisedAt(alpha).freeEntropy() - symmetricAt(alpha).freeEntropy();
  }

  private Solution symmetricAt(double alpha) {
    double deepest = branch.common(SpecialisedBranch.WIDEST).depth() + 0.1;
    Overlap common =
        Overlaps.batch(q -> Math.log(channel.at(q, NONE, 2).common()) - q.depth(), alpha, deepest);
    return solution(alpha, common, NONE, channel.at(common, NONE, 32));
  }

  private Solution specialisedAt(double alpha) {
    // The search is for the logarithm of a fraction of the spinodal's angle; α θ is of order 1.
    double beyond = Math.max(0, Math.log(alpha) - branch.logAlpha(spinodalAngle));
    double target = branch.logAlpha(spinodalAngle) + beyond;
    double logFraction =
        Overlaps.root(x -> branch.logAlpha(spinodalAngle * Math.exp(x)) - target, -beyond - 5, 0);
    double angle = spinodalAngle * Math.exp(logFraction);
    return solution(
        alpha, branch.common(angle), Overlap.ofGibbsAngle(angle), branch.averages(angle));
  }

  private Solution solution(double alpha, Overlap common, Overlap contrast, Averages at) {
    int units = channel.units();
    double shared =
        contrast.variance() * Math.max(0, -Math.expm1(contrast.depth() - common.depth()));
    double prior =
        (common.value() - common.depth() + (units - 1) * (contrast.value() - contrast.depth())) / 2;
    return new Solution(
        new CurvePoint(
            alpha, contrast.value() + shared / units, at.bayesError(), at.gibbsError(), 0),
        contrast.value(),
        shared,
        prior - alpha * (at.doubt() + channel.noiseEntropy()));
  }
}
