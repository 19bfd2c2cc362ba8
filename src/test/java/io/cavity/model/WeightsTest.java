package io.cavity.model;

import static io.cavity.Samples.PLAIN;
import static io.cavity.Samples.assertSameProbabilities;
import static io.cavity.Samples.column;
import static io.cavity.Samples.dataset;
import static io.cavity.Samples.gaussianRows;
import static io.cavity.Samples.reopened;
import static io.cavity.Samples.slice;
import static io.cavity.Samples.where;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.evaluation.Comparer;
import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Scored;
import io.cavity.inference.Fields;
import io.cavity.inference.Method;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Probit;
import io.cavity.likelihood.Signs;
import io.cavity.numerics.Vectors;
import io.cavity.table.Scaling;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class WeightsTest {
  private static final Table PIMA = dataset("pima-train");
  private static final Table TEST = dataset("pima-test");
  private static final Schema WEIGHED = Schema.defaults().weight("w");
  private static final Schema COUNTED = Schema.defaults().counts("w");
  private static final Trainer FIXED =
      Trainer.defaults().lengthScale(3).variance(2).tune(Criterion.NONE).tolerance(1e-9);

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(Method.class)
  void oneChangesNothingAndZeroDropsTheRow(Method method) {
    Trainer trainer = Trainer.defaults().kernel("rbf").samples(2000).switchedTo(method);
    Table odd = with(PIMA, "type", row -> row == 3 ? "Maybe" : PIMA.text(row, "type"));

    Classifier weighted = trainer.schema(WEIGHED).fit(with(odd, "w", row -> row % 3 == 0 ? 0 : 1));
    Classifier dropped = trainer.fit(where(PIMA, row -> row % 3 != 0));

    assertSameProbabilities(weighted, dropped, TEST, 1e-12);
    assertThat(weighted.selfAssessment().logLoss())
        .isCloseTo(dropped.selfAssessment().logLoss(), within(1e-12));
    assertThat(weighted.notices())
        .filteredOn(notice -> notice.code() == Code.WEIGHTLESS_ROWS)
        .extracting(Notice::times)
        .containsExactly(67L);
    assertThat(weighted.notices()).noneMatch(notice -> notice.code() == Code.UNLABELLED_ROWS);
  }

  @ParameterizedTest
  @CsvSource({"TAP, pima-train, 0.004", "SPARSE, pima-train, 0.004", "TAP, iris, 0.02"})
  void aWholeNumberComesCloseToRepeatingTheRow(Method method, String name, double gap) {
    Table table = dataset(name);
    Trainer trainer = FIXED.samples(2000).switchedTo(method).tolerance(1e-6);
    Table repeated =
        table.rows(
            IntStream.range(0, table.rowCount())
                .flatMap(row -> IntStream.range(0, 1 + row % 3).map(copy -> row))
                .toArray());
    Classifier plain = trainer.fit(table);

    Classifier weighted =
        trainer.fit(with(table, "w", row -> 1 + row % 3).countedBy("w"), plain.encoding());
    Classifier copies = trainer.fit(repeated, plain.encoding());

    Likelihood link = Probit.USUAL;
    Fields found = weighted.predict(table).fields().get(0);
    Fields wanted = copies.predict(table).fields().get(0);
    for (int row = 0; row < table.rowCount(); row++) {
      assertThat(Math.exp(found.logZ(row, Signs.term(link, 1))))
          .isCloseTo(Math.exp(wanted.logZ(row, Signs.term(link, 1))), within(gap));
    }
    assertThat(weighted.logEvidence()).isCloseTo(copies.logEvidence(), withinPercentage(1));
    assertThat(weighted.classShares()).containsExactly(copies.classShares(), within(1e-12));
  }

  /**
   * With one row every method is exact. Under N(0, 1), Φ(h) is uniform, so the evidence of a weight
   * w is 1/(w + 1).
   */
  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE", "ONLINE"})
  void oneRowHasTheExactEvidence(Method method) {
    Table table =
        with(with(Tables.of(column(0, 1000)), "w", row -> row == 0 ? 2.5 : 0.25), "y", row -> row);
    Classifier model =
        PLAIN
            .variance(1)
            .bias(0)
            .samples(2000)
            .switchedTo(method)
            .schema(COUNTED.scaling(Scaling.NONE))
            .fit(table);

    assertThat(model.logEvidence()).isCloseTo(-Math.log(3.5) - Math.log(1.25), within(1e-8));
  }

  @Test
  void sparseWithEveryRowEqualsDense() {
    Table table = with(slice(PIMA, 0, 80), "w", row -> 0.2 + row % 5);
    Trainer trainer = FIXED.schema(WEIGHED);

    assertSameProbabilities(
        trainer.method(Method.SPARSE).basis(80).fit(table), trainer.fit(table), TEST, 1e-6);
  }

  @Test
  void tuningClimbsTheWeightedEvidence() {
    Table table = with(PIMA, "w", row -> row % 2 == 0 ? 3 : 0.2);
    Trainer trainer =
        Trainer.defaults()
            .schema(WEIGHED)
            .tune(Criterion.PLAIN_EVIDENCE)
            .bias(0.5)
            .variance(1)
            .tuneFlip()
            .tolerance(1e-7);
    Classifier tuned = trainer.fit(table);

    for (double factor : new double[] {0.9, 1.1}) {
      assertThat(trainer.hold(tuned.hyperparameters().stretched(factor)).fit(table).logEvidence())
          .isLessThan(tuned.logEvidence());
    }
  }

  @Test
  void everyMetricCountsARowByItsWeight() {
    Classifier model = FIXED.fit(PIMA);
    Table repeated =
        TEST.rows(
            IntStream.range(0, TEST.rowCount())
                .flatMap(row -> IntStream.range(0, row % 4).map(copy -> row))
                .toArray());
    Assessment weighted = model.test(with(TEST, "w", row -> row % 4).weightedBy("w"));
    Assessment copies = model.test(repeated);

    assertThat(weighted.errorRate()).isCloseTo(copies.errorRate(), within(1e-12));
    assertThat(weighted.logLoss()).isCloseTo(copies.logLoss(), within(1e-12));
    assertThat(weighted.recall().get(1).rate())
        .isCloseTo(copies.recall().get(1).rate(), within(1e-12));
    assertThat(Scored.of(model, weighted).precision(1).orElseThrow())
        .isCloseTo(Scored.of(model, copies).precision(1).orElseThrow(), within(1e-12));
    for (Metric metric : Metric.values()) {
      assertThat(metric.of(Scored.of(model, weighted)).orElseThrow())
          .isCloseTo(metric.of(Scored.of(model, copies)).orElseThrow(), within(1e-12));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE", "ONLINE"})
  void weightsOutlastTheFileAndAnUpdate(Method method) {
    Table table = with(PIMA, "w", row -> 0.5 + row % 3);
    Table more = with(TEST, "w", row -> row % 3);
    Classifier model =
        FIXED.tolerance(1e-6).samples(2000).switchedTo(method).schema(WEIGHED).fit(table);
    Classifier opened = reopened(model, directory);

    assertThat(opened.selfAssessment().errorRate())
        .isCloseTo(model.selfAssessment().errorRate(), within(1e-12));
    assertSameProbabilities(opened.update(more), model.update(more), TEST, 1e-6);
    assertThat(opened.update(more).selfAssessment().weight())
        .isCloseTo((299 + 331) / (299.0 / 200), within(1e-9));
    assertThat(opened.test(TEST).predictions().notices())
        .extracting(Notice::code)
        .containsExactly(Code.NO_WEIGHTS);
  }

  @ParameterizedTest
  @CsvSource({
    "-1, is not a weight",
    "'', is missing",
    "NA, is missing",
    "heavy, is not a weight",
    "inf, is not a weight"
  })
  void aBadWeightNamesItsLine(String cell, String words) {
    Table table = with(PIMA, "w", row -> row == 4 ? cell : 1);

    for (Method method : List.of(Method.TAP, Method.ONLINE)) {
      assertThatThrownBy(() -> FIXED.method(method).schema(WEIGHED).fit(table))
          .isInstanceOf(InputException.class)
          .hasMessageContainingAll("line 6", "\"w\"", words);
    }
    assertThat(
            FIXED
                .schema(WEIGHED)
                .fit(with(table, "type", row -> row == 4 ? "" : PIMA.text(row, "type")))
                .leaveOneOut()
                .rows())
        .isEqualTo(199);
  }

  @Test
  void arffWeightsAreThoseOfAColumn() throws IOException {
    String head = "@relation r\n@attribute x numeric\n@attribute y {a,b}\n@data\n";
    Path file =
        Files.writeString(
            directory.resolve("w.arff"),
            head + "1,a,{2}\n2,b\n{0 3,1 a},{0.5}\n4,b,{3}\n9,a,{0}\n");
    Table table =
        with(
            with(Tables.of(column(1, 2, 3, 4)), "w", row -> List.of(2, 1, 0.5, 3).get(row)),
            "y",
            row -> row % 2 == 0 ? "a" : "b");

    assertThat(FIXED.fit(Tables.read(file)).logEvidence())
        .isEqualTo(FIXED.schema(WEIGHED).fit(table).logEvidence());
    Files.writeString(file, head + "1,a\n2,b,{-2}\n");
    assertThatThrownBy(() -> Tables.read(file))
        .hasMessageContainingAll("line 6", "is not a weight");
  }

  @ParameterizedTest
  @CsvSource({"TAP, 1000", "TAP, 1e-30", "LAPLACE, 1e5", "SPARSE, 1e30", "ONLINE, 1000"})
  void theScaleOfWeightsMakesNoDifference(Method method, double scale) {
    Trainer trainer = FIXED.tolerance(1e-6).method(method).schema(WEIGHED);
    Table rows = slice(PIMA, 0, 80);
    Table more = slice(PIMA, 80, 120);

    Classifier small = trainer.fit(with(rows, "w", row -> 1 + row % 4));
    Classifier large = trainer.fit(with(rows, "w", row -> scale * (1 + row % 4)));

    assertSameProbabilities(large, small, TEST, 1e-9);
    assertThat(large.selfAssessment().weight()).isCloseTo(80, within(1e-9));
    assertSameProbabilities(
        reopened(large, directory).update(with(more, "w", row -> scale * (1 + row % 7))),
        reopened(small, directory).update(with(more, "w", row -> 1 + row % 7)),
        TEST,
        1e-6);
  }

  @Test
  void equalWeightsAreNoWeights() {
    Classifier weighted = FIXED.schema(WEIGHED).fit(with(PIMA, "w", row -> 0.1));

    assertThat(weighted.logEvidence()).isEqualTo(FIXED.fit(PIMA).logEvidence());
    assertThat(weighted.update(slice(TEST, 0, 10)).leaveOneOut().weight()).isEqualTo(210);
    assertThat(weighted.notices()).isEmpty();
  }

  @Test
  void aTestTableHasItsOwnScaleUnlessItHoldsCounts() {
    Classifier model = FIXED.schema(WEIGHED).fit(with(PIMA, "w", row -> 1 + row % 2));
    Table test = with(TEST, "w", row -> 1000 * (1 + row % 2));

    assertThat(model.test(test).weight()).isCloseTo(332, within(1e-9));
    assertThat(model.test(test.countedBy("w")).weight()).isEqualTo(1500 * 332);
  }

  @Test
  void foldsOfOneRowKeepTheirWeights() {
    Table table = with(slice(PIMA, 0, 20), "w", row -> row < 10 ? 100 : 300);
    Comparison folds =
        Comparer.of(FIXED.schema(WEIGHED))
            .methods(Method.TAP)
            .kernels("rbf")
            .crossValidate(table, 20);

    assertThat(folds.entries().get(0).scored().rows())
        .extracting(Scored.Row::weight)
        .containsOnly(0.5, 1.5);
  }

  /** So many outcomes at each of a few points leave no doubt of their probabilities. */
  @ParameterizedTest
  @EnumSource(names = {"TAP", "NAIVE", "ENSEMBLE", "LAPLACE", "SPARSE"})
  void largeCountsGiveTheirShares(Method method) {
    double[] shares = {0.1, 0.5, 0.25, 0.9};
    Table cells =
        with(
            Tables.of(column(0, 0, 1, 1, 2, 2, 3, 3)),
            "w",
            row -> 1e6 * (row % 2 == 0 ? 1 - shares[row / 2] : shares[row / 2]));
    Trainer trainer =
        FIXED.lengthScale(1).tolerance(1e-4).method(method).schema(COUNTED.group("none"));

    Predictions found = trainer.fit(with(cells, "y", row -> row % 2)).predict(cells);

    assertThat(Vectors.of(4, i -> found.probability(2 * i, "1")))
        .containsExactly(shares, within(1e-3));
  }

  /** Each row has a field of its own, so at the mode every label is all but certain. */
  @ParameterizedTest
  @EnumSource(names = {"NAIVE", "LAPLACE"})
  void largeCountsConvergeUnderTheDefaultKernel(Method method) {
    Table rows = with(slice(PIMA, 0, 40), "w", row -> 1e5);

    Classifier model = Trainer.defaults().method(method).schema(COUNTED).fit(rows);

    assertThat(model.test(rows).errors()).isZero();
    assertThat(model.iterations()).isLessThan(40);
  }

  @Test
  void countsAreBoundedAndExcludeWeights() {
    assertThatThrownBy(() -> FIXED.schema(COUNTED).fit(with(PIMA, "w", row -> row == 4 ? 1e9 : 1)))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("line 6", "million");
    assertThatThrownBy(() -> WEIGHED.counts("npreg")).hasMessageContaining("not both");
    assertThatThrownBy(() -> COUNTED.weight("npreg")).hasMessageContaining("not both");
  }

  @Test
  void tuningDoesNotLearnHeavyRowsByHeart() {
    double[][] x = gaussianRows(300, 4, 1);
    Table plain =
        with(
            Tables.of(Vectors.rows(300, i -> Arrays.copyOf(x[i], 3))),
            "y",
            i -> x[i][0] + 1.5 * x[i][3] > 1 ? 1 : 0);
    Table heavy = with(plain, "w", i -> plain.text(i, "y").equals("1") ? 5 : 1);
    Predictions fresh =
        Trainer.defaults()
            .schema(Schema.defaults().weight("w"))
            .fit(heavy, "y")
            .predict(gaussianRows(500, 3, 2));

    // 29 % of the rows are of that class, and 67 % of the weight.
    assertThat(Vectors.mean(Vectors.of(500, i -> fresh.probability(i, "1")))).isBetween(0.5, 0.75);
  }
}
