package io.cavity.model;

import static io.cavity.Samples.PLAIN;
import static io.cavity.Samples.assertSameProbabilities;
import static io.cavity.Samples.column;
import static io.cavity.Samples.dataset;
import static io.cavity.Samples.shuffled;
import static io.cavity.Samples.slice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.inference.Method;
import io.cavity.table.Table;
import io.cavity.table.TableBuilder;
import io.cavity.table.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class UpdateTest {
  private static final Trainer ONLINE = Trainer.defaults().method(Method.ONLINE);

  @TempDir Path folder;

  private Classifier reopened(Classifier model) {
    model.save(folder.resolve("model"));
    return Classifier.load(folder.resolve("model"));
  }

  @Test
  void aStreamBrokenAfterTwoRowsEqualsTheUnbrokenOne() {
    double[][] x = column(-2, -1, 1, 2);
    OnlineLearner whole = PLAIN.learner(List.of("no", "yes"), 1);
    OnlineLearner broken = PLAIN.learner(List.of("no", "yes"), 1);
    Classifier early = whole.snapshot();
    for (int i = 0; i < 4; i++) {
      broken = i == 2 ? reopened(broken.snapshot()).learner() : broken;
      String label = i < 2 ? "no" : "yes";
      assertThat(broken.learn(x[i], label).fieldMean(0))
          .isEqualTo(whole.learn(x[i], label).fieldMean(0));
    }
    Table rows = Tables.of(x);
    assertSameProbabilities(broken.snapshot(), whole.snapshot(), rows, 0);
    assertSameProbabilities(
        whole.snapshot(), PLAIN.method(Method.ONLINE).fit(x, new int[] {0, 0, 1, 1}), rows, 0);
    assertThat(early.predict(x).probability(0, "no")).isEqualTo(0.5);
    assertThat(whole.runningError().logLoss())
        .isCloseTo(-whole.snapshot().logEvidence() / 4, within(1e-14));
  }

  /** The last class and the last category come after the first rows, and the basis is long full. */
  @ParameterizedTest
  @ValueSource(ints = {60, 61, 100, 101, 149})
  void anOnlineModelContinuesToTheLastBit(int cut) {
    Table table = irisWithLateNews();
    Trainer trainer = ONLINE.basis(15).firstRows(60).ard(true);
    Classifier whole = trainer.fit(table);
    Classifier resumed = reopened(trainer.fit(slice(table, 0, cut))).update(slice(table, cut, 150));
    assertThat(whole.classes()).hasSize(3);
    assertThat(whole.encoding().width()).isEqualTo(4 + 2);
    assertSameProbabilities(resumed, whole, table, 0);
    assertThat(resumed.logEvidence()).isEqualTo(whole.logEvidence());
    assertThat(resumed.selfAssessment().history()).isEqualTo(whole.selfAssessment().history());
    assertThat(whole.test(table).errorRate()).isLessThan(0.2);
  }

  /** Setosa, which sorts first, comes from row 100, and so does the site "c". */
  private static Table irisWithLateNews() {
    Table iris = dataset("iris");
    Table table =
        iris.rows(
            IntStream.range(0, 150)
                .map(i -> i < 100 ? 50 + i / 2 + 50 * (i % 2) : i - 100)
                .toArray());
    TableBuilder built = new TableBuilder("flowers", 150);
    built.cells(
        "site",
        IntStream.range(0, 150)
            .mapToObj(i -> i >= 100 && i % 4 == 0 ? "c" : i % 3 == 0 ? "a" : "b")
            .toList());
    table
        .columnNames()
        .forEach(
            name ->
                built.cells(
                    name, IntStream.range(0, 150).mapToObj(i -> table.text(i, name)).toList()));
    return built.build();
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "NAIVE", "ENSEMBLE"})
  void aDenseUpdateEqualsAFreshFit(Method method) {
    for (Table table : List.of(dataset("pima-train"), irisWithLateNews())) {
      Trainer trainer =
          Trainer.defaults()
              .method(method)
              .kernel(method == Method.TAP ? "auto" : "rbf")
              .tolerance(1e-9);
      Classifier first = trainer.fit(slice(table, 0, 90));
      Classifier updated =
          reopened(first).updateWithoutRetuning(slice(table, 90, table.rowCount()), Progress.NONE);
      Classifier fresh = trainer.hold(first.hyperparameters()).fit(table, first.encoding());
      assertSameProbabilities(reopened(updated), fresh, table, 1e-7);
      assertThat(updated.hyperparameters().all()).isEqualTo(first.hyperparameters().all());
      assertThat(updated.leaveOneOut().logLoss())
          .isCloseTo(fresh.leaveOneOut().logLoss(), within(1e-7));
    }
  }

  @Test
  void aWarmStartSavesRounds() {
    Table table = dataset("ionosphere");
    Trainer trainer = Trainer.defaults().lengthScale(6).variance(100).bias(1);
    Classifier first = trainer.fit(slice(table, 0, 350));
    assertThat(first.update(slice(table, 350, 351)).iterations())
        .isLessThan(trainer.fit(table, first.encoding()).iterations());
  }

  @Test
  void retuningEqualsAFitOfAllRowsAndKeepsWhatWasGiven() {
    for (Table table : List.of(dataset("pima-train"), irisWithLateNews())) {
      Trainer trainer = Trainer.defaults().bias(0.5);
      Classifier retuned =
          reopened(trainer.fit(slice(table, 0, 40)))
              .updateAndRetune(slice(table, 40, table.rowCount()), Progress.NONE);
      assertSameProbabilities(retuned, trainer.fit(table), table, 1e-4);
      assertThat(retuned.hyperparameters().bias()).isEqualTo(0.5);
    }
  }

  @Test
  void whereRowsAreGoneANewClassStartsFromThePrior() {
    OnlineLearner learner = PLAIN.learner(List.of(), 1);
    learner.learn(new double[] {1}, "c");
    learner.learn(new double[] {-1}, "b");
    double shared = learner.snapshot().predict(column(1)).fieldMean(0);
    Predictions before = learner.learn(new double[] {1}, "a");
    assertThat(shared).isPositive();
    assertThat(before.fields().stream().mapToDouble(f -> f.means()[0]).toArray())
        .containsExactly(new double[] {0, -shared, shared}, within(1e-12));
    assertThat(before.fields().get(0).variances()[0]).isCloseTo(1, within(1e-12));
  }

  @Test
  void oneLateRowOfANewClassStaysRare() {
    Classifier before = ONLINE.fit(dataset("pima-train"));
    Classifier after =
        reopened(
            before.update(slice(dataset("pima-train"), 0, 1).withColumn("type", List.of("Yse"))));
    assertThat(after.classes()).contains("Yse");
    assertThat(after.test(dataset("pima-test")).errors())
        .isCloseTo(before.test(dataset("pima-test")).errors(), within(3));
  }

  @Test
  void theOrderOfTheClassesNamesPlaysNoPart() {
    double[][] x = column(-2, -1, 1, 2);
    Trainer trainer = PLAIN.method(Method.ONLINE).firstRows(1);
    assertThat(trainer.fit(x, new String[] {"a", "a", "b", "b"}).predict(x).probability(1, "a"))
        .isCloseTo(
            trainer.fit(x, new String[] {"b", "b", "a", "a"}).predict(x).probability(1, "b"),
            within(1e-14))
        .isGreaterThan(0.6);
  }

  @Test
  void aTableSortedByClassIsLearntInOrderWithWarnings() {
    Classifier model = ONLINE.inOrder(true).firstRows(30).fit(dataset("iris"));
    assertThat(model.classes()).hasSize(3);
    assertThat(String.join("\n", model.warnings())).contains("only one class", "sorted by class");
    assertThat(ONLINE.fit(shuffled(dataset("iris"), 1)).warnings()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "ONLINE"})
  void classWeightsOutliveAnUpdate(Method method) {
    Table table = irisWithLateNews();
    Trainer trainer = Trainer.defaults().method(method);
    Classifier balanced =
        reopened(trainer.classPriors(ClassPriors.balanced()).fit(slice(table, 0, 100)));
    assertThat(balanced.update(slice(table, 100, 110)).classPriors())
        .containsExactly(new double[] {1 / 3.0, 1 / 3.0, 1 / 3.0}, within(1e-15));
    Classifier given =
        reopened(
                trainer
                    .classPriors(ClassPriors.of(Map.of("versicolor", 3.0, "virginica", 1.0)))
                    .fit(slice(table, 0, 100)))
            .update(slice(table, 100, 125));
    assertThat(given.classPriors()).containsExactly(new double[] {0.2, 0.6, 0.2}, within(1e-15));
    assertThat(given.warnings()).anyMatch(warning -> warning.contains("no prior for 'setosa'"));
  }

  @Test
  void aRefusedRowLeavesTheLearnerAsItWas() {
    OnlineLearner learner = PLAIN.kernel("polynomial").learner(List.of("a", "b"), 1);
    learner.learn(new double[] {1}, "a");
    Classifier before = learner.snapshot();
    assertThatThrownBy(() -> learner.learn(new double[] {1e200}, "b"))
        .hasMessageContaining("overflows");
    assertThatThrownBy(() -> learner.learn(new double[] {1, 2, 3}, "b"))
        .isInstanceOf(InputException.class);
    assertThatThrownBy(() -> learner.learn(new double[] {1}, ""))
        .isInstanceOf(InputException.class);
    assertSameProbabilities(learner.snapshot(), before, Tables.of(column(0, 3)), 0);
    assertThat(learner.runningError().rows()).isOne();
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 1e4})
  void repeatedRowsAreLearntOnline(double variance) {
    Table table = dataset("wisconsin");
    assertThat(ONLINE.variance(variance).basis(100).fit(table).selfAssessment().errorRate())
        .isLessThan(0.06);
  }
}
