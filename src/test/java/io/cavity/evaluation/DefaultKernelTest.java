package io.cavity.evaluation;

import static io.cavity.Samples.assertSameProbabilities;
import static io.cavity.Samples.gaussianRows;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.fit.Model;
import io.cavity.inference.Method;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * The label is a threshold on one column of eight, which rbf blurs and the default kernel finds.
 */
class DefaultKernelTest {
  private static final Table TRAIN = threshold(80, 1);
  private static final Table TEST = threshold(200, 2);

  private static Table threshold(int rows, int seed) {
    double[][] x = gaussianRows(rows, 8, seed);
    return with(Tables.of(x), "y", row -> x[row][0] > 0.3 ? "high" : "low");
  }

  @Test
  void everyMethodFindsTheThreshold() {
    List<Method> methods =
        List.of(Method.EXACT, Method.TAP, Method.NAIVE, Method.ENSEMBLE, Method.LAPLACE);
    Trainer trainer = Trainer.defaults().samples(2000);
    Comparer all = new Comparer(trainer, methods, List.of(trainer.plan().kernel()), false, false);

    assertThat(all.test(TRAIN, TEST).entries())
        .hasSize(5)
        .allSatisfy(
            entry -> {
              assertThat(entry.scored().errors()).isLessThan(10);
              assertThat(entry.heldOut().orElseThrow().summary().logLoss()).isLessThan(0.25);
            });
  }

  @Test
  void tapTunesOnceAndTheOthersGetTheFitThatTheyWouldMakeAlone() {
    Comparison pair = Comparer.of(Trainer.defaults()).kernels("auto", "rbf").compare(TRAIN);
    Model shared = pair.entries().get(1).model().orElseThrow();
    Classifier alone = Trainer.defaults().method(Method.NAIVE).fit(TRAIN);

    assertThat(shared.origin().tuningFits()).isZero();
    assertSameProbabilities(Classifier.of(shared).orElseThrow(), alone, TEST, 1e-9);
    assertThat(shared.selfAssessment().logLoss()).isEqualTo(alone.leaveOneOut().logLoss());
    assertThat(alone.model().tunedBy()).contains(Method.TAP);
    assertThat(pair.entries().stream().map(entry -> entry.tunedBy().orElseThrow().toString()))
        .containsExactly("tap", "tap", "tap", "naive");
  }

  @Test
  void aComparisonStartsWithTheKernelOfAPlainFit() {
    assertThat(Comparer.of(Trainer.defaults()).kernels())
        .map(Object::toString)
        .isEqualTo(List.of("auto", "rbf", "committee"));
    assertThat(Comparer.of(Trainer.defaults().ard(true)).kernels())
        .map(Object::toString)
        .isEqualTo(List.of("rbf", "committee"));
  }
}
