package io.cavity.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.fit.Model;
import io.cavity.inference.GaussianProcess;
import io.cavity.linalg.Matrix;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Covariances that follow a changed cell, against those of the whole row. */
class MixedRowsTest {
  private static final int ROWS = 60;
  private static final Model MODEL = fit();
  private static final GaussianProcess PROCESS = MODEL.posterior().process();
  private static final double[][] TRAINING = MODEL.posterior().rows();
  private static final double[][] STARTS = Arrays.copyOf(TRAINING, 5);
  private static final MixedRows MIXING =
      new MixedRows(PROCESS.algebra(), PROCESS.covariance(), STARTS);

  /** Three close quantities, one with gaps, a category, two values and a text. */
  private static Model fit() {
    Random random = new Random(1);
    double[] common = Vectors.of(ROWS, i -> random.nextGaussian());
    Table table =
        Tables.of(
                Vectors.rows(
                    ROWS, i -> Vectors.of(3, c -> Math.exp(common[i] + random.nextGaussian()))))
            .withColumn("gaps", cells(i -> i % 4 == 0 ? "" : Double.toString(random.nextDouble())))
            .withColumn("kind", cells(i -> "k" + random.nextInt(3)))
            .withColumn(
                "note",
                cells(
                    i ->
                        i == 2
                            ? ""
                            : (common[i] > 0 ? "very good " : "quite bad ")
                                + "item"
                                + random.nextInt(9)))
            .withColumn("flag", cells(i -> Integer.toString(random.nextInt(2))))
            .withColumn("y", cells(i -> common[i] > 0 ? "yes" : "no"));
    return Trainer.defaults().schema(Schema.defaults().text(List.of("note"))).model(table);
  }

  private static List<String> cells(IntFunction<String> cell) {
    return IntStream.range(0, ROWS).mapToObj(cell).toList();
  }

  private static void assertSame(Matrix actual, Matrix expected) {
    assertThat(Vectors.join(actual.toColumns()))
        .containsExactly(Vectors.join(expected.toColumns()), within(1e-10));
  }

  private static void assertAsAfresh(NewRows rows) {
    try (Gram gram = PROCESS.gram(TRAINING);
        Gram.Cross quick = rows.against(gram);
        Gram.Cross afresh = gram.cross(rows.get())) {
      assertSame(quick.values(), afresh.values());
      assertThat(quick.variances()).containsExactly(afresh.variances(), within(1e-10));
    }
  }

  @Test
  void anyStretchOfAWalkHasTheCovariancesOfItsRows() {
    assertThat(Walker.suits(PROCESS.covariance())).isTrue();
    assertThat(MODEL.columns().texts()).containsExactly("note");
    List<MixedRows.Walk> walks =
        List.of(
            new MixedRows.Walk(0, new int[] {0, 1, 2, 3, 4, 5, 6}),
            new MixedRows.Walk(2, new int[] {6, 2, 5, 3, 0, 4, 1}));
    assertThat(MIXING.along(walks, TRAINING[8], 0, 14).get()[13]).isEqualTo(TRAINING[8]);
    for (int from = 0; from < 14; from++) {
      assertAsAfresh(MIXING.along(walks, TRAINING[8 + from], from, 14));
    }
  }

  @Test
  void rowsThatShareACellHaveTheirOwnCovariances() {
    for (int column : new int[] {0, 1, 2, 3, 4, 6}) {
      NewRows rows = MIXING.all(column, TRAINING[10 + column]);
      assertAsAfresh(rows);
      try (Matrix quick = rows.among(PROCESS.algebra(), PROCESS.covariance());
          Matrix afresh = NewRows.of(rows.get()).among(PROCESS.algebra(), PROCESS.covariance())) {
        assertSame(quick, afresh);
      }
    }
  }
}
