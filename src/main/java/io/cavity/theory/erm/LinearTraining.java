package io.cavity.theory.erm;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import io.cavity.theory.setting.LinearModel;
import io.cavity.theory.setting.Loss;
import java.util.Arrays;
import java.util.Optional;

/**
 * Minimises one risk by Newton's method, which for the hinge and for |w| is the primal–dual
 * interior-point method. Unlike coordinate descent it hardly slows as λ falls.
 */
final class LinearTraining {
  private static final int BLOCK = 256;

  /** The forces on a weight must cancel to this share of the largest. */
  private static final double BALANCE = 1e-6;

  /** The duality gap must be below this share of the risk. */
  private static final double GAP = 1e-8;

  private static final double ROUNDING = 1e-14;

  private final LinearModel model;
  private final LinearSamples samples;
  private final Algebra algebra = Algebra.of(Backend.AUTO, 1);
  private final int size;
  private final int count;
  private final LinearTerms loss;
  private final LinearTerms penalty;
  private double[] weights;
  private double[] fields;

  LinearTraining(LinearModel model, LinearSamples samples) {
    this.model = model;
    this.samples = samples;

    size = samples.teacher().length;
    count = samples.rows().length;
    weights = new double[size];
    fields = new double[count];
    double lambda = model.lambda();
    loss =
        switch (model.loss()) {
          case SQUARE -> new LinearTerms.Smooth(Loss.named("square"), 1, samples.targets());
          case LOGISTIC ->
              new LinearTerms.Smooth(Loss.named("logistic"), 1, Vectors.of(count, i -> 1));
          case HINGE -> new LinearTerms.Kink(count, 1, -1, 0, 1);
        };
    double slack = model.classifies() ? 1 : Math.sqrt(model.rho() + model.eta());
    penalty =
        model.selects()
            ? new LinearTerms.Kink(size, 0, -lambda, lambda, slack * Math.max(1, slack / lambda))
            : new LinearTerms.Smooth(Loss.named("square"), lambda, new double[size]);
  }

  /** The weights, if they pass the test of optimality. */
  Optional<double[]> run(int mostSteps) {
    double pull = pullAtZero();
    if (model.selects() && pull <= model.lambda()) {
      return Optional.of(weights);
    }
    for (int step = 0; !isOptimal(ROUNDING * pull); step++) {
      if (step == mostSteps || !step()) {
        return Optional.empty();
      }
    }
    boolean unbounded =
        model.lambda() == 0 && model.classifies() && Arrays.stream(fields).allMatch(z -> z > 0);
    return unbounded ? Optional.empty() : Optional.of(weights);
  }

  private double pullAtZero() {
    boolean hinge = model.loss() == LinearModel.Loss.HINGE;
    return Vectors.maxAbs(samples.combine(Vectors.of(count, i -> hinge ? -1 : loss.slope(i, 0))));
  }

  /** The conditions of Karush, Kuhn and Tucker. */
  private boolean isOptimal(double rounding) {
    double[] ofSamples = Vectors.of(count, i -> loss.slope(i, fields[i]));
    double[] ofPenalty = Vectors.of(size, j -> penalty.slope(j, weights[j]));
    double imbalance = Vectors.maxAbs(Vectors.plus(samples.combine(ofSamples), 1, ofPenalty));
    double largest = Math.max(Vectors.maxAbs(ofSamples), Vectors.maxAbs(ofPenalty));
    double risk =
        Vectors.sum(count, i -> loss.value(i, fields[i]))
            + Vectors.sum(size, j -> penalty.value(j, weights[j]));
    return imbalance <= BALANCE * largest + rounding && loss.gap() + penalty.gap() <= GAP * risk;
  }

  private boolean step() {
    int constraints = Math.max(1, loss.constraints() + penalty.constraints());
    double barrier = 0.2 * (loss.gap() + penalty.gap()) / constraints;
    double[] downhill =
        Vectors.minus(
            samples.combine(Vectors.of(count, i -> -loss.aim(i, fields[i], barrier))),
            Vectors.of(size, j -> penalty.aim(j, weights[j], barrier)));
    Optional<double[]> newton = solve(downhill, 0).or(() -> solve(downhill, 1e-13));
    if (newton.isEmpty()) {
      return false;
    }
    double room =
        Math.min(
            loss.plan(fields, samples.fields(newton.get()), barrier),
            penalty.plan(weights, newton.get(), barrier));
    double share = Math.min(1, 0.99 * room);
    loss.advance(share);
    penalty.advance(share);
    weights = Vectors.plus(weights, share, newton.get());
    fields = samples.fields(weights);
    return true;
  }

  /** H⁻¹ b. Raising the diagonal by a share changes the path, but not the test at its end. */
  private Optional<double[]> solve(double[] b, double raise) {
    try (Matrix hessian = algebra.matrix(size, size);
        Matrix block = algebra.matrix(size, BLOCK);
        Matrix column = algebra.matrixOfColumns(size, new double[][] {b})) {
      for (int from = 0; from < count; from += BLOCK) {
        int width = Math.min(BLOCK, count - from);
        for (int i = from; i < from + width; i++) {
          double root = Math.sqrt(loss.curvature(i, fields[i]));
          block.write(i - from, 0, Vectors.times(root, samples.rows()[i]));
        }
        algebra.square(1, block.columns(0, width), from == 0 ? 0 : 1, hessian);
      }
      for (int j = 0; j < size; j++) {
        double more = penalty.curvature(j, weights[j]) + raise * hessian.get(j, j);
        hessian.square(j, j + 1).addToDiagonal(more);
      }
      if (!algebra.cholesky(hessian)) {
        return Optional.empty();
      }
      algebra.solveTriangular(hessian, column);
      algebra.solveTriangular(hessian.transpose(), column);
      return Optional.of(column.toColumns()[0]);
    }
  }
}
