package io.cavity.theory;

import io.cavity.Progress;
import io.cavity.Require;
import io.cavity.linalg.Workers;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Stream;

/** Independent, seeded runs of a simulation. The number of threads never changes a result. */
public record Runs(int count, long seed, int threads, Progress progress) {
  private static final int MOST = 1_000_000;

  public Runs {
    Require.between("{runs}", 2, MOST, count);
    Require.atLeast("{threads}", 1, threads);
  }

  /** On all cores. */
  public static Runs of(int count, long seed) {
    return new Runs(count, seed, Runtime.getRuntime().availableProcessors(), Progress.NONE);
  }

  /** A run's numbers for one point of a curve, so that the points err independently. */
  public static SplittableRandom forPoint(double position, SplittableRandom run) {
    return new SplittableRandom(run.nextLong() ^ Double.doubleToLongBits(position));
  }

  /** Runs in parallel, each with its own random numbers. */
  public <T> List<T> map(Function<SplittableRandom, T> run) {
    List<SplittableRandom> streams =
        Stream.generate(new SplittableRandom(seed)::split).limit(count).toList();
    return new Workers(threads).map(count, progress, "Simulating", i -> run.apply(streams.get(i)));
  }
}
