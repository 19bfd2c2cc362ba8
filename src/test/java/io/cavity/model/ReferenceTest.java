package io.cavity.model;

import static io.cavity.Samples.dataset;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.inference.Method;
import io.cavity.linalg.Backend;
import io.cavity.tuning.Criterion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.aggregator.ArgumentsAccessor;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Values from outside this code: an independent implementation, and a published table. */
class ReferenceTest {
  @ParameterizedTest
  @CsvFileSource(resources = "/reference/mean_field.csv", numLinesToSkip = 1)
  void matchesTheReferenceOnBothBackEnds(ArgumentsAccessor row) {
    check(row, Method.valueOf(row.getString(1).toUpperCase(Locale.ROOT)));
  }

  private static void check(ArgumentsAccessor row, Method method) {
    Trainer plain = Trainer.defaults().method(method);
    Trainer trainer =
        (method.streams() ? plain.inOrder(true) : plain)
            .kernel(row.getString(2))
            .lengthScale(row.getDouble(3))
            .variance(row.getDouble(4))
            .noise(row.getDouble(5))
            .flip(row.getDouble(6))
            .tune(Criterion.NONE);
    for (Backend backend : List.of(Backend.OPENBLAS, Backend.EJML)) {
      Classifier model =
          trainer.tolerance(1e-9).backend(backend).fit(dataset(row.getString(0) + "-train"));
      Assessment test = model.test(dataset(row.getString(0) + "-test"));
      assertThat(model.origin().backend()).isEqualTo(backend);
      if (row.getString(8) != null) {
        assertThat(model.leaveOneOut().errors()).isEqualTo(row.getInteger(8));
        assertClose(model.leaveOneOut().logLoss(), row.getDouble(9));
      }
      assertThat(test.errors()).isEqualTo(row.getInteger(10));
      assertClose(model.logEvidence(), row.getDouble(7));
      assertClose(test.logLoss(), row.getDouble(11));
      assertClose(test.predictions().probabilities(0)[1], row.getDouble(12));
      assertClose(test.predictions().fieldMean(0), row.getDouble(13));
      assertClose(test.predictions().fieldVariance(0), row.getDouble(14));

      Predictions loose =
          trainer
              .backend(backend)
              .fit(dataset(row.getString(0) + "-train"))
              .predict(dataset(row.getString(0) + "-test"));
      for (int i = 0; i < loose.size(); i++) {
        assertThat(loose.probabilities(i))
            .containsExactly(test.predictions().probabilities(i), within(1e-4));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("tapRows")
  void withEveryRowInItsBasisSparseMatchesTheTapRows(ArgumentsAccessor row) {

    check(row, Method.SPARSE);
  }

  /**
   * Opper and Winther, NIPS 11, table 1. The paper prints no scales; these reproduce its counts.
   */
  @ParameterizedTest
  @CsvSource({
    "TAP,   committee, 2,   19, 27, 27, -65.48448",
    "TAP,   rbf,       6.5,  8, 22, 22, -64.89655",
    "NAIVE, committee, 10,  16, 28, 28, -81.49448",
    "NAIVE, rbf,       6.5,  8, 23, 23, -66.22131"
  })
  void reproducesTheSonarTable(
      Method method,
      String kernel,
      double weight,
      int test,
      int exact,
      int estimate,
      double logEvidence) {
    Classifier model =
        Trainer.defaults()
            .method(method)
            .kernel(kernel)
            .lengthScale(Math.sqrt(60 / weight))
            .noise(0)
            .tune(Criterion.NONE)
            .fit(dataset("sonar-train"));
    assertThat(model.test(dataset("sonar-test")).errors()).isEqualTo(test);
    assertThat(model.exactLeaveOneOut().errors()).isEqualTo(exact);
    assertThat(model.leaveOneOut().errors()).isEqualTo(estimate);
    assertThat(model.logEvidence()).isCloseTo(logEvidence, within(1e-5));
  }

  static Stream<Arguments> tapRows() throws IOException {
    return Files.readAllLines(Path.of("src/test/resources/reference/mean_field.csv")).stream()
        .filter(line -> line.contains(",tap,"))
        .map(line -> Arguments.of((Object[]) line.split(",")));
  }

  private static void assertClose(double actual, double expected) {
    assertThat(actual).isCloseTo(expected, within(1e-5 * Math.max(1, Math.abs(expected))));
  }
}
