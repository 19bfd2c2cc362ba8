package io.cavity.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.inference.Method;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.query.Query;
import io.cavity.query.Rule;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GradesTest {
  private static final Trainer PLAIN = Trainer.defaults().kernel("rbf").threads(1);
  private static final String[] WORDS = {"low", "medium", "high"};
  private static final double[] CUTS = {-1, 1};
  private static final double[] PLACES = {-1.2, -0.6, 0, 0.6, 1.2};
  private static final Table POINTS = inputs(PLACES);
  private static final Table TRAINING = table(150, 1, CUTS, WORDS);
  private static final Classifier MODEL = PLAIN.grades(WORDS).fit(TRAINING);

  @TempDir Path folder;

  private static Table inputs(double... xs) {
    return Tables.of(List.of("x"), Vectors.rows(xs.length, i -> new double[] {xs[i]}));
  }

  /** The grade is where 2 x plus standard noise falls among the cuts. */
  private static Table table(int rows, long seed, double[] cuts, String... grades) {
    Random random = new Random(seed);
    double[] xs = random.doubles(rows, -1.5, 1.5).toArray();
    return inputs(xs)
        .withColumn(
            "y",
            Arrays.stream(xs)
                .map(x -> 2 * x + random.nextGaussian())
                .mapToObj(field -> grades[-1 - Arrays.binarySearch(cuts, field)])
                .toList());
  }

  private static double[] trueChances(double x, double... cuts) {
    return Vectors.of(
        cuts.length + 1,
        k ->
            (k == cuts.length ? 1 : Normal.cdf(cuts[k] - 2 * x))
                - (k == 0 ? 0 : Normal.cdf(cuts[k - 1] - 2 * x)));
  }

  private static void assertChances(Classifier model, double[][] wanted, double tolerance) {
    Predictions said = model.predict(POINTS);
    for (int row = 0; row < PLACES.length; row++) {
      assertThat(said.probabilities(row)).containsExactly(wanted[row], within(tolerance));
    }
  }

  private static double[][] chances(Classifier model) {
    return Vectors.rows(PLACES.length, model.predict(POINTS)::probabilities);
  }

  private Classifier reopened(Classifier model) {
    model.save(folder.resolve("m.cavity"));
    return Classifier.load(folder.resolve("m.cavity"));
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "LAPLACE", "SPARSE", "ONLINE"})
  void findsTheRuleAndKeepsItInAFile(Method method) {
    Classifier model = PLAIN.method(method).grades(WORDS).fit(TRAINING);
    assertThat(model.classes()).containsExactly(WORDS);
    assertChances(model, Vectors.rows(PLACES.length, i -> trueChances(PLACES[i], CUTS)), 0.1);
    assertChances(reopened(model), chances(model), 1e-9);
  }

  @Test
  void theProbitsChancesAreThoseOfTheFieldBetweenTheCuts() {
    Classifier model = PLAIN.link("probit").grades(WORDS).fit(TRAINING);
    Predictions said = model.predict(POINTS);
    for (int row = 0; row < PLACES.length; row++) {
      double width = Math.sqrt(1 + said.fieldVariance(row));
      double low = Normal.cdf((model.gradeCuts()[0] - said.fieldMean(row)) / width);
      double high = Normal.cdf((said.fieldMean(row) - model.gradeCuts()[1]) / width);
      assertThat(said.probabilities(row))
          .containsExactly(new double[] {low, 1 - low - high, high}, within(1e-9));
      assertThat(said.expected(row)).isCloseTo(2 + high - low, within(1e-9));
    }
  }

  @Test
  void twoGradesCutAtZeroAreTwoClasses() {
    Table two = table(40, 2, new double[1], "a", "b");
    Trainer held = PLAIN.link("probit").lengthScale(1).variance(3).bias(0.5).tolerance(1e-9);
    Classifier grades = held.parameter("first_cut", 0).grades("a", "b").fit(two);
    Classifier classes = held.fit(two);
    assertChances(grades, chances(classes), 1e-7);
    assertThat(grades.logEvidence()).isCloseTo(classes.logEvidence(), within(1e-7));
  }

  @Test
  void numbersCountByTheirOrderInTheFitAndByTheirValueInTheMean() {
    Classifier model = PLAIN.grades().fit(table(150, 1, CUTS, "2.5", "9", "100"));
    assertChances(model, chances(MODEL), 1e-9);
    double[] p = chances(model)[2];
    assertThat(model.predict(POINTS).expected(2))
        .isCloseTo(2.5 * p[0] + 9 * p[1] + 100 * p[2], within(1e-9));
  }

  @Test
  void theErrorsAreThoseWorkedByHand() {
    GradeErrors.Builder rows = new GradeErrors.Builder(List.of("1", "2", "5"));
    double[] logs = {Math.log(0.5), Math.log(0.3), Math.log(0.2)};
    rows.add(0, 0, logs, 2);
    rows.add(1, 2, logs, 1);
    rows.add(2, 1, logs, 1);
    rows.add(2, 0, logs, 1);
    GradeErrors errors = rows.build();
    assertThat(errors.meanAbsoluteError()).isCloseTo((3 + 3 + 4) / 5.0, within(1e-12));
    // The squared steps are 6/5. Margins of 2, 1, 2 and 3, 1, 1 give 40/25 by chance.
    assertThat(errors.kappa().orElseThrow()).isCloseTo(1 - 1.2 / 1.6, within(1e-12));
    // The chances up to each grade are 0.5 and 0.8.
    assertThat(errors.rankedProbabilityScore())
        .isCloseTo((2 * 0.29 + 0.29 + 2 * 0.89) / 5, within(1e-12));
  }

  @Test
  void listedGradesWithoutRowsHaveASmallChanceAndLeaveTheOthersAlone() {
    Classifier model = PLAIN.grades("none", "low", "fair", "medium", "high", "top").fit(TRAINING);
    double[][] p = chances(MODEL);
    assertChances(
        reopened(model),
        Vectors.rows(p.length, i -> new double[] {0, p[i][0], 0, p[i][1], p[i][2], 0}),
        0.04);
    assertThat(Arrays.stream(chances(model)).flatMapToDouble(Arrays::stream)).allMatch(v -> v > 0);
  }

  @Test
  void aWordThatIsNotListedIsRefusedAtItsRow() {
    assertThatThrownBy(() -> PLAIN.grades("low", "high").fit(TRAINING))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("row ", "\"medium\" is not one of the grades (low, high)");
    assertThatThrownBy(() -> MODEL.update(inputs(1).withColumn("y", List.of("top"))))
        .hasMessageContaining("\"top\" is not one of the grades");
  }

  /**
   * A new grade, of two rows in the middle or at either end, must not take its neighbours' room.
   */
  @ParameterizedTest
  @CsvSource({
    "TAP, 3, 0.5, 2", "TAP, 5, 1.5, 3", "TAP, 0, -1.5, 0",
    "ONLINE, 3, 0.5, 2", "ONLINE, 5, 1.5, 3", "SPARSE, 0, -1.5, 0"
  })
  void aRareGradeThatComesLateTakesLittleRoom(Method method, String grade, double x, int position) {
    Classifier before = PLAIN.method(method).grades().fit(table(100, 1, CUTS, "1", "2", "4"));
    Table late = inputs(x, x - 0.01).withColumn("y", List.of(grade, grade));
    Classifier after = before.updateWithoutRetuning(late, Progress.NONE);
    assertThat(after.classes().indexOf(grade)).isEqualTo(position);
    assertThat(after.notices())
        .extracting(Notice::code)
        .contains(Code.NOT_TUNED)
        .doesNotContain(Code.OUTGROWN_LABELS);
    for (int row = 1; row < PLACES.length - 1; row++) {
      double[] p = chances(after)[row];
      assertThat(Vectors.of(3, k -> p[k < position ? k : k + 1]))
          .containsExactly(chances(before)[row], within(0.08));
    }
    assertThat(after.predict(late).probability(0, grade)).isBetween(0.02, 0.5);
    assertChances(reopened(after), chances(after), 1e-9);
  }

  @Test
  void anUpdateTunesTheCutOfANewGrade() {
    Classifier before = PLAIN.grades().fit(table(60, 1, CUTS, "1", "2", "3"));
    Classifier after = before.update(inputs(1.5).withColumn("y", List.of("4")));
    assertThat(after.hyperparameters().value("gap_3"))
        .isCloseTo(after.gradeCuts()[2] - after.gradeCuts()[1], within(1e-12));
    assertThat(after.notices()).extracting(Notice::code).doesNotContain(Code.NOT_TUNED);
  }

  @Test
  void valuesAreHeldOnlyForTheirOwnKindOfLabel() {
    Table numbers = table(30, 1, CUTS, "1", "2", "3");
    Trainer ofGrades = PLAIN.hold(MODEL.hyperparameters());
    Trainer ofClasses = PLAIN.hold(PLAIN.fit(numbers).hyperparameters());
    assertThat(ofGrades.grades().fit(numbers).gradeCuts()).containsExactly(MODEL.gradeCuts());
    assertThat(
            List.<Runnable>of(
                () -> ofGrades.fit(numbers),
                () -> ofGrades.regressor(numbers),
                () -> ofClasses.regressor(numbers),
                () -> ofClasses.grades().fit(numbers)))
        .allSatisfy(
            fit -> assertThatThrownBy(fit::run).hasMessageContaining("another kind of label"));
  }

  @Test
  void queriesSeekTheEndsUnlessAGradeIsNamed() {
    Table pool = inputs(-1.7, 0, 1.7);
    Classifier middling = MODEL.deciding(Decision.likeliest().positive("medium"));
    assertThat(Query.defaults().rule(Rule.LOWEST).pick(MODEL, pool).rows()).containsExactly(0);
    assertThat(Query.defaults().rule(Rule.HIGHEST).pick(MODEL, pool).rows()).containsExactly(2);
    assertThat(Query.defaults().rule(Rule.HIGHEST).pick(middling, pool).rows()).containsExactly(1);
  }

  @Test
  void theDefaultModelBeatsClassesAndKnowsItsError() {
    double[] cuts = {-2, -1, 0, 1, 2};
    String[] stars = IntStream.rangeClosed(1, 6).mapToObj(String::valueOf).toArray(String[]::new);
    Table training = table(80, 3, cuts, stars);
    Table test = table(1000, 4, cuts, stars);
    Classifier model = Trainer.defaults().threads(1).grades().fit(training);
    Assessment scores = model.test(test);
    assertThat(scores.logLoss()).isLessThan(PLAIN.fit(training).test(test).logLoss());
    assertThat(model.leaveOneOut().logLoss())
        .isCloseTo(scores.logLoss(), within(2 * model.leaveOneOut().logLossError().orElseThrow()));
  }
}
