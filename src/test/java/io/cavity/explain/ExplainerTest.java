package io.cavity.explain;

import static io.cavity.Samples.column;
import static io.cavity.Samples.gaussianRows;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.inference.Method;
import io.cavity.model.Classifier;
import io.cavity.model.Decision;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ExplainerTest {
  private static final Trainer FIXED =
      Trainer.defaults().lengthScale(2).variance(4).tune(Criterion.NONE);

  /** Over every order of the columns, with all training rows for the background. */
  private static double[] bruteForce(
      Classifier model, double[][] background, double[] row, int classIndex) {
    int d = row.length;
    double[] worth =
        Vectors.of(
            1 << d,
            set -> {
              Predictions found =
                  model.predict(
                      Vectors.rows(
                          background.length,
                          b ->
                              Vectors.of(d, c -> (set >> c & 1) == 1 ? row[c] : background[b][c])));
              return Vectors.mean(
                  Vectors.of(
                      background.length,
                      b ->
                          Math.log(
                              found.probabilities(b)[classIndex]
                                  / (1 - found.probabilities(b)[classIndex]))));
            });
    double[] values = new double[d];
    addOrders(worth, 0, 1, values);
    return values;
  }

  private static void addOrders(double[] worth, int set, double chance, double[] into) {
    double each = chance / (into.length - Integer.bitCount(set));
    for (int c = 0; c < into.length; c++) {
      if ((set >> c & 1) == 0) {
        into[c] += each * (worth[set | 1 << c] - worth[set]);
        addOrders(worth, set | 1 << c, each, into);
      }
    }
  }

  /** Past the columns that the budget allows, the values are sampled. */
  @ParameterizedTest
  @CsvSource({"1, 2, 1e-9", "4, 2, 1e-9", "3, 3, 1e-9", "6, 2, 1e-9", "8, 2, 0.08"})
  void matchesBruteForce(int columns, int classes, double tolerance) {
    double[][] x = gaussianRows(150, columns, 1);
    int[] y =
        IntStream.range(0, x.length)
            .map(
                i ->
                    (int)
                        Vectors.clamp(
                            x[i][0] + x[i][columns / 2] * x[i][columns - 1] + 0.7, 0, classes - 1))
            .toArray();
    Classifier model = FIXED.fit(x, y);
    double[][] rows = gaussianRows(3, columns, 2);

    for (Explanation each : Explainer.of(model).explain(Tables.of(rows))) {
      Chances.Chance chance = (Chances.Chance) each.claim();
      double[] found =
          each.contributions().stream().mapToDouble(Explanation.Contribution::amount).toArray();
      assertThat(found)
          .containsExactly(
              bruteForce(model, x, rows[each.row()], model.classes().indexOf(chance.className())),
              within(tolerance));
      assertThat(each.base() + Arrays.stream(found).sum()).isCloseTo(each.score(), within(1e-10));
      assertThat(chance.probability())
          .isCloseTo(
              model.predict(rows).probability(each.row(), chance.className()), within(1e-12));
      assertThat(chance.className()).isEqualTo(classes == 2 ? "1" : chance.predicted());
    }
  }

  private static Table loans() {
    Random random = new Random(1);
    Table table =
        with(
            Tables.of(gaussianRows(400, 1, 2)),
            "income",
            row -> 20_000 + 100 * random.nextInt(600));
    Table all =
        with(table, "home", row -> List.of("rent", "own", "own", "other").get(random.nextInt(4)));
    return with(
        all,
        "default",
        row ->
            random.nextDouble()
                    < Normal.cdf(
                        risk(Double.parseDouble(all.text(row, "income")), all.text(row, "home")))
                ? "Yes"
                : "No");
  }

  private static double percentOf(String column, String value) {
    Table table = loans();
    return Vectors.sum(400, row -> table.text(row, column).equals(value) ? 1 : 0) / 4;
  }

  @Test
  void noCellIsCalledTypicalThatIsNot() {
    Classifier model = FIXED.fit(loans());
    Table three = Tables.of(column(0, 0, 0));
    Table applicants =
        with(
            with(three, "income", row -> List.of("NA", "", "30000").get(row)),
            "home",
            row -> List.of("own", "boat", "").get(row));
    List<Explanation> all = Explainer.of(model).explain(applicants);

    assertThat(all)
        .extracting(each -> each.contributions().get(2).standing())
        .containsExactly(
            "as in %s %% of rows".formatted(Math.round(percentOf("home", "own"))),
            "rare or new",
            "");
    assertThat(all)
        .extracting(each -> each.contributions().get(1).value())
        .containsExactly("(missing)", "(missing)", "30000");
  }

  @Test
  void aFewOfManySmallReasonsAreNotCalledTheMainOnes() {
    List<Explanation.Contribution> parts =
        IntStream.range(0, 12)
            .mapToObj(
                c ->
                    new Explanation.Contribution(
                        "x" + c, "1", "0", "median 0", 0.3 - 0.01 * c, List.of()))
            .toList();

    assertThat(
            new Explanation(0, new Chances.Chance("Yes", "Yes", 1.94, 0.3), 1.94, -1, parts)
                .sentence())
        .contains("raised by many things together, of which the largest are that x0 is 1")
        .doesNotContain("mainly");
  }

  private static double risk(double income, String home) {
    return (45_000 - income) / 20_000 + (home.equals("rent") ? 1 : -0.5);
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE", "ONLINE"})
  void theSentenceNamesTheRealReasonsInTheRowsOwnWords(Method method) {
    Classifier model = Trainer.defaults().kernel("rbf").method(method).fit(loans());
    Table applicant =
        with(with(Tables.of(column(0)), "income", row -> "21000"), "home", row -> "rent");
    Explanation why = Explainer.of(model).explain(applicant).get(0);

    assertThat(why.reasons())
        .extracting(Explanation.Contribution::column)
        .containsExactlyInAnyOrder("income", "home");
    assertThat(why.sentence())
        .startsWith("The chance of Yes is ")
        .contains(
            "against %s %% overall".formatted(Math.round(percentOf("default", "Yes"))),
            "mainly because",
            "income is 21000 (median ",
            "home is rent (as in %s %% of rows)".formatted(Math.round(percentOf("home", "rent"))));
    assertThat(
            Explainer.of(model.deciding(Decision.likeliest().positive("No")))
                .explain(applicant)
                .get(0)
                .score())
        .isCloseTo(-why.score(), within(1e-12));
  }

  @Test
  void effectsAreInTheColumnsOwnUnitsAndTheirBandsHoldTheTruth() {
    List<Effect> effects = Explainer.of(Trainer.defaults().kernel("rbf").fit(loans())).effects();
    Effect income = effects.get(0);

    assertThat(effects).extracting(Effect::column).containsExactly("income", "home", "x1");
    assertThat(effects.get(1).points())
        .extracting(Effect.Point::value)
        .containsExactlyInAnyOrder("own", "rent", "other");
    assertThat(income.points())
        .filteredOn(
            point -> {
              double value = point.quantity().orElseThrow();
              double truth =
                  0.25 * Normal.cdf(risk(value, "rent")) + 0.75 * Normal.cdf(risk(value, "own"));
              return point.low() < truth
                  && truth < point.high()
                  && point.high() - point.low() < 0.25;
            })
        .hasSizeGreaterThan(12);
  }

  @Test
  void aRefusalBelowTheTypicalRiskLeadsWithWhatSpeaksAgainst() {
    Explanation refused =
        new Explanation(
            0,
            new Chances.Chance("Yes", "Yes", -1.5, 0.48),
            -1.5,
            -0.1,
            List.of(
                new Explanation.Contribution("income", "90", "40", "median 40", -1.5, List.of()),
                new Explanation.Contribution(
                    "home", "rent", "own", "as in 25 % of rows", 0.1, List.of())));

    assertThat(refused.sentence())
        .endsWith(
            "and Yes is predicted. The chance is raised mainly because home is rent (as in 25 % of rows). It is lowered because income is 90 (median 40).");
  }
}
