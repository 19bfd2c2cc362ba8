package io.cavity.theory.erm;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.linalg.Memory;
import io.cavity.numerics.Vectors;
import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import io.cavity.theory.setting.LinearModel;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;

/** Trains students of {@code size} weights, each on samples from a teacher of its own. */
public record LinearSimulation(LinearModel model, int size, Runs runs, int maxSteps) {
  /** The limit on a run's Newton steps, unless another is given. */
  public static final int USUAL_STEPS = 300;

  private static final int LARGEST = 10_000;
  private static final int MOST_SAMPLES = 10_000_000;

  /** Means over the runs of Eg, of m = w·w* / d and of q = ‖w‖²/d. */
  public record Measured(Estimate error, Estimate m, Estimate q) {}

  private record Student(double error, double m, double q) {}

  public LinearSimulation(LinearModel model, int size, Runs runs) {
    this(model, size, runs, USUAL_STEPS);
  }

  public LinearSimulation {
    Require.atLeast("{max-steps}", 1, maxSteps);
    Require.between("{size}", 2, LARGEST, size);
  }

  /** Empty if any run found no minimum, since a mean over the others would be biased. */
  public Optional<Measured> at(double alpha) {
    int count = samples(alpha);

    List<Student> students =
        runs.map(random -> train(count, random)).stream().flatMap(Optional::stream).toList();
    if (students.size() < runs.count()) {
      return Optional.empty();
    }
    return Optional.of(
        new Measured(
            Estimate.of(students, Student::error),
            Estimate.of(students, Student::m),
            Estimate.of(students, Student::q)));
  }

  /** At each α that has a result. All are checked before the long work. */
  public Map<Double, Measured> curve(double... alphas) {
    Arrays.stream(alphas).forEach(this::samples);
    Map<Double, Measured> measured = new TreeMap<>();
    Arrays.stream(alphas).distinct().forEach(a -> at(a).ifPresent(found -> measured.put(a, found)));
    return measured;
  }

  /** How many samples a run has at this α. Refuses a number that cannot be simulated. */
  public int samples(double alpha) {
    Require.positive("{alpha}", alpha);
    long count = Math.round(alpha * size);
    long least = model.lambda() == 0 ? size + 1 : 1;
    String range = "from " + least + " to " + MOST_SAMPLES;
    Require.that(
        count >= least && count <= MOST_SAMPLES, "{alpha} times {size}", range, alpha * size);
    long bytes = 8 * (count + size) * (size + 16) * Math.min(runs.threads(), runs.count());
    long room = Runtime.getRuntime().maxMemory() / 3 * 2;
    if (bytes > room) {
      throw new InputException(
          Code.OUT_OF_MEMORY,
          "{alpha} %s at {size} %s needs %s, and there is room for %s. Lower either, or {threads}.",
          alpha,
          size,
          Memory.describe(bytes),
          Memory.describe(room));
    }
    return (int) count;
  }

  private Optional<Student> train(int count, SplittableRandom random) {
    LinearSamples samples = LinearSamples.draw(model, size, count, random);
    return new LinearTraining(model, samples).run(maxSteps).map(w -> measure(w, samples.teacher()));
  }

  /** For Gaussian inputs, the test error follows exactly from the weights. */
  private Student measure(double[] weights, double[] teacher) {
    double m = Vectors.dot(weights, teacher) / size;
    double q = Vectors.dot(weights, weights) / size;
    if (!model.classifies()) {
      double[] miss = Vectors.minus(weights, teacher);
      return new Student(Vectors.dot(miss, miss) / (2 * size), m, q);
    }
    double cosine = q == 0 ? 0 : m / Math.sqrt(q * (model.rho() + model.eta()));
    return new Student(Math.acos(Vectors.clamp(cosine, -1, 1)) / Math.PI, m, q);
  }
}
