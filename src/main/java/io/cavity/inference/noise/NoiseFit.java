package io.cavity.inference.noise;

import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Observations;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.BasisFeatures;
import io.cavity.inference.basis.Triangles;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Learns a {@link NoiseField} from the cavities of a fit. They are honest residuals, so it needs no
 * refits.
 *
 * @param factors e^η at each training row, without that row's own say or its group's. Otherwise
 *     leave-one-out would flatter.
 */
public record NoiseFit(NoiseField field, double[] factors) {
  /** The variance of η at which the kernels are compared. The best then tries the other two. */
  private static final double FIRST_SIZE = 0.6;

  private static final double LARGE_SIZE = 2.4;
  private static final double SMALL_SIZE = 0.15;

  /** In nats of leave-one-out loss, over noise that is the same everywhere. */
  private static final double LEAST_GAIN = 2;

  private static final int BASIS = 160;
  private static final int LEAST_ROWS = 20;
  private static final int MOST_ROWS = 5000;

  /**
   * Empty if the noise is about the same everywhere.
   *
   * @param process the first field's
   * @param kernels those that η may have, in any scale
   * @param lots a random number for each row. The lowest of each group speaks for it.
   */
  public static Optional<NoiseFit> of(
      GaussianProcess process,
      List<Covariance> kernels,
      Observations data,
      Fields cavities,
      long[] lots) {
    List<int[]> units = draw(data, lots);
    if (units.size() < LEAST_ROWS) {
      return Optional.empty();
    }
    int[] speakers = units.stream().mapToInt(unit -> unit[0]).toArray();
    Observations rows = data.select(speakers);

    NoiseSites.Evidence evidence =
        (j, times) -> {
          Outcome y = rows.outcome(0, j);
          RowTerm term = process.likelihood().of(y.weighing(1).noisier(times));
          return cavities.logZ(speakers[j], term);
        };
    Algebra algebra = process.algebra();
    Trial first =
        IntStream.range(0, kernels.size())
            .mapToObj(
                k ->
                    Inputs.of(
                        k,
                        new GaussianProcess(algebra, kernels.get(k), process.likelihood()),
                        rows.rows()))
            .map(inputs -> Trial.of(algebra, inputs, FIRST_SIZE, evidence))
            .max(Comparator.comparingDouble(Trial::score))
            .orElseThrow();
    Trial large = Trial.of(algebra, first.inputs, LARGE_SIZE, evidence);
    Trial other =
        large.score > first.score ? large : Trial.of(algebra, first.inputs, SMALL_SIZE, evidence);
    Trial best = other.score > first.score ? other : first;
    return best.score < Trial.of(algebra, first.inputs, 0, evidence).score + LEAST_GAIN
        ? Optional.empty()
        : Optional.of(best.fit(algebra, data, units));
  }

  /** The groups or rows to learn from, each with its speaker first. */
  private static List<int[]> draw(Observations data, long[] lots) {
    Comparator<Integer> byLot = Comparator.comparingLong(i -> lots[i]);
    long[] sorted = lots.clone();
    Arrays.sort(sorted);
    long last =
        data.hasGroups() || lots.length <= MOST_ROWS ? Long.MAX_VALUE : sorted[MOST_ROWS - 1];
    Stream<int[]> units =
        data.hasGroups()
            ? data.members().stream()
                .map(unit -> Arrays.stream(unit).boxed().sorted(byLot).mapToInt(i -> i).toArray())
            : IntStream.range(0, lots.length)
                .filter(i -> lots[i] <= last)
                .mapToObj(i -> new int[] {i});
    return units.sorted(Comparator.comparingLong(unit -> lots[unit[0]])).limit(MOST_ROWS).toList();
  }

  /**
   * The speakers' features through a basis of the first few.
   *
   * @param centred less their mean
   * @param spread the mean square of what is left
   */
  private record Inputs(int kernel, Basis basis, double[] mean, double[][] centred, double spread) {
    static Inputs of(int kernel, GaussianProcess process, double[][] rows) {
      Basis basis = Basis.among(process, Arrays.copyOf(rows, Math.min(rows.length, BASIS)));
      try (BasisFeatures features = new BasisFeatures(process.algebra(), basis);
          BasisFeatures.Block block = features.of(rows)) {
        double[] mean =
            process
                .algebra()
                .times(block.features(), Vectors.of(rows.length, i -> 1.0 / rows.length));
        double[][] plain = block.features().toColumns();
        double[][] centred = Vectors.rows(rows.length, i -> Vectors.minus(plain[i], mean));
        return new Inputs(
            kernel,
            basis,
            mean,
            centred,
            Vectors.sum(rows.length, i -> Vectors.dot(centred[i], centred[i])) / rows.length);
      }
    }

    /** What gives η this variance about its mean. */
    double stretch(double size) {
      return spread > 1e-12 * Vectors.dot(mean, mean) ? Math.sqrt(size / spread) : 0;
    }

    /** The last is a constant, for the level of the noise. */
    double[][] features(double size) {
      return Vectors.rows(
          centred.length,
          i ->
              Vectors.join(
                  size == 0 ? new double[0] : Vectors.times(stretch(size), centred[i]),
                  new double[] {1}));
    }
  }

  /**
   * One size of the prior.
   *
   * @param lift half the mean variance of η's cavities
   * @param score Σ ln Z at their factors
   */
  private record Trial(Inputs inputs, double size, NoiseSites sites, double lift, double score) {
    static Trial of(Algebra algebra, Inputs inputs, double size, NoiseSites.Evidence evidence) {
      NoiseSites sites = new NoiseSites(algebra, inputs.features(size), evidence);
      double[] means = sites.cavities.means();
      double lift = Vectors.mean(sites.cavities.variances()) / 2;
      double score =
          Vectors.sum(means.length, j -> evidence.at(j, NoiseField.factor(means[j] + lift)));
      return new Trial(inputs, size, sites, lift, score);
    }

    NoiseField field(double[] weights) {
      Basis basis = inputs.basis;
      double[] own = Vectors.times(inputs.stretch(size), Arrays.copyOf(weights, basis.size()));
      return new NoiseField(
          inputs.kernel,
          basis.covariance(),
          basis.rows(),
          Triangles.solveTransposed(Triangles.lower(basis.root()), own, own.length),
          weights[own.length] - Vectors.dot(own, inputs.mean) + lift);
    }

    NoiseFit fit(Algebra algebra, Observations data, List<int[]> units) {
      NoiseField field = field(sites.weights);
      double[] factors = field.factors(algebra, data.rows());
      for (int j = 0; j < units.size(); j++) {
        int[] unit = units.get(j);
        // The rows of a group are near each other, so they move as their speaker does.
        double change = NoiseField.factor(sites.cavities.means()[j] + lift) / factors[unit[0]];
        Arrays.stream(unit).forEach(i -> factors[i] *= change);
      }
      return new NoiseFit(field, factors);
    }
  }
}
