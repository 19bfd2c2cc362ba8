package io.cavity.model;

import static io.cavity.Samples.PLAIN;
import static io.cavity.Samples.generated;
import static io.cavity.Samples.slice;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.evaluation.Comparer;
import io.cavity.evaluation.Comparison;
import io.cavity.inference.Method;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SeenRowsTest {
  private static final Table ROWS = generated(200, 2, 1);

  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE", "ONLINE"})
  void aTestIsOfTheRowsThatTheModelHasNotLearnt(Method method) {
    Classifier model = PLAIN.tolerance(1e-4).method(method).fit(slice(ROWS, 0, 100));
    Assessment fresh = model.test(slice(ROWS, 100, 200));
    assertThat(fresh.predictions().notices()).isEmpty();
    for (int seen : new int[] {3, 90}) {
      Table mixed = slice(ROWS, 100 - seen, 200);
      Assessment test = model.test(mixed);
      assertThat(test.logLoss()).isCloseTo(fresh.logLoss(), within(1e-12));
      assertThat(test.name(0).number()).isEqualTo(seen + 1);
      assertThat(test.predictions().notices())
          .singleElement()
          .satisfies(notice -> assertThat(notice.count()).hasValue(seen));
      assertThat(model.testEveryRow(mixed).rows()).isEqualTo(100 + seen);
    }
  }

  @Test
  void learntRowsAloneAreAllScoredWithAWarning() {
    Assessment test = PLAIN.fit(slice(ROWS, 0, 100)).test(slice(ROWS, 20, 50));
    assertThat(test.rows()).isEqualTo(30);
    assertThat(test.predictions().notices())
        .extracting(Notice::code)
        .containsExactly(Code.REPEATED_ROWS);
  }

  private static Table discrete(int columns, int values, long seed) {
    Random random = new Random(seed);
    double[][] x =
        Vectors.rows(240, i -> random.ints(columns, 0, values).asDoubleStream().toArray());
    return with(Tables.of(x), "y", row -> x[row][0] + random.nextGaussian() > values / 2.0);
  }

  @ParameterizedTest
  @CsvSource({"1, 100", "2, 3", "2, 20", "3, 6", "4, 5", "10, 2"})
  void rowsThatAreEqualByNatureStay(int columns, int values) {
    for (int seed = 0; seed < 10; seed++) {
      Table all = discrete(columns, values, seed);
      Assessment test = PLAIN.tolerance(1e-3).fit(slice(all, 0, 120)).test(slice(all, 120, 240));
      assertThat(test.rows()).isEqualTo(120);
      assertThat(test.predictions().notices()).isEmpty();
    }
  }

  @Test
  void discreteRowsAreKnownWhereFarTooManyMatch() {
    Table all = discrete(20, 2, 1);
    assertThat(PLAIN.fit(slice(all, 0, 120)).test(slice(all, 60, 180)).rows()).isEqualTo(60);
  }

  @Test
  void aComparisonJudgesEveryEntryOnTheSameUnseenRows() {
    Comparison result =
        Comparer.of(PLAIN.tolerance(1e-4))
            .kernels("rbf")
            .test(slice(ROWS, 0, 100), slice(ROWS, 50, 130));
    assertThat(result.entries())
        .hasSize(2)
        .allSatisfy(
            entry -> assertThat(entry.heldOut().orElseThrow().summary().rows()).isEqualTo(30));
  }
}
