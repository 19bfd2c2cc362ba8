package io.cavity.theory.bayes;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.Require;
import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * The learning curves of a tree committee machine, whose K units each see their own inputs and
 * vote. With one unit it is the perceptron. A curve has one point for each α, in the order given.
 *
 * <pre>{@code TreeMachine.perceptron(0.1).online(1, 2, 5).get(2).bayesError()}</pre>
 */
public final class TreeMachine {
  private static final int MOST_UNITS = 1001;
  private static final int REPLICATES = 8;

  /** Several where averages are sampled: the spread of their curves gives the error. */
  private final List<? extends Channel> replicates;

  private TreeMachine(List<? extends Channel> replicates) {
    this.replicates = replicates;
  }

  /** Each training label is flipped with the probability κ given. */
  public static TreeMachine perceptron(double flip) {
    return of(1, flip);
  }

  public static TreeMachine infinite(double flip) {
    requireFlip(flip);
    return new TreeMachine(List.of(new InfiniteTree(new PerceptronChannel(flip, 1))));
  }

  /** With the seed 0, on all cores. */
  public static TreeMachine of(int units, double flip) {
    return of(units, flip, 0, Runtime.getRuntime().availableProcessors());
  }

  /** Above three units, the seed shifts the quasi-Monte Carlo points. Threads change no result. */
  public static TreeMachine of(int units, double flip, long seed, int threads) {
    String range = "odd and from 1 to " + MOST_UNITS + ", or inf, for a tree";
    Require.that(units % 2 == 1 && units <= MOST_UNITS, "{units}", range, units);
    requireFlip(flip);
    if (units == 1) {
      return new TreeMachine(List.of(new PerceptronChannel(flip, 1)));
    }
    Majority majority = new Majority(units);
    if (units == 3) {
      return new TreeMachine(List.of(new FiniteTree(majority, flip, OtherUnits.pair())));
    }
    int points = Math.max(128, Math.min(4096, Integer.highestOneBit(60_000 / units)));
    Runs runs = new Runs(REPLICATES, seed, threads, Progress.NONE);
    return new TreeMachine(
        runs.map(
            random ->
                new FiniteTree(majority, flip, OtherUnits.sampled(majority, points, random))));
  }

  /** The posterior given all the examples. */
  public List<CurvePoint> batch(double... alphas) {
    return curve(alphas, channel -> channel::batch);
  }

  /** One pass, which keeps only the mean and variance of the weights. */
  public List<CurvePoint> online(double... alphas) {
    double last = Arrays.stream(alphas).max().orElse(0);
    return curve(alphas, channel -> channel.online(last));
  }

  /** Online, with each input made orthogonal to every unit's mean weights. */
  public List<CurvePoint> query(double... alphas) {
    return curve(alphas, channel -> channel::query);
  }

  /** Online, with each input the least certain of so many random ones. For the perceptron only. */
  public List<CurvePoint> pool(int size, double... alphas) {
    Require.atLeast("{pool}", 1, size);
    if (!(replicates.get(0) instanceof PerceptronChannel perceptron)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "{algorithm pool} applies to the perceptron and the committee. A tree has {algorithm query}.");
    }
    return new TreeMachine(List.of(new PerceptronChannel(perceptron.flip(), size))).online(alphas);
  }

  private static void requireFlip(double flip) {
    Require.that(flip >= 0 && flip < 0.5, "{flip}", "0 or more and below 0.5", flip);
  }

  private List<CurvePoint> curve(
      double[] alphas, Function<Channel, DoubleFunction<CurvePoint>> learning) {
    Arrays.stream(alphas).forEach(alpha -> Require.notNegative("{alpha}", alpha));
    List<DoubleFunction<CurvePoint>> curves = replicates.stream().map(learning).toList();
    return Arrays.stream(alphas)
        .mapToObj(alpha -> mean(curves.stream().map(curve -> curve.apply(alpha)).toList()))
        .toList();
  }

  private static CurvePoint mean(List<CurvePoint> points) {
    if (points.size() == 1) {
      return points.get(0);
    }
    Estimate bayes = estimate(points, CurvePoint::bayesError);
    return new CurvePoint(
        points.get(0).alpha(),
        estimate(points, CurvePoint::overlap).mean(),
        bayes.mean(),
        estimate(points, CurvePoint::gibbsError).mean(),
        bayes.standardError());
  }

  private static Estimate estimate(List<CurvePoint> points, ToDoubleFunction<CurvePoint> figure) {
    // The squares of tiny errors would underflow.
    double unit = Math.scalb(1.0, Math.getExponent(figure.applyAsDouble(points.get(0))));
    Estimate scaled = Estimate.of(points, point -> figure.applyAsDouble(point) / unit);
    return new Estimate(unit * scaled.mean(), unit * scaled.standardError());
  }
}
