package io.cavity.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cavity.fit.Model;
import io.cavity.inference.Fields;
import io.cavity.model.Classifier;
import io.cavity.model.Decision;
import io.cavity.model.Trainer;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.table.encoding.LabelKind;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SeekingTest {
  private static final Trainer RBF = Trainer.defaults().kernel("rbf");
  private static final Query HIGHEST = Query.defaults().rule(Rule.HIGHEST);
  private static final Table POOL =
      Tables.of(Vectors.rows(101, row -> new double[] {row / 10.0 + 0.01}));

  /** Highest at row 80, with a lesser peak at row 20. */
  private static String outcome(int row) {
    return Double.toString(500 + row * Math.sin(row / 10.0) + 0.05 * row);
  }

  private static Table labelled(IntFunction<String> label, int... rows) {
    return POOL.rows(rows).withColumn("label", Arrays.stream(rows).mapToObj(label).toList());
  }

  @Test
  void theScoreIsTheExpectedImprovement() {
    Table known = labelled(SeekingTest::outcome, 5, 25, 45, 60, 95);
    Model model = RBF.model(known);
    for (int sign : new int[] {1, -1}) {
      double[] means = model.predict(known).fields().get(0).means();
      double best = Arrays.stream(means).map(mean -> sign * mean).max().orElseThrow();
      Picks picks = HIGHEST.rule(sign > 0 ? Rule.HIGHEST : Rule.LOWEST).pick(model, POOL);
      Fields at = picks.predictions().fields().get(0);
      double gain =
          Vectors.sum(
              2000,
              k -> {
                double z = (k - 1000) / 100.0;
                double field = at.means()[0] + z * Math.sqrt(at.variances()[0]);
                return Math.max(0, sign * field - best) * Normal.density(z) / 100;
              });
      assertThat(picks.scores().get(0)).isCloseTo(gain, withinPercentage(0.1));
    }
  }

  @Test
  void fromNoLabelsItFindsTheBestRowAndResumesAlike() {
    Labelling start = Labelling.of(Rule.HIGHEST.suited(RBF), POOL, List.of());
    Labelling state = start;
    for (int round = 0; round < 5; round++) {
      for (int row : state.next(HIGHEST.count(3)).rows()) {
        state = state.answer(row, outcome(row));
      }
    }
    assertThat(state.answers()).extracting(Labelling.Answer::row).contains(80);
    assertThat(start.with(state.answers()).next(HIGHEST).scores())
        .isEqualTo(state.next(HIGHEST).scores());
  }

  private static LabelKind kind(Rule rule, String... typed) {
    Labelling state = Labelling.of(rule.suited(RBF), POOL, List.of());
    for (int row = 0; row < typed.length; row++) {
      state = state.answer(row, typed[row]);
    }
    return state.encoding().label().kind();
  }

  @Test
  void theLabelsSoFarAndTheRuleDecideTheirKind() {
    assertThat(kind(Rule.HIGHEST, "3", "5", "3")).isEqualTo(LabelKind.NUMBER);
    assertThat(kind(Rule.LOWEST, "0", "1", "37")).isEqualTo(LabelKind.NUMBER);
    assertThat(kind(Rule.HIGHEST, "0", "1", "0")).isEqualTo(LabelKind.CLASSES);
    assertThat(kind(Rule.UNCERTAINTY, "12.5")).isEqualTo(LabelKind.NUMBER);
    String[] digits = IntStream.range(0, 10).mapToObj(Integer::toString).toArray(String[]::new);
    assertThat(kind(Rule.UNCERTAINTY, digits)).isEqualTo(LabelKind.CLASSES);
    assertThatThrownBy(() -> kind(Rule.HIGHEST, "12", "high")).hasMessageContaining("not a number");
    assertThatThrownBy(() -> kind(Rule.HIGHEST, "12%", "40")).hasMessageContaining("percent sign");
  }

  @Test
  void ofClassesItSeeksThePositiveOneWhichMustBeClear() {
    Table known = labelled(row -> row < 50 ? "active" : "inactive", 10, 30, 70, 90);
    Classifier model = RBF.fit(known);
    assertThatThrownBy(() -> HIGHEST.pick(model, POOL)).hasMessageContaining("--positive");
    Classifier told = model.deciding(Decision.likeliest().positive("active"));
    Picks picks = HIGHEST.pick(told, POOL);
    int row = picks.rows().get(0);
    assertThat(row).isLessThan(40);
    assertThat(picks.scores().get(0))
        .isCloseTo(told.predict(POOL).probability(row, "active"), withinPercentage(1e-6));
    assertThat(HIGHEST.rule(Rule.LOWEST).pick(told, POOL).rows().get(0)).isGreaterThan(60);
  }
}
