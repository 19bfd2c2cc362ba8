package io.cavity.inference;

import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The field at each of some rows.
 *
 * @param logOdds of an outcome above 0, where the field is not Gaussian and they were sampled;
 *     otherwise empty
 * @param errors the standard errors of those probabilities; or of the means, where a sampled field
 *     is not of signs
 * @param noises how many times the likelihood's noise each row has; empty if all have just that
 */
public record Fields(
    double[] means, double[] variances, double[] logOdds, double[] errors, double[] noises) {
  public Fields(double[] means, double[] variances, double[] logOdds, double[] errors) {
    this(means, variances, logOdds, errors, new double[0]);
  }

  public double noise(int row) {
    return noises.length == 0 ? 1 : noises[row];
  }

  /** With each row's noise so many times as large. No factors change nothing. */
  public Fields noisier(double[] times) {
    return times.length == 0
        ? this
        : new Fields(
            means, variances, logOdds, errors, Vectors.of(count(), i -> times[i] * noise(i)));
  }

  public static List<Fields> noisier(List<Fields> all, double[] times) {
    return all.stream().map(fields -> fields.noisier(times)).toList();
  }

  /** Gaussian ones. */
  public Fields(double[] means, double[] variances) {
    this(means, variances, new double[0], new double[0]);
  }

  /** Of a sampled field. */
  public double errorOfLogOdds(int row) {
    return errors[row] * (2 + 2 * Math.cosh(Math.min(Math.abs(logOdds[row]), 700)));
  }

  public boolean isSampled() {
    return logOdds.length > 0;
  }

  /** So many fields of zeros, to be filled in. */
  public static List<Fields> blank(int fields, int rows) {
    return Stream.generate(() -> new Fields(new double[rows], new double[rows]))
        .limit(fields)
        .toList();
  }

  public Fields copy() {
    return new Fields(means.clone(), variances.clone());
  }

  public int count() {
    return means.length;
  }

  /** ln Z of a term at one row. A sampled field knows it only for the two sides of 0. */
  public double logZ(int row, RowTerm term) {
    if (!isSampled()) {
      return term.logZ(means[row], variances[row]);
    }
    double odds = term.side() * logOdds[row];
    return Math.min(odds, 0) - Math.log1p(Math.exp(-Math.abs(odds)));
  }

  /** Σ ln Z, if these are the terms' cavities. */
  public double totalLogZ(IntFunction<RowTerm> terms) {
    return Vectors.sum(count(), i -> logZ(i, terms.apply(i)));
  }

  /** −Σ w ln p(y). */
  public double totalLoss(List<Outcome> outcomes, ObservationModel likelihood) {
    return -Vectors.sum(
        count(),
        i -> outcomes.get(i).weight() * logZ(i, likelihood.of(outcomes.get(i).weighing(1))));
  }

  /** Those of some runs of rows, one after another. */
  public static Fields join(List<Fields> runs) {
    return new Fields(
        join(runs, Fields::means),
        join(runs, Fields::variances),
        join(runs, Fields::logOdds),
        join(runs, Fields::errors),
        runs.stream().allMatch(run -> run.noises.length == 0)
            ? new double[0]
            : join(runs, run -> Vectors.of(run.count(), run::noise)));
  }

  private static double[] join(List<Fields> runs, Function<Fields, double[]> part) {
    return Vectors.join(runs.stream().map(part).toArray(double[][]::new));
  }

  /** The same for each field. There is at least one run. */
  public static List<Fields> joinEach(List<List<Fields>> runs) {
    IntFunction<Fields> field = k -> join(runs.stream().map(run -> run.get(k)).toList());
    return IntStream.range(0, runs.get(0).size()).mapToObj(field).toList();
  }
}
