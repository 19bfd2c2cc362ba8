package io.cavity.theory.networks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VoteLikelihoodTest {
  @Property(tries = 100, seed = "1")
  void theVoteMatchesEnumerationFarIntoTheTails(
      @ForAll long seed,
      @ForAll @IntRange(max = 4) int half,
      @ForAll @IntRange(min = -1, max = 3) int power) {
    double[] z =
        Vectors.times(
            Math.pow(10, power), Teacher.gaussian(2 * half + 1, new SplittableRandom(seed)));
    double[] logs =
        Vectors.of(
            1 << z.length,
            up ->
                Integer.bitCount(up) <= half
                    ? -Double.MAX_VALUE
                    : Vectors.sum(z.length, k -> Normal.logCdf((up >> k) % 2 == 1 ? z[k] : -z[k])));
    double top = Arrays.stream(logs).max().orElseThrow();
    double expected = top + Math.log(Vectors.sum(logs.length, i -> Math.exp(logs[i] - top)));
    assertThat(new Vote(z).logChance()).isCloseTo(expected, within(1e-11 * (1 - expected)));
  }

  @ParameterizedTest
  @CsvSource({
    "TREE, 1, 0, 1", "TREE, 1, 0.1, 1", "TREE, 3, 0, 1", "TREE, 15, 0.3, 1",
    "TREE, 1, 0, 60", "TREE, 7, 0, 60", "FULL, 2, 0, 0.5", "FULL, 3, 0, 0.5"
  })
  void slopesAndCurvatureAreDerivatives(Wiring wiring, int units, double flip, double reach) {
    Network network = new Network(wiring, units, flip);
    VoteLikelihood machine = network.likelihood();
    SplittableRandom random = new SplittableRandom(2);
    double[] covariance = covariance(machine);
    double h = 1e-5;
    for (int trial = 0; trial < 10; trial++) {
      double[] fields = Vectors.times(reach, Teacher.gaussian(units, random));
      for (int label : labels(units)) {
        VoteLikelihood.Response at = machine.respond(label, fields, covariance);
        for (int i = 0; i < machine.entries(); i++) {
          int k = machine.row(i);
          int l = machine.column(i);
          double[] along = Vectors.of(units, j -> j == l ? 1 : 0);
          VoteLikelihood.Response up =
              machine.respond(label, Vectors.plus(fields, h, along), covariance);
          VoteLikelihood.Response down =
              machine.respond(label, Vectors.plus(fields, -h, along), covariance);
          assertThat(at.slopes()[l])
              .isCloseTo((up.logProbability() - down.logProbability()) / (2 * h), within(1e-5));
          assertThat(at.curvature()[i])
              .isCloseTo((down.slopes()[k] - up.slopes()[k]) / (2 * h), within(1e-5));
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void correlatedVotesMatchSampling(int units) {
    double[] fields = Vectors.of(units, k -> 0.5 - 0.6 * k * k);
    // Taking this share of their sum from independent normals gives the covariance I − 0.9 11ᵀ/K.
    double share = (1 - Math.sqrt(0.1)) / units;
    VoteLikelihood machine = new FullLikelihood(units);
    double[] covariance = Vectors.of(units * units, i -> machine.identity()[i] - 0.9 / units);
    SplittableRandom random = new SplittableRandom(3);
    int draws = 400_000;
    double[] shares = new double[3];
    for (int i = 0; i < draws; i++) {
      double[] t = Teacher.gaussian(units, random);
      double common = share * Vectors.sum(units, k -> t[k]);
      double votes = Vectors.sum(units, k -> Math.signum(fields[k] + t[k] - common));
      shares[1 + (int) Math.signum(votes)] += 1.0 / draws;
    }
    for (int label : labels(units)) {
      assertThat(Math.exp(machine.respond(label, fields, covariance).logProbability()))
          .isCloseTo(shares[1 + label], within(3 * 0.5 / Math.sqrt(draws)));
    }
  }

  @Property(tries = 200, seed = "4")
  void noResponseIsLostInTheTails(@ForAll long seed, @ForAll @IntRange(max = 12) int power) {
    for (Network network :
        new Network[] {
          new Network(Wiring.TREE, 15, 0), Network.perceptron(0.3), new Network(Wiring.FULL, 3, 0)
        }) {
      double[] t = Teacher.gaussian(network.units(), new SplittableRandom(seed));
      VoteLikelihood machine = network.likelihood();
      VoteLikelihood.Response response =
          machine.respond(1, Vectors.times(Math.pow(10, power), t), covariance(machine));
      assertThat(response.logProbability()).isFinite();
      assertThat(Vectors.maxAbs(response.slopes())).isFinite();
      assertThat(Vectors.maxAbs(response.curvature())).isFinite();
    }
  }

  private static double[] covariance(VoteLikelihood machine) {
    return Vectors.of(
        machine.entries(),
        i ->
            machine.row(i) == machine.column(i)
                ? 0.6 + 0.1 * machine.row(i)
                : -0.3 + 0.04 * (machine.row(i) + machine.column(i)));
  }

  private static int[] labels(int units) {
    return units % 2 == 0 ? new int[] {-1, 0, 1} : new int[] {-1, 1};
  }
}
