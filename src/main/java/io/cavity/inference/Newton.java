package io.cavity.inference;

import io.cavity.InputException;
import io.cavity.numerics.Vectors;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Solves a = g at fixed cavity variances, by climbing E₀ as {@link Sites} writes it. A step costs
 * O(n²): the last factor serves as the preconditioner for as long as it works well.
 */
final class Newton implements AutoCloseable {
  private static final int LEAST_PRODUCTS = 8;
  private static final int MAX_HALVINGS = 60;
  private static final int STEPS_TO_SEPARATE = 100;

  private final Prior prior;
  private final double[] labels;
  private double[] weights;
  private double[] means;
  private double[] margins;
  private @Nullable Factor factor;
  private int steps;

  Newton(Prior prior, double[] labels) {
    this.prior = prior;
    this.labels = labels;
    weights = new double[labels.length];
    means = new double[labels.length];
    margins = new double[labels.length];
  }

  /** a. */
  double[] weights() {
    return weights;
  }

  /** K a. */
  double[] means() {
    return means;
  }

  /** How many steps have been taken in all. */
  int steps() {
    return steps;
  }

  void moveTo(double[] start) {
    weights = start;
    means = prior.times(start);
  }

  /** E₀ at the present weights. */
  double energy(Sites sites) {
    return sites.logLikelihood - 0.5 * Vectors.dot(weights, means);
  }

  Sites sites(Likelihood likelihood, double[] cavity) {
    return new Sites(likelihood, labels, cavity, means, margins);
  }

  /** Replaces the factor. It stays this object's to close. */
  Optional<Factor> refactor(double[] precisions) {
    close();
    Optional<Factor> fresh = prior.factor(precisions);
    factor = fresh.orElse(null);
    return fresh;
  }

  /** The sites at the maximum; empty if no step within the limit is shorter than the tolerance. */
  Optional<Sites> solve(Likelihood likelihood, double[] cavity, double tolerance, int maxSteps) {
    if (likelihood.isStrict()) {
      separate(cavity);
    }
    Sites sites = sites(likelihood, cavity);
    // Unaided, conjugate gradients do not reach the part of a that K cannot see. It moves no
    // prediction, but its rounding errors would hide a very short step.
    boolean stale = factor == null && (tolerance < 1e-6 || prior.factorCost() < LEAST_PRODUCTS);
    for (int step = 0; step < maxSteps; step++) {
      double[] precisions = sites.precisions;
      if (stale && refactor(precisions).isEmpty()) {
        refactor(Vectors.of(labels.length, i -> Math.max(0, precisions[i])));
      }
      UnaryOperator<double[]> preconditioner = factor == null ? x -> x : factor::solve;
      NewtonStep newton =
          new NewtonStep.Equations(prior, precisions, preconditioner)
              .solve(
                  Vectors.minus(sites.forces, weights),
                  0.1 * tolerance,
                  Math.max(LEAST_PRODUCTS, prior.factorCost()));
      steps++;
      Optional<Sites> next = climb(newton, sites, likelihood, cavity);
      if (newton.complete() && newton.decrement() <= tolerance) {
        return Optional.of(next.orElse(sites));
      }
      if (next.isEmpty() && stale) {
        break;
      }
      stale = next.isEmpty() || !newton.complete();
      sites = next.orElse(sites);
    }
    return Optional.empty();
  }

  /** Takes as much of the step as raises E₀. */
  private Optional<Sites> climb(
      NewtonStep step, Sites from, Likelihood likelihood, double[] cavity) {
    double pull = Vectors.dot(weights, step.means());
    double spread = Vectors.dot(step.weights(), step.means());
    double rounding = 1e-13 * (from.magnitude + Math.abs(Vectors.dot(weights, means)));
    double t = 1;
    for (int halvings = 0; halvings < MAX_HALVINGS && step.decrement() > 0; halvings++) {
      double[] trial = Vectors.plus(means, t, step.means());
      Sites sites = new Sites(likelihood, labels, cavity, trial, from.margins);
      double gain = sites.logLikelihood - from.logLikelihood - t * pull - 0.5 * t * t * spread;
      if (gain >= 1e-4 * t * step.decrement() * step.decrement() - rounding) {
        weights = Vectors.plus(weights, t, step.weights());
        means = trial;
        margins = sites.margins;
        return Optional.of(sites);
      }
      t /= 2;
    }
    return Optional.empty();
  }

  /**
   * A strict likelihood has no value until every mean has its label's sign. Lowering the noise by
   * stages reaches such weights, or shows that there are none.
   */
  private void separate(double[] cavity) {
    double scale = Vectors.mean(cavity);
    for (double noise = 0.1 * scale; !separates(cavity); noise /= 30) {
      if (noise < 1e-14 * scale
          || solve(new Likelihood(noise, 0), cavity, 0.01, STEPS_TO_SEPARATE).isEmpty()) {
        throw new InputException(
            "No field of this kernel separates the classes, as noise 0 demands. Set --noise above 0 (the default is 1), or allow wrong labels with --flip.");
      }
    }
  }

  private boolean separates(double[] cavity) {
    return IntStream.range(0, labels.length)
        .allMatch(i -> cavity[i] == 0 || labels[i] * means[i] > 0);
  }

  @Override
  public void close() {
    if (factor != null) {
      factor.close();
      factor = null;
    }
  }
}
