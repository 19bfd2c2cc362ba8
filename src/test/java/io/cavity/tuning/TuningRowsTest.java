package io.cavity.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Samples;
import io.cavity.inference.Observations;
import io.cavity.likelihood.Signs;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TuningRowsTest {
  private static final Columns COLUMNS = new Columns(List.of("a", "b"), new int[] {1, 1});

  @Test
  void theSampleHasEveryClassAndIgnoresTheOrderOfRowsAndColumns() {
    double[][] rows = Samples.gaussianRows(9000, 2, 1);
    int[] labels = IntStream.range(0, 9000).map(i -> i == 17 ? 2 : i % 4 == 0 ? 1 : 0).toArray();
    Observations sample =
        TuningRows.of(
            new Observations(rows, labels, Signs.table(3)), TuningRows.most(3), COLUMNS, 0);
    assertThat(sample.count()).isCloseTo((int) (1700 / Math.cbrt(3)), within(3));
    assertThat(sample.sizes()[2]).isEqualTo(1);
    assertThat(sample.sizes()[1] / sample.count()).isCloseTo(0.25, within(0.002));
    assertThat(Vectors.variance(first(sample, 0))).isCloseTo(1, within(0.12));

    double[][] swapped =
        Stream.of(rows).map(row -> new double[] {row[1], row[0] + 1e-15}).toArray(double[][]::new);
    Observations other =
        new Observations(swapped, labels, Signs.table(3))
            .select(IntStream.range(0, 9000).map(i -> 8999 - i).toArray());
    Columns otherColumns = new Columns(List.of("b", "a"), new int[] {1, 1});
    assertThat(first(TuningRows.of(other, TuningRows.most(3), otherColumns, 0), 1))
        .containsExactly(first(sample, 0), within(1e-14));
    assertThat(first(TuningRows.of(other, TuningRows.most(3), otherColumns, 1), 0))
        .isNotEqualTo(first(sample, 1));
  }

  private static double[] first(Observations rows, int column) {
    return Vectors.of(rows.count(), i -> rows.rows()[i][column]);
  }

  @Test
  void theRowsInPlayGrowToAllAndEachBeginningHasTheClassesShares() {
    int[] labels = IntStream.range(0, 5000).map(i -> i < 500 ? 1 : 0).toArray();
    Observations sample =
        TuningRows.of(
            new Observations(Samples.gaussianRows(5000, 2, 2), labels, Signs.table(2)),
            TuningRows.most(1),
            COLUMNS,
            0);
    int[] counts =
        IntStream.rangeClosed(0, 8)
            .map(step -> TuningRows.inPlay(sample).applyAsInt(4 * step))
            .toArray();
    assertThat(counts).isSorted().doesNotHaveDuplicates().endsWith(sample.count());
    for (int count : counts) {
      assertThat(Arrays.stream(sample.levels(), 0, count).sum()).isCloseTo(count / 10, within(2));
    }
  }
}
