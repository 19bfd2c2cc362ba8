package benchmarks;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.fit.Model;
import io.cavity.inference.Method;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.Kernels;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.table.Scaling;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * A hard table with hard settings, all drawn from a seed. Negative seeds go round the approaches
 * from Laplace on, and the others round those before it. Any 196 in a row pair each of theirs with
 * every built-in kernel.
 */
record RandomFit(
    int seed,
    Approach approach,
    Kernel kernel,
    Shape shape,
    double[][] rows,
    int[] labels,
    Numbers numbers)
    implements Job {
  private static final List<Kernel> KERNELS =
      List.of(
          Kernels.rbf(),
          Kernels.perceptron(),
          Kernels.committee(),
          Kernels.signCommittee(),
          Kernels.matern32(),
          Kernels.matern52(),
          Kernels.polynomial(2));

  private static final List<Kernel> FORESTS = List.of(Kernels.forest(), Kernels.auto());

  /** A method, with a basis that is smaller or larger than the table if it has one. */
  enum Approach {
    TAP(Method.TAP),
    NAIVE(Method.NAIVE),
    ENSEMBLE(Method.ENSEMBLE),
    ONLINE_SMALL_BASIS(Method.ONLINE),
    ONLINE_FULL_BASIS(Method.ONLINE),
    SPARSE_SMALL_BASIS(Method.SPARSE),
    SPARSE_FULL_BASIS(Method.SPARSE),
    LAPLACE(Method.LAPLACE),
    LAPLACE_LOGIT(Method.LAPLACE),
    TAP_LOGIT(Method.TAP),
    EXACT(Method.EXACT);

    final Method method;

    Approach(Method method) {
      this.method = method;
    }

    Trainer of(Trainer plain, int rows) {
      Trainer trainer = plain.method(method);
      return switch (this) {
        case ONLINE_SMALL_BASIS, SPARSE_SMALL_BASIS -> trainer.basis(Math.max(1, rows / 4));
        case ONLINE_FULL_BASIS, SPARSE_FULL_BASIS -> trainer.basis(2 * rows);
        case LAPLACE_LOGIT, TAP_LOGIT -> trainer.link("logit");
        case EXACT -> trainer.samples(2000);
        default -> trainer;
      };
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replaceFirst("_", ", ").replace('_', ' ');
    }
  }

  enum Shape {
    NOISY,
    TINY,
    WIDE,
    SEPARABLE,
    RARE_CLASS,
    REPEATED_ROWS,
    EXTREME_SCALES,
    EXTREME_SCALES_UNSCALED
  }

  /** The variance and length scale are given only where nothing is tuned. */
  record Numbers(
      Criterion tune, boolean ard, double noise, double flip, double variance, double lengthScale) {
    static Numbers draw(SplittableRandom random, int rows) {
      Criterion tune =
          random.nextInt(3) > 0
              ? Criterion.NONE
              : pick(
                  random,
                  List.of(
                      Criterion.EVIDENCE,
                      Criterion.EVIDENCE,
                      Criterion.PLAIN_EVIDENCE,
                      rows <= 20 ? Criterion.LOO : Criterion.EVIDENCE)); // it is slow
      return new Numbers(
          tune,
          tune == Criterion.EVIDENCE && random.nextInt(3) == 0,
          pick(random, List.of(1.0, 1.0, 1.0, 1.0, 0.0, 1e-3, 1e4)),
          pick(random, List.of(0.0, 0.0, 0.0, 0.0, 0.02, 0.3)),
          pick(random, List.of(1e-8, 0.01, 1.0, 10.0, 1e3, 1e6)),
          pick(random, List.of(1e-3, 0.1, 1.0, 3.0, 30.0, 1e4)));
    }
  }

  static RandomFit of(int seed) {
    SplittableRandom random = new SplittableRandom(seed);
    Approach[] approaches =
        (seed >= 0
                ? EnumSet.range(Approach.TAP, Approach.SPARSE_FULL_BASIS)
                : EnumSet.range(Approach.LAPLACE, Approach.EXACT))
            .toArray(Approach[]::new);
    int turn = Math.abs(seed);
    Shape shape = pick(random, List.of(Shape.values()));
    int count =
        switch (shape) {
          case TINY -> random.nextInt(2, 6);
          case RARE_CLASS -> 100;
          default -> random.nextInt(8, 50);
        };
    int columns = shape == Shape.WIDE ? 60 : pick(random, List.of(1, 2, 5));
    int classes = shape == Shape.RARE_CLASS ? 2 : pick(random, List.of(2, 2, 2, 3, 4));
    double[][] rows = new double[count][columns];
    int[] labels = new int[count];
    for (int i = 0; i < count; i++) {
      Arrays.setAll(rows[i], c -> random.nextGaussian());
      double field = rows[i][0] + (shape == Shape.SEPARABLE ? 0 : random.nextGaussian() / 2);
      int band = (int) Math.floor(field + classes / 2.0);
      labels[i] = shape == Shape.RARE_CLASS ? 0 : Math.max(0, Math.min(classes - 1, band));
    }
    if (Arrays.stream(labels).distinct().count() == 1) {
      labels[random.nextInt(count)] ^= 1;
    }
    distort(shape, rows, random);
    List<Kernel> kernels = turn / (approaches.length * KERNELS.size()) % 4 == 2 ? FORESTS : KERNELS;
    return new RandomFit(
        seed,
        approaches[turn % approaches.length],
        kernels.get(turn / approaches.length % kernels.size()),
        shape,
        rows,
        labels,
        Numbers.draw(random, count));
  }

  private static void distort(Shape shape, double[][] rows, SplittableRandom random) {
    for (int c = 0; c < rows[0].length; c++) {
      double scale = pick(random, List.of(1e-150, 1e-9, 1e-3, 1e3, 1e9, 1e150));
      for (double[] row : rows) {
        row[c] =
            switch (shape) {
              case REPEATED_ROWS -> Math.rint(row[c]);
              case EXTREME_SCALES, EXTREME_SCALES_UNSCALED -> scale * Math.pow(row[c], 5);
              default -> row[c];
            };
      }
    }
  }

  static <T> T pick(SplittableRandom random, List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  public String regime() {
    return (numbers.flip > 0 ? "flips, " : "no flips, ")
        + (numbers.noise < 1 ? "noise 0 or 0.001, " : "noise 1 or more, ")
        + (numbers.tune == Criterion.NONE ? "untuned" : "tuned");
  }

  @Override
  public Table table() {
    return Tables.of(rows)
        .withColumn("label", Arrays.stream(labels).mapToObj(Integer::toString).toList());
  }

  @Override
  public Model fit() {
    return trainer().fit(rows, labels).model();
  }

  /** The largest gap between its probabilities and dense TAP's; NaN if either fails. */
  double gapToTap() {
    try {
      Predictions dense = trainer().switchedTo(Method.TAP).fit(rows, labels).predict(rows);
      Predictions own = trainer().fit(rows, labels).predict(rows);
      return Vectors.maxAbs(
          Vectors.of(rows.length, i -> own.probabilities(i)[0] - dense.probabilities(i)[0]));
    } catch (InputException | ConvergenceException e) {
      return Double.NaN;
    }
  }

  boolean tapSucceeds() {
    try {
      trainer().switchedTo(Method.TAP).fit(rows, labels);
      return true;
    } catch (InputException | ConvergenceException e) {
      return false;
    }
  }

  @Override
  public Trainer trainer() {
    Trainer trainer =
        Trainer.defaults()
            .threads(1)
            .kernel(kernel)
            .scale(shape == Shape.EXTREME_SCALES_UNSCALED ? Scaling.NONE : Scaling.STANDARD)
            .tune(numbers.tune)
            .ard(numbers.ard && !FORESTS.contains(kernel))
            .noise(numbers.noise)
            .flip(numbers.flip);
    if (numbers.tune == Criterion.NONE) {
      trainer = trainer.variance(numbers.variance).lengthScale(numbers.lengthScale);
    }
    return approach.of(trainer, rows.length);
  }

  @Override
  public String toString() {
    return "seed %s: %s, %s, %s %s x %s, %s"
        .formatted(seed, approach, kernel.name(), shape, rows.length, rows[0].length, numbers);
  }
}
