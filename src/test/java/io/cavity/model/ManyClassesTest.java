package io.cavity.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.inference.Method;
import io.cavity.inference.dense.DensePosterior;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large tables of many classes, whose fields each keep the rows that they are unsure of. */
@Tag("slow")
class ManyClassesTest {
  private static final Trainer UNTUNED =
      Trainer.defaults().kernel("forest").tune(Criterion.NONE).variance(60);

  /** Classes in a ring, of which a share get a label at random. */
  private static Table ring(int rows, int classes, double wrong, long seed) {
    Random random = new Random(seed);
    double[][] x =
        Vectors.rows(
            rows,
            i ->
                Vectors.of(
                    2,
                    c ->
                        8 * Math.cos(2 * Math.PI * (i % classes) / classes - c * Math.PI / 2)
                            + random.nextGaussian() / 2));
    return Tables.of(x)
        .withColumn(
            "y",
            IntStream.range(0, rows)
                .mapToObj(
                    i ->
                        "c" + (random.nextDouble() < wrong ? random.nextInt(classes) : i % classes))
                .toList());
  }

  @Test
  void subsetsPredictAsAllRowsDoAndGoOnLikeAnyModel(@TempDir Path folder) {
    Table training = ring(2100, 16, 0, 1);
    Table test = ring(1600, 16, 0, 2);
    Classifier subsets = UNTUNED.fit(training);
    Assessment all = UNTUNED.method(Method.TAP).fit(training).test(test);

    assertThat(subsets.model().origin().method()).isEqualTo(Method.SPARSE);
    assertThat(((DensePosterior) subsets.model().posterior()).mostInUse()).isLessThan(1000);
    assertThat(subsets.test(test).logLoss()).isCloseTo(all.logLoss(), within(0.005));
    assertThat(subsets.leaveOneOut().logLoss()).isCloseTo(all.logLoss(), within(0.02));

    subsets.save(folder.resolve("ring.cavity"));
    Classifier loaded = Classifier.load(folder.resolve("ring.cavity"));
    assertThat(loaded.test(test).logLoss()).isEqualTo(subsets.test(test).logLoss());
    assertThat(loaded.update(ring(160, 16, 0, 3)).leaveOneOut().rows()).isEqualTo(2260);
  }

  @Test
  void noisyLabelsGetABasis() {
    assertThat(UNTUNED.variance(2).fit(ring(9000, 3, 0.5, 1)).model().basis()).isPresent();
  }
}
