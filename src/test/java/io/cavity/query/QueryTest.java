package io.cavity.query;

import static io.cavity.Samples.PLAIN;
import static io.cavity.Samples.dataset;
import static io.cavity.Samples.shuffled;
import static io.cavity.Samples.slice;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.Samples;
import io.cavity.inference.Method;
import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QueryTest {

  private static List<String> cells(int count, IntFunction<String> cell) {
    return IntStream.range(0, count).mapToObj(cell).toList();
  }

  @Test
  void uncertaintyPicksTheSmallestMargin() {
    Classifier model = Trainer.defaults().fit(dataset("pima-train"));
    Predictions all = model.predict(dataset("pima-test"));
    int least =
        Collections.min(
            IntStream.range(0, all.size()).boxed().toList(),
            Comparator.comparingDouble(
                i -> Math.abs(all.fieldMean(i)) / Math.sqrt(all.fieldVariance(i) + 1)));
    Picks picks = Query.defaults().count(8).pick(model, dataset("pima-test"));
    assertThat(picks.rows()).hasSize(8).startsWith(least);
    assertThat(picks.scores()).isSortedAccordingTo(Comparator.reverseOrder());
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void aBatchHoldsNoNearCopiesUntilNoOthersAreLeft(Method method) {
    Classifier model =
        PLAIN
            .samples(2000)
            .switchedTo(method)
            .fit(new double[][] {{-1, 0}, {1, 0}}, new int[] {-1, 1});
    Table pool =
        Tables.of(
            IntStream.range(0, 600)
                .mapToObj(i -> new double[] {i < 300 ? 3 : -3, 3})
                .toArray(double[][]::new));
    for (Rule rule : Rule.values()) {
      List<Integer> rows = Query.defaults().rule(rule).count(700).pick(model, pool).rows();
      assertThat(rows.get(0) / 300 + rows.get(1) / 300).isOne();
      assertThat(rows).hasSize(600).doesNotHaveDuplicates();
    }
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void rowsAlreadyLearntAreNotOffered(Method method) {
    Table table = slice(shuffled(dataset("iris"), 2), 0, 60);
    Classifier model =
        Trainer.defaults()
            .samples(2000)
            .switchedTo(method)
            .fit(slice(table, 0, 40))
            .update(slice(table, 40, 50));
    assertThat(Query.defaults().count(60).pick(model, table).rows())
        .containsExactlyInAnyOrderElementsOf(IntStream.range(50, 60).boxed().toList());
  }

  @Test
  void idsDecideWhereThereAreAny() {
    Table known =
        Tables.of(List.of("x"), Samples.column(1, 2))
            .withColumn("name", List.of("p", "q"))
            .withColumn("y", List.of("a", "b"));
    Table pool =
        Tables.of(List.of("x"), Samples.column(1, 7, 3, 4, 5))
            .withColumn("name", List.of("r", "q", "s", "s", "t"))
            .withColumn("y", List.of("", "", "", "", "b"));
    Picks picks =
        Query.defaults()
            .id("name")
            .count(5)
            .pick(PLAIN.schema(Schema.defaults().id("name")).fit(known), pool);
    assertThat(picks.rows().stream().map(row -> pool.text(row, "name")))
        .containsExactlyInAnyOrder("r", "s");
    assertThat(String.join("\n", picks.warnings()))
        .contains("not learnt", "repeat an id", "2 of its 5");
  }

  @ParameterizedTest
  @EnumSource(names = {"UNCERTAINTY", "INFORMATION", "COMMITTEE"})
  void fromNoLabelsEveryClassIsFoundAndLearnt(Rule rule) {
    Table iris = dataset("iris");
    Labelling state =
        Labelling.of(Trainer.defaults(), iris.withColumn("class", cells(150, i -> "")), List.of());
    assertThat(state.model().target().values()).isEmpty();
    for (int i = 0; i < 25; i++) {
      int row = state.next(Query.defaults().rule(rule)).rows().get(0);
      state = state.answer(row, iris.text(row, "class"));
    }
    assertThat(state.model().target().values()).hasSize(3);
    assertThat(state.model().test(iris).summary().error().value()).isLessThan(0.15);
  }

  @Test
  void aStateDependsOnItsAnswersAlone() {
    Table iris = dataset("iris");
    Labelling start =
        Labelling.of(
            Trainer.defaults(),
            iris.withColumn("class", cells(150, i -> i % 50 == 0 ? iris.text(i, "class") : "")),
            List.of());
    Labelling state = start;
    for (int row = 7; row < 150; row += 13) {
      state = state.answer(row, "slip").undo().answer(row, iris.text(row, "class")).skip(row + 1);
      assertThat(state.model().target().values()).hasSize(3);
    }
    Samples.assertSameProbabilities(
        Classifier.of(start.with(state.answers()).model()).orElseThrow(),
        Classifier.of(state.model()).orElseThrow(),
        iris,
        0);
    assertThatThrownBy(() -> start.answer(50, "setosa")).hasMessageContaining("Row 51");
    assertThatThrownBy(() -> start.answer(1, "NA")).hasMessageContaining("no label");
  }
}
