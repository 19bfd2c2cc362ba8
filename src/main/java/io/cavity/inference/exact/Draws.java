package io.cavity.inference.exact;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.Progress;
import io.cavity.inference.Change;
import io.cavity.inference.Fields;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Retained;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One field's posterior as draws of the whitened values w, run by run. Given them, the field at a
 * new row is Gaussian, with the mean f·w and the variance k(x, x) − ‖f‖², for f = L⁻¹k(x).
 */
final class Draws implements Change, Retained.Resource {
  /** Between so many, a straight line is within 1e-5 of a probability. */
  private static final int KNOTS_PER_WIDTH = 64;

  /** ln Z by each run. */
  final double[] logEvidences;

  /** Each run counts by its Z. */
  private final double[] shares;

  private final Algebra algebra;
  private final Guide guide;
  private final ObservationModel likelihood;

  /** w − w̄, a column for each draw. */
  private final Matrix draws;

  private final int each;
  private final double[] centre;

  Draws(DensePosterior guiding, int field, Sampling sampling, Progress progress) {
    algebra = guiding.process().algebra();
    likelihood = guiding.process().likelihood();
    guide = new Guide(guiding, field, sampling.data().outcomes(field));
    each = sampling.kept();
    centre = guide.centre();
    draws = algebra.matrix(centre.length, each * sampling.runs());
    IntFunction<Double> run =
        number -> {
          SplittableRandom random = sampling.random(field, number);
          Particles.Run found = Particles.run(guide, sampling.particles(), each, random);
          IntStream.range(0, each)
              .forEach(k -> draws.write(number * each + k, 0, found.draws()[k]));
          return found.logEvidence();
        };
    List<Double> byRun = algebra.workers().map(sampling.runs(), progress, "Sampling", run);
    logEvidences = Vectors.of(byRun.size(), byRun::get);
    if (!Double.isFinite(Particles.logMean(logEvidences))) {
      close();
      throw new ConvergenceException(
          Code.NOT_CONVERGED,
          "No particle could explain every label. Try more {samples} or more {noise}.");
    }
    shares = Particles.shares(logEvidences);
    guide.colour(draws);
  }

  /** The standard error of ln Z. */
  double evidenceError() {
    return Math.sqrt(Vectors.variance(shares) / (shares.length - 1)) * shares.length;
  }

  /** F, from the kernel values with the training rows in their own order. The caller closes it. */
  private Matrix features(Matrix kernelValues) {
    double[][] columns = kernelValues.toColumns();
    Arrays.setAll(columns, j -> Vectors.pick(columns[j], guide.order));
    Matrix features = algebra.matrixOfColumns(centre.length, columns);
    algebra.solveTriangular(guide.root, features);
    return features;
  }

  /** f·w for one run's draws, and for each row. */
  private double[][] means(int run, Matrix features, double[] centres) {
    try (Matrix means = algebra.matrix(each, features.columns())) {
      algebra.multiply(
          1, draws.columns(run * each, (run + 1) * each).transpose(), features, 0, means);
      double[][] columns = means.toColumns();
      return Vectors.rows(columns.length, j -> Vectors.of(each, k -> columns[j][k] + centres[j]));
    }
  }

  /** The field at some rows, of which these are the kernel values and the prior variances. */
  Fields at(Matrix kernelValues, double[] priors) {
    int count = priors.length;
    try (Matrix features = features(kernelValues)) {
      double[] explained = algebra.columnSquares(features);
      double[] centres = algebra.times(features.transpose(), centre);
      boolean areSigns = likelihood.isScaleFree();
      Average[] averages = new Average[count];
      Arrays.setAll(
          averages,
          j -> {
            double residual = Math.max(0, priors[j] - explained[j]);
            return areSigns ? new Chance(centres[j], residual) : new Average(centres[j], residual);
          });
      for (int run = 0; run < shares.length; run++) {
        double[][] means = means(run, features, centres);
        for (int j = 0; j < count; j++) {
          averages[j].add(run, means[j]);
        }
      }
      return new Fields(
          Vectors.of(count, j -> centres[j] + averages[j].offset),
          Vectors.of(count, j -> averages[j].variance()),
          Vectors.of(areSigns ? count : 0, j -> ((Chance) averages[j]).logOdds()),
          Vectors.of(count, j -> averages[j].error()));
    }
  }

  /** The field's moments over the draws, at one row. */
  private class Average {
    final double residual;

    /** Each run's mean of the figure whose error is given. */
    final double[] byRun = new double[shares.length];

    private final double middle;
    private double offset;
    private double squares;

    Average(double middle, double residual) {
      this.middle = middle;
      this.residual = residual;
    }

    void add(int run, double[] means) {
      for (double mean : means) {
        offset += shares[run] * (mean - middle) / each;
        squares += shares[run] * (mean - middle) * (mean - middle) / each;
        byRun[run] += figure(mean) / each;
      }
    }

    double figure(double mean) {
      return mean - middle;
    }

    double variance() {
      return residual + Math.max(0, squares - offset * offset);
    }

    /** By the jackknife over runs. */
    double error() {
      double all = Vectors.dot(shares, byRun);
      double[] moves =
          Vectors.of(
              shares.length,
              run -> shares[run] * (byRun[run] - all) / Math.max(1e-9, 1 - shares[run]));
      return Math.sqrt(Vectors.variance(moves) * (shares.length - 1));
    }
  }

  /** The same with the chance of a sign: the less likely one, since it has digits to lose. */
  private final class Chance extends Average {
    private final RowTerm term;
    private final boolean hasClosedForm;
    private final Map<Long, Double> knots = new HashMap<>();

    Chance(double middle, double residual) {
      super(middle, residual);
      term = likelihood.of(middle > 0 ? Outcome.BELOW : Outcome.ABOVE);
      hasClosedForm = likelihood.withNoise(0).isPresent() || term.noise() == 0;
    }

    @Override
    double figure(double mean) {
      return hasClosedForm ? chance(mean) : interpolated(mean);
    }

    private double chance(double mean) {
      return Math.exp(term.logZ(mean, residual));
    }

    /** Where each value would take a quadrature. */
    private double interpolated(double mean) {
      double step = Math.sqrt(residual + term.noise()) / KNOTS_PER_WIDTH;
      long below = (long) Math.floor(mean / step);
      double low = knots.computeIfAbsent(below, k -> chance(k * step));
      return low
          + (mean / step - below) * (knots.computeIfAbsent(below + 1, k -> chance(k * step)) - low);
    }

    double logOdds() {
      double chance =
          Vectors.clamp(Vectors.dot(shares, byRun), Double.MIN_NORMAL, Math.nextDown(1.0));
      return term.side() * (Math.log(chance) - Math.log1p(-chance));
    }
  }

  /** The mean of w less w̄. */
  private double[] offset() {
    return algebra.times(draws, Vectors.of(draws.columns(), k -> shares[k / each] / each));
  }

  /** The a of the mean Σ a_j K(x, x_j). */
  double[] coefficients() {
    try (Matrix column = algebra.column(Vectors.plus(centre, 1, offset()))) {
      algebra.solveTriangular(guide.root.transpose(), column);
      double[] coefficients = new double[centre.length];
      IntStream.range(0, centre.length)
          .forEach(i -> coefficients[guide.order[i]] = column.get(i, 0));
      return coefficients;
    }
  }

  /** The labels add Fᵀ(Cov w − I) F′ to the prior covariance. */
  @Override
  public void add(double times, Matrix kernelValues, Matrix others, Matrix into) {
    try (Matrix left = features(kernelValues);
        Matrix features = features(others);
        Matrix y = algebra.copy(features);
        Matrix offset = algebra.column(offset());
        Matrix shifts = algebra.matrix(1, features.columns());
        Matrix means = algebra.matrix(each, features.columns())) {

      algebra.multiply(1, offset.transpose(), features, 0, shifts);
      algebra.multiply(-1, offset, shifts, -1, y);
      for (int run = 0; run < shares.length; run++) {
        Matrix own = draws.columns(run * each, (run + 1) * each);
        algebra.multiply(1, own.transpose(), features, 0, means);
        algebra.multiply(shares[run] / each, own, means, 1, y);
      }
      algebra.multiply(times, left.transpose(), y, 1, into);
    }
  }

  @Override
  public double[] variances(Matrix kernelValues) {
    try (Matrix all = algebra.zeros(kernelValues.columns(), kernelValues.columns())) {
      add(1, kernelValues, kernelValues, all);
      return Vectors.of(all.rows(), j -> all.get(j, j));
    }
  }

  @Override
  public long bytes() {
    return (long) Double.BYTES * centre.length * (draws.columns() + 2 * centre.length);
  }

  @Override
  public void close() {
    draws.close();
    guide.close();
  }
}
