package io.cavity.theory.networks;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.linalg.Memory;
import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.SplittableRandom;

/**
 * A simulation in which a random teacher labels Gaussian inputs for a student of the same network.
 * Within a run, a larger α adds examples to those of a smaller one.
 *
 * @param size the number of inputs, which for a tree is rounded to a multiple of the units; α is
 *     the number of examples over this
 * @param pool the number of inputs to choose from, read only by {@link Training#POOL}
 * @param hint the overlap with the teacher that an online student starts from
 * @param maxIterations of a batch learner
 */
public record TeacherStudent(
    Network network, Training training, int size, int pool, double hint, int maxIterations) {
  /** The limit on a batch learner's iterations, unless another is given. */
  public static final int USUAL_ITERATIONS = 3000;

  private static final int MOST_INPUTS = 1_000_000;
  private static final int LARGEST_POOL = 1_000_000;
  private static final int LARGEST_FULL_POOL = 100;
  private static final int MOST_EXAMPLES = 100_000_000;

  private record Mark(double error, OptionalDouble leaveOneOut, boolean converged) {}

  /** With no hint, and the usual limit. */
  public TeacherStudent(Network network, Training training, int size, int pool) {
    this(network, training, size, pool, 0, USUAL_ITERATIONS);
  }

  public TeacherStudent {
    if (network.wiring() == Wiring.FULL
        && (training == Training.NAIVE || training == Training.QUERY)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          training.isBatch()
              ? "{learner} must be tap when {machine} is fully connected."
              : "{algorithm} must be batch, online or pool when {machine} is fully connected.");
    }
    boolean usable = hint > 0 && hint < 1 && !training.isBatch();
    Require.that(hint == 0 || usable, "{hint}", "0, or for an online learner below 1", hint);
    Require.atLeast("{max-iterations}", 1, maxIterations);
    int shares = network.shares();
    String range = "from " + 2 * shares + " to " + MOST_INPUTS;
    Require.that(size >= 2 * shares && size <= MOST_INPUTS + shares / 2, "{size}", range, size);
    if (training == Training.POOL) {
      Require.between(
          "{pool}", 1, network.wiring() == Wiring.FULL ? LARGEST_FULL_POOL : LARGEST_POOL, pool);
    }
    size = (size + shares / 2) / shares * shares;
  }

  /** A cohort for each α, in the order given. None depends on which others are asked for. */
  public List<Cohort> run(double[] alphas, Runs runs) {

    int[] counts = Arrays.stream(alphas).mapToInt(this::examples).distinct().sorted().toArray();
    List<List<Mark>> marks =
        withinMemory(runs, Arrays.stream(counts).max().orElse(0))
            .map(random -> oneRun(counts, random));
    return Arrays.stream(alphas)
        .mapToObj(alpha -> cohort(alpha, marks, Arrays.binarySearch(counts, examples(alpha))))
        .toList();
  }

  private int examples(double alpha) {
    Require.notNegative("{alpha}", alpha);
    int most = MOST_EXAMPLES / size;
    Require.that(alpha <= most, "{alpha}", "at most " + most + " at {size} " + size, alpha);
    return (int) Math.round(alpha * size);
  }

  /** Uses fewer threads if there is no room for a run on each. */
  private Runs withinMemory(Runs runs, int examples) {
    long perExample = 8L * size + 320L * network.units() + 160;
    long needed =
        320L * network.units() * network.width(size)
            + (training.isBatch() ? examples * perExample : 0);
    long available = Memory.onHeap();
    if (needed > available) {
      throw new InputException(
          Code.OUT_OF_MEMORY,
          "One run needs %s of memory, and there is %s. Lower {size} or {alpha}.",
          Memory.describe(needed),
          Memory.describe(available));
    }
    int threads = (int) Math.min(runs.threads(), available / needed);
    return new Runs(runs.count(), runs.seed(), threads, runs.progress());
  }

  private List<Mark> oneRun(int[] counts, SplittableRandom random) {
    Teacher teacher = Teacher.draw(network, size, random);
    long testSeed = random.nextLong();
    return training.isBatch()
        ? batch(teacher, counts, random, testSeed)
        : online(teacher, counts, random, testSeed);
  }

  private List<Mark> batch(Teacher teacher, int[] counts, SplittableRandom random, long testSeed) {
    int[] labels = new int[Arrays.stream(counts).max().orElse(0)];
    double[][][] inputs = new double[labels.length][][];
    for (int mu = 0; mu < labels.length; mu++) {
      double[] input = Teacher.gaussian(size, random);
      inputs[mu] = network.split(input);
      labels[mu] = teacher.noisyLabel(input, random);
    }
    List<Mark> marks = new ArrayList<>();
    for (int count : counts) {
      if (count == 0) {
        marks.add(mark(teacher, Student.untrained(network, size), testSeed));
        continue;
      }
      MeanField equations = new MeanField(network, training, Arrays.copyOf(inputs, count), labels);
      MeanFieldIteration.Fit fit = new MeanFieldIteration(equations, maxIterations).run();
      double error = teacher.error(fit.student(), new SplittableRandom(testSeed));
      double estimate = (fit.leaveOneOutError() - network.flip()) / (1 - 2 * network.flip());
      marks.add(new Mark(error, OptionalDouble.of(estimate), fit.converged()));
    }
    return marks;
  }

  private List<Mark> online(Teacher teacher, int[] counts, SplittableRandom random, long testSeed) {
    Student student = hint == 0 ? Student.untrained(network, size) : teacher.hinting(hint, random);
    List<Mark> marks = new ArrayList<>();
    int seen = 0;
    for (int count : counts) {
      for (; seen < count; seen++) {
        double[] input =
            switch (training) {
              case QUERY -> student.query(random);
              case POOL -> student.leastCertain(pool, random);
              case ONLINE, TAP, NAIVE -> Teacher.gaussian(size, random);
            };
        student = student.learn(input, teacher.noisyLabel(input, random));
      }
      marks.add(mark(teacher, student, testSeed));
    }
    return marks;
  }

  private static Mark mark(Teacher teacher, Student student, long testSeed) {
    double error = teacher.error(student, new SplittableRandom(testSeed));
    return new Mark(error, OptionalDouble.empty(), true);
  }

  private static Cohort cohort(double alpha, List<List<Mark>> runs, int at) {
    List<Mark> marks = runs.stream().map(run -> run.get(at)).toList();
    double[] estimates = marks.stream().flatMapToDouble(m -> m.leaveOneOut.stream()).toArray();
    return new Cohort(
        alpha,
        Estimate.of(marks, Mark::error),
        estimates.length == 0 ? Optional.empty() : Optional.of(Estimate.of(estimates)),
        (int) marks.stream().filter(mark -> !mark.converged).count());
  }
}
