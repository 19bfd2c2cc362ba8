package io.cavity.theory.olm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.numerics.Vectors;
import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import io.cavity.theory.olm.simulation.Machine;
import io.cavity.theory.olm.simulation.Realisation;
import io.cavity.theory.olm.simulation.Sampler;
import io.cavity.theory.olm.simulation.Selection;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OlmTest {
  private static void assertNear(Estimate measured, double expected) {
    assertThat(measured.mean()).isCloseTo(expected, within(3 * measured.standardError()));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.3, 0.999, 0.9997, 0.9999999999, 1, 1.0000001, 1.00028, 1.0003, 1.4})
  void theAnnealedFormsEqualTheirIntegrals(double delta) {
    double size = 100 * Math.log(2);
    int nodes = 200_000;
    double step = delta * size / nodes;
    double[] u = Vectors.of(nodes, i -> (i + 0.5) * step);
    double[] weights = Vectors.of(nodes, i -> Math.exp(size + u[i] - u[i] / delta) / delta * step);
    double z = Arrays.stream(weights).sum();
    double mean = Vectors.dot(weights, u) / z;
    Annealed model = new Annealed(100, delta);
    assertThat(model.logPartition()).isCloseTo(Math.log(z), within(1e-7));
    assertThat(model.meanLevel()).isCloseTo(mean, within(1e-7));
    assertThat(model.heatCapacity())
        .isCloseTo(
            Vectors.sum(nodes, i -> weights[i] * Math.pow(u[i] - mean, 2)) / z, within(1e-7));
    assertThat(model.stateEntropy()).isCloseTo(Math.log(z) - mean, within(1e-7));
    assertThat(model.levelEntropy())
        .isCloseTo(
            -Vectors.sum(nodes, i -> weights[i] / z * Math.log(weights[i] / z / step)),
            within(1e-7));
  }

  @Test
  void aHugeSystemReachesTheLimits() {
    assertThat(new Annealed(1e15, 2).stateEntropy()).isCloseTo(2, within(1e-9));
    assertThat(new Annealed(1e15, 0.5).heatCapacity()).isCloseTo(1, within(1e-9));
  }

  @Property(tries = 50, seed = "1")
  void theTrueEntropyMaximisesTheBestPair(
      @ForAll @DoubleRange(min = 0.3, max = 4) double gamma,
      @ForAll @DoubleRange(min = 0.2, max = 3) double mu,
      @ForAll @DoubleRange(min = 0.1, max = 5) double delta) {
    double a = 1 - new Phases(gamma, mu).argmaxEntropy(delta);
    DoubleUnaryOperator pair =
        t -> delta * Math.pow(t, 1 / gamma) + Math.pow(1 + mu - t, 1 / gamma);
    double best = Vectors.maxAbs(Vectors.of(1001, i -> pair.applyAsDouble(i / 1000.0)));
    assertThat(
            a == 0.5
                ? Math.max(pair.applyAsDouble(a), pair.applyAsDouble(1))
                : pair.applyAsDouble(a))
        .isGreaterThan(best - 1e-9);
  }

  /**
   * Every pair of states is drawn in every trial. The levels are the first numbers of the stream.
   */
  @ParameterizedTest
  @CsvSource({"2, 1, 4", "0.5, 1.5, 3", "1, 0.7, 1"})
  void theWinnersLawIsThatOfLiteralTrials(double gamma, double delta, int m) {
    SplittableRandom random = new SplittableRandom(5);
    double[] u = Vectors.of(8, s -> delta * Math.pow(-Math.log(random.nextDouble()), 1 / gamma));
    int trials = 40_000;
    double[] p = new double[u.length];
    for (int trial = 0; trial < trials; trial++) {
      double[] best =
          Vectors.of(
              u.length,
              s ->
                  u[s]
                      + Math.pow(-Math.log(random.doubles(1 << m).min().orElseThrow()), 1 / gamma));
      p[Arrays.stream(best).boxed().toList().indexOf(Vectors.maxAbs(best))] += 1.0 / trials;
    }
    Realisation law =
        new Machine(3, m, gamma, delta, Selection.ARGMAX, Sampler.ENUMERATE)
            .draw(new SplittableRandom(5));
    assertThat(law.entropy())
        .isCloseTo(
            -Arrays.stream(p).filter(x -> x > 0).map(x -> x * Math.log(x)).sum(), within(0.015));
    assertThat(law.coincidence()).isCloseTo(Vectors.dot(p, p), within(0.008));
  }

  @ParameterizedTest
  @CsvSource({
    "GIBBS, 13, 2, 0.5",
    "GIBBS, 13, 1, 1",
    "GIBBS, 4, 0.5, 1",
    "ARGMAX, 11, 2, 0.4",
    "ARGMAX, 5, 0.5, 2"
  })
  void theSamplersAgree(Selection selection, int n, double gamma, double delta) {
    int runs = n > 10 && selection == Selection.ARGMAX ? 12 : 150;
    Estimate all =
        new Machine(n, 8, gamma, delta, selection, Sampler.ENUMERATE)
            .measure(Runs.of(runs, 1))
            .entropy();
    Estimate top =
        new Machine(n, 8, gamma, delta, selection, Sampler.ORDER)
            .measure(Runs.of(runs, 2))
            .entropy();
    assertThat(top.mean())
        .isCloseTo(all.mean(), within(3 * Math.hypot(all.standardError(), top.standardError())));
  }

  /** The finite size adds about ln n/n to h. */
  @ParameterizedTest
  @CsvSource({"2, 0.5", "2, 1.3", "0.5, 1.8", "0.5, 2.5", "0.5, 3.3", "1, 0.8"})
  void eachProcessLandsOnItsOwnTheory(double gamma, double delta) {
    Phases phases = new Phases(gamma, 1);
    for (Selection selection : Selection.values()) {
      double h =
          new Machine(1000, 1000, gamma, delta, selection, Sampler.AUTO)
                  .draw(new SplittableRandom(1))
                  .entropy()
              / (1000 * Math.log(2));
      assertThat(h)
          .isCloseTo(
              selection == Selection.GIBBS
                  ? phases.gibbsEntropy(delta)
                  : phases.argmaxEntropy(delta),
              within(0.01));
    }
  }

  @Test
  void theFrozenPhaseHasItsMomentsAndItsSpectrum() {
    Machine machine = new Machine(60, 60, 1, 2, Selection.GIBBS, Sampler.ORDER);
    Frozen frozen = new Phases(1, 1).frozen(2);
    Machine.Measured measured = machine.measure(Runs.of(2000, 3));
    assertNear(measured.entropy(), frozen.meanEntropy());
    assertNear(measured.entropyVariance(), frozen.entropyVariance());
    assertNear(measured.coincidence(), frozen.coincidence(2));
    List<Spectrum> samples =
        Runs.of(1000, 4).map(random -> new Spectrum(machine.draw(random).counts(100, random)));
    assertNear(
        Estimate.of(samples.stream().mapToDouble(s -> (double) s.statesSeen(1)).toArray()),
        frozen.sample(100).spectrum()[0]);
    assertNear(
        Estimate.of(samples.stream().mapToDouble(Spectrum::resolution).toArray()),
        frozen.sample(100).resolution());
  }

  @Property(tries = 60, seed = "2")
  void anyMachineHasAnEntropyBetweenNoneAndAll(
      @ForAll @IntRange(min = 1, max = 70) int n,
      @ForAll @IntRange(min = 1, max = 2000) int m,
      @ForAll @DoubleRange(min = -2.9, max = 3.9) double logGamma,
      @ForAll @DoubleRange(min = -14, max = 14) double logDelta,
      @ForAll Selection selection) {
    Realisation law =
        new Machine(n, m, Math.exp(logGamma), Math.exp(logDelta), selection, Sampler.ORDER)
            .draw(new SplittableRandom(n));
    assertThat(law.entropy()).isBetween(-1e-12, n * Math.log(2) + 1e-6);
  }

  @Test
  void aSmallSampleHasItsKnownResolutionAndRelevance() {
    Spectrum spectrum = Spectrum.of("aaabbccdef".chars().boxed());
    assertThat(spectrum.resolution()).isCloseTo(1.695743, within(1e-6));
    assertThat(spectrum.relevance()).isCloseTo(1.088900, within(1e-6));
  }

  @Property(tries = 50, seed = "3")
  void relevanceLiesBelowResolution(
      @ForAll @Size(min = 1, max = 50) List<@IntRange(min = 1, max = 30) Integer> counts) {
    Spectrum spectrum = new Spectrum(counts.stream().mapToLong(count -> count));
    assertThat(spectrum.relevance()).isBetween(0.0, spectrum.resolution() + 1e-12);
    assertThat(spectrum.resolution()).isLessThan(Math.log((double) spectrum.trials()) + 1e-12);
  }

  @Test
  void theZipfExponentIsExactOnAPowerLawAndItsErrorIsHonest() {
    Spectrum exact =
        new Spectrum(
            LongStream.rangeClosed(1, 200)
                .map(rank -> Math.round(1e9 * Math.pow((double) rank, -1.3))));
    assertThat(exact.zipf().orElseThrow().exponent().mean()).isCloseTo(1.3, within(1e-6));
    Machine machine = new Machine(20, 20, 1, 0.9, Selection.GIBBS, Sampler.ORDER);
    List<Estimate> fits =
        Runs.of(60, 5)
            .map(
                random ->
                    new Spectrum(machine.draw(random).counts(50_000, random))
                        .zipf()
                        .orElseThrow()
                        .exponent());
    double meanSquare =
        fits.stream()
            .mapToDouble(fit -> Math.pow((fit.mean() - 0.9) / fit.standardError(), 2))
            .average()
            .orElseThrow();
    assertThat(meanSquare).isBetween(0.4, 2.0);
  }
}
