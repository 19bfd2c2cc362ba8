package io.cavity.model;

import static io.cavity.Samples.assertSameProbabilities;
import static io.cavity.Samples.dataset;
import static io.cavity.Samples.reopened;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.evaluation.Ranking;
import io.cavity.evaluation.Reliability;
import io.cavity.evaluation.Scored;
import io.cavity.evaluation.Threshold;
import io.cavity.inference.Method;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DecisionTest {
  @Test
  void aThresholdNeedsItsClassUnlessThatIsPlain() {
    Decision low = Decision.likeliest().threshold(0.2);
    for (String plain : List.of("No Yes", "0 1", "-1 +1", "FALSE TRUE", "neg pos")) {
      List<String> classes = List.of(plain.split(" ", -1));
      low.require(classes);
      assertThat(low.pinnedTo(classes).among(classes).positive()).hasValue(1);
    }
    for (String open : List.of("churn stay", "1 2", "+ -", "bad good")) {
      List<String> classes = List.of(open.split(" ", -1));
      assertThatThrownBy(() -> low.require(classes)).hasMessageContaining("--positive");
      assertThat(low.positive(classes.get(0)).pinnedTo(classes).among(classes).positive())
          .hasValue(0);
    }
  }

  private static final Trainer FIXED =
      Trainer.defaults().lengthScale(3).variance(2).tune(Criterion.NONE);
  private static final Table PIMA = dataset("pima-train");
  private static final Table TEST = dataset("pima-test");
  private static final Table IRIS = dataset("iris");

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE", "ONLINE"})
  void costsMoveTheClassAndNoProbability(Method method) {
    Classifier plain = FIXED.method(method).fit(PIMA);
    Classifier model =
        reopened(
            FIXED.method(method).decision(Decision.likeliest().costs("yes=5,No=1")).fit(PIMA),
            directory);
    Predictions found = model.predict(TEST);

    assertSameProbabilities(model, plain, TEST, 1e-12);
    assertThat(IntStream.range(0, found.size()))
        .allMatch(
            row -> found.label(row).equals(found.probability(row, "Yes") > 1.0 / 6 ? "Yes" : "No"));
    assertThat(model.selfAssessment().recall().get(1).rate())
        .isGreaterThan(plain.selfAssessment().recall().get(1).rate());
    assertThat(model.selfAssessment().suspects())
        .extracting(Assessment.Suspect::row)
        .isEqualTo(
            plain.selfAssessment().suspects().stream().map(Assessment.Suspect::row).toList());
    assertThat(Scored.of(model, model.test(TEST)).cost())
        .isLessThan(
            0.7
                * Scored.of(plain, plain.test(TEST)).rows().stream()
                    .filter(Scored.Row::isWrong)
                    .mapToInt(row -> 1 + 4 * row.truth())
                    .sum());
    assertThat(model.update(TEST).predict(TEST).rule().threshold()).hasValue(1.0 / 6);
  }

  @Test
  void ofManyClassesTheLeastExpectedCostWins() {
    double[] costs = {1, 20, 0.5};
    Classifier plain = FIXED.fit(IRIS);
    Predictions found =
        plain
            .deciding(
                Decision.likeliest()
                    .costs(
                        Map.of(plain.classes().get(1), costs[1], plain.classes().get(2), costs[2])))
            .predict(IRIS);

    for (int row = 0; row < found.size(); row++) {
      double[] p = found.probabilities(row);
      assertThat(found.choice(row))
          .isEqualTo(
              Vectors.argMax(
                  Vectors.of(3, said -> -Vectors.sum(3, k -> k == said ? 0 : p[k] * costs[k]))));
    }
  }

  @Test
  void aThresholdIncludesItself() {
    Classifier plain = FIXED.fit(PIMA);
    double own = plain.predict(TEST).probability(0, "No");
    Decision ofNo = Decision.likeliest().positive("No");

    assertThat(plain.deciding(ofNo.threshold(own)).predict(TEST).label(0)).isEqualTo("No");
    assertThat(plain.deciding(ofNo.threshold(Math.nextUp(own))).predict(TEST).label(0))
        .isEqualTo("Yes");
    assertThat(plain.deciding(ofNo).predict(TEST).fieldMean(0))
        .isEqualTo(plain.predict(TEST).fieldMean(0));
  }

  @Test
  void whatIsUnclearIsRefused() {
    Decision usual = Decision.likeliest();
    Classifier saved = FIXED.decision(usual.threshold(0.2)).fit(PIMA);

    assertThatThrownBy(() -> usual.threshold(0.2).costs("Yes=2"))
        .hasMessageContainingAll("--cost", "--threshold");
    assertThatThrownBy(() -> usual.costs("Yes=0")).hasMessageContaining("above 0");
    assertThatThrownBy(() -> saved.deciding(usual.costs("Ja=2")))
        .hasMessageContainingAll("'Ja'", "No, Yes");
    assertThatThrownBy(() -> saved.deciding(usual.positive("No")))
        .hasMessageContaining("saved threshold is for 'Yes'");
    assertThatThrownBy(() -> FIXED.decision(usual.threshold(0.2)).fit(IRIS))
        .hasMessageContaining("--positive");
    assertThat(saved.deciding(usual.costs("Yes=3")).predict(TEST).rule().threshold())
        .hasValue(0.25);
  }

  @Test
  void thresholdsAndPrecisionFollowFromCounting() {
    double[] p = {0.9, 0.8, 0.8, 0.3, 0.1};
    int[] truth = {1, 0, 1, 1, 0};
    Scored scored =
        new Scored(
                List.of("a", "b"),
                IntStream.range(0, 5)
                    .mapToObj(
                        i ->
                            new Scored.Row(
                                truth[i],
                                p[i] > 0.5 ? 1 : 0,
                                new double[] {Math.log(1 - p[i]), Math.log(p[i])},
                                0.5,
                                1))
                    .toList())
            .deciding(Decision.likeliest().costs("b=4"));
    Ranking curve = Ranking.of(scored, 1).orElseThrow();

    assertThat(curve.precisions()).containsExactly(1, 2.0 / 3, 0.75, 0.6);
    assertThat(curve.averagePrecision()).isCloseTo((1 + 2.0 / 3 + 0.75) / 3, within(1e-15));
    assertThat(Threshold.at(scored, 0.5))
        .isEqualTo(
            new Threshold(
                0.5, 1, 1, OptionalDouble.of(2.0 / 3), OptionalDouble.of(2.0 / 3), 0.4, 5));
    assertThat(Threshold.at(scored, 0.95).precision()).isEmpty();
    assertThat(scored.cost()).isEqualTo(1);
  }

  /**
   * The published interval for 81 of 263 at 95 % is 0.2553 to 0.3662; 90 % is the same with fewer
   * rows.
   */
  @Test
  void reliabilityHasWilsonsInterval() {
    Interval range =
        new Reliability(263, 0.3, 81.0 / 263, 263, 263 * Math.pow(1.644854 / 1.959964, 2)).range(1);

    assertThat(new double[] {range.low(), range.high()})
        .containsExactly(new double[] {0.2553, 0.3662}, within(5e-5));
  }
}
