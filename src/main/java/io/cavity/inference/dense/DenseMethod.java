package io.cavity.inference.dense;

import io.cavity.inference.Sites;
import io.cavity.kernel.matrix.Slopes;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A way to choose the cavity variances λ. At any λ the weights solve the same equations a = g, so
 * this is all that tells the dense methods apart.
 *
 * @param solve solves the equations of one field
 * @param matrices how many n × n matrices one field needs, K among them
 * @param leavesOneOut whether its λ are the leave-one-out variances, which otherwise cost a factor
 */
public record DenseMethod(
    Function<FieldEquations, Cavities> solve, int matrices, boolean leavesOneOut) {
  public static final DenseMethod TAP =
      new DenseMethod(field -> new TapRounds(field).solve(), 2, true);
  public static final DenseMethod NAIVE = new DenseMethod(DenseMethod::naive, 2, false);
  public static final DenseMethod LAPLACE = new DenseMethod(Laplace::solve, 3, false);
  public static final DenseMethod ENSEMBLE = new DenseMethod(Ensemble::solve, 4, false);

  /** λ is the prior variance K_ii, and the evidence is E₀ alone. Its G is diag r. */
  private static Cavities naive(FieldEquations equations) {
    Prior prior = equations.prior;
    Sites sites = equations.solveAt(prior.variances());
    Supplier<Slopes> slopes = () -> prior.slopes(equations.newton.weights(), sites.stiffnesses);
    return new Cavities(prior.variances(), sites, 0, slopes, equations.newton.decrements());
  }
}
