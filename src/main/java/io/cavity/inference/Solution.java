package io.cavity.inference;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fixed point for one set of labels, in the same form for every method.
 *
 * @param weights a
 * @param precisions τ
 * @param means K a, the posterior mean at each row
 * @param forces g. It equals a, but for a part of a that K cannot see and no solver need settle.
 * @param cavityVariances l, the variance at each row given the other sites; null where the method
 *     had no need of it
 * @param errors the solver's estimate of its error at each iteration
 * @param byGroup the cavities without each row's whole group, if the solver had them for nothing
 */
public record Solution(
    double[] weights,
    double[] precisions,
    double[] means,
    double[] forces,
    double @Nullable [] cavityVariances,
    double logEvidence,
    double[] errors,
    Optional<Fields> byGroup) {
  public Solution(
      double[] weights,
      double[] precisions,
      double[] means,
      double[] forces,
      double @Nullable [] cavityVariances,
      double logEvidence,
      double[] errors) {
    this(
        weights, precisions, means, forces, cavityVariances, logEvidence, errors, Optional.empty());
  }

  public Solution withGroupCavities(Fields left) {
    return new Solution(
        weights,
        precisions,
        means,
        forces,
        cavityVariances,
        logEvidence,
        errors,
        Optional.of(left));
  }

  /** The solution for no rows. */
  public static Solution empty() {
    double[] none = new double[0];
    return new Solution(none, none, none, none, none, 0, none);
  }

  /** The leave-one-out fields N((K a)_i − l_i g_i, l_i), of a solution that has its l. */
  public Fields leftOut() {
    return cavities(Objects.requireNonNull(cavityVariances));
  }

  /** The fields of these variances that the labels turn into the posterior means. */
  public Fields cavities(double[] variances) {
    return new Fields(
        Vectors.of(means.length, i -> means[i] - variances[i] * forces[i]), variances);
  }

  public Solution with(double[] cavity) {
    return new Solution(weights, precisions, means, forces, cavity, logEvidence, errors);
  }

  /** Among more rows, of which these are its own. The others have zeros. */
  public Solution spread(int[] own, int rows) {
    UnaryOperator<double[]> spread =
        values -> {
          double[] all = new double[rows];
          IntStream.range(0, own.length).forEach(j -> all[own[j]] = values[j]);
          return all;
        };
    return new Solution(
        spread.apply(weights),
        spread.apply(precisions),
        spread.apply(means),
        spread.apply(forces),
        spread.apply(Objects.requireNonNull(cavityVariances)),
        logEvidence,
        errors);
  }

  /**
   * With a cavity at those of some rows that have no site. It is the prediction there, plus any
   * noise that training rows share.
   */
  public Solution completed(int[] rows, Fields predicted, double shared) {
    double[] all = means.clone();
    double[] variances = Objects.requireNonNull(cavityVariances).clone();
    for (int j = 0; j < rows.length; j++) {
      if (precisions[rows[j]] == 0) {
        all[rows[j]] = predicted.means()[j];
        variances[rows[j]] = predicted.variances()[j] + shared;
      }
    }
    return new Solution(weights, precisions, all, forces, variances, logEvidence, errors);
  }

  public int iterations() {
    return errors.length;
  }

  /** Of several fields' errors, those of the one that needed most iterations. */
  public static double[] longest(Stream<double[]> errors) {
    return errors.max(Comparator.comparingInt(steps -> steps.length)).orElseThrow();
  }

  /** The solution that has these leave-one-out fields, as a model file holds it. */
  public static Solution of(
      double[] weights, double[] precisions, Fields left, double logEvidence, double[] errors) {
    double[] means =
        Vectors.of(weights.length, i -> left.means()[i] + left.variances()[i] * weights[i]);
    return new Solution(weights, precisions, means, weights, left.variances(), logEvidence, errors);
  }

  /** The Gaussian stand-ins for the labels, from which another fit can start. */
  public Start start() {
    return new Start(
        weights, precisions, Vectors.of(weights.length, i -> forces[i] + precisions[i] * means[i]));
  }

  /**
   * A warm start.
   *
   * @param shifts ν = g + τ μ, each site's precision times its mean
   */
  public record Start(double[] weights, double[] precisions, double[] shifts) {
    public Start select(int[] rows) {
      return new Start(
          Vectors.pick(weights, rows), Vectors.pick(precisions, rows), Vectors.pick(shifts, rows));
    }

    /** For more rows, whose labels say nothing yet. */
    public Start paddedTo(int rows) {
      return new Start(
          Arrays.copyOf(weights, rows),
          Arrays.copyOf(precisions, rows),
          Arrays.copyOf(shifts, rows));
    }
  }
}
