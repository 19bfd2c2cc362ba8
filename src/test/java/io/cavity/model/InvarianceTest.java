package io.cavity.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Samples;
import io.cavity.inference.Method;
import io.cavity.linalg.Backend;
import io.cavity.tuning.Criterion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Changes that must change nothing, on random small problems. */
class InvarianceTest {
  record Setup(
      Method method,
      String kernel,
      double variance,
      double flip,
      int rows,
      int columns,
      long seed) {
    Trainer trainer() {
      return Trainer.defaults()
          .method(method)
          .kernel(kernel)
          .variance(variance)
          .bias(0.5)
          .flip(flip)
          .tune(Criterion.NONE)
          .tolerance(1e-9);
    }

    double[][] x() {
      return Samples.gaussianRows(rows, columns, seed);
    }

    int[] y() {
      int[] labels = Samples.labels(x(), 0.1, seed + 1);
      labels[0] = -labels[1];
      return labels;
    }

    void assertSame(Classifier actual, boolean swapped) {
      Classifier expected = trainer().fit(x(), y());
      double[][] probes = Samples.gaussianRows(5, columns, seed + 2);
      assertThat(actual.logEvidence()).isCloseTo(expected.logEvidence(), within(1e-7));
      // The first online prediction is a tie, which only the classes' order can break.
      assertThat(actual.selfAssessment().errors())
          .isCloseTo(
              expected.selfAssessment().errors(),
              within((swapped && method == Method.ONLINE) ? 1 : 0));
      assertThat(actual.selfAssessment().logLoss())
          .isCloseTo(expected.selfAssessment().logLoss(), within(1e-7));
      for (int i = 0; i < probes.length; i++) {
        assertThat(actual.predict(probes).probability(i, swapped ? "-1" : "1"))
            .isCloseTo(expected.predict(probes).probability(i, "1"), within(1e-8));
      }
    }
  }

  @Provide
  Arbitrary<Setup> setups() {
    return Combinators.combine(
            Arbitraries.of(Method.class)
                .filter(
                    method -> method != Method.EXACT), // which is the same only within its errors
            Arbitraries.of(
                "rbf",
                "perceptron",
                "committee",
                "sign-committee",
                "matern32",
                "polynomial",
                "rbf+perceptron"),
            Arbitraries.of(0.1, 1.0, 10.0),
            Arbitraries.of(0.0, 0.0, 0.05),
            Arbitraries.integers().between(3, 60),
            Arbitraries.integers().between(1, 8),
            Arbitraries.longs().between(0, 1000))
        .as(Setup::new);
  }

  @Property(seed = "1", tries = 60)
  void rowOrder(@ForAll("setups") Setup setup) {
    Assume.that(setup.method != Method.ONLINE);
    List<Integer> order = new ArrayList<>(IntStream.range(0, setup.rows).boxed().toList());
    Collections.shuffle(order, new Random(setup.seed));
    double[][] x = setup.x();
    int[] y = setup.y();
    setup.assertSame(
        setup
            .trainer()
            .fit(
                order.stream().map(i -> x[i]).toArray(double[][]::new),
                order.stream().mapToInt(i -> y[i]).toArray()),
        false);
  }

  @Property(seed = "2", tries = 60)
  void swappingTheLabels(@ForAll("setups") Setup setup) {
    setup.assertSame(
        setup.trainer().fit(setup.x(), Arrays.stream(setup.y()).map(y -> -y).toArray()), true);
  }

  @Property(seed = "3", tries = 40)
  void scalingTheKernelAndTheNoiseTogether(@ForAll("setups") Setup setup) {
    setup.assertSame(
        setup
            .trainer()
            .variance(1e4 * setup.variance)
            .bias(5e3)
            .noise(1e4)
            .fit(setup.x(), setup.y()),
        false);
  }

  @Property(seed = "4", tries = 40)
  void theBackEnd(@ForAll("setups") Setup setup) {
    setup.assertSame(setup.trainer().backend(Backend.EJML).fit(setup.x(), setup.y()), false);
  }
}
