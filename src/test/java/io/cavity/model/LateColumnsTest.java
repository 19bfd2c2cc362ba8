package io.cavity.model;

import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.inference.Method;
import io.cavity.linalg.Backend;
import io.cavity.table.Table;
import io.cavity.table.TableBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A column that is constant or empty in the first rows, and decides the label in later ones. */
class LateColumnsTest {
  /**
   * The label is the sign of x where the column has its first value, and the opposite elsewhere.
   */
  private static Table rows(int count, long seed, String... values) {
    Random random = new Random(seed);
    int[] kinds = random.ints(count, 0, values.length).toArray();
    double[] x = IntStream.range(0, count).mapToDouble(i -> random.nextGaussian()).toArray();
    return new TableBuilder("rows " + seed, count)
        .cells("c", Arrays.stream(kinds).mapToObj(k -> values[k]).toList())
        .numbers("x", x)
        .cells(
            "y",
            IntStream.range(0, count)
                .mapToObj(i -> (x[i] > 0) == (kinds[i] == 0) ? "Yes" : "No")
                .toList())
        .build();
  }

  private static Classifier reloaded(Classifier model) throws IOException {
    StringWriter file = new StringWriter();
    model.write(file);
    return Classifier.read(
        new ByteArrayInputStream(file.toString().getBytes(StandardCharsets.UTF_8)),
        "model",
        Backend.AUTO,
        1);
  }

  @ParameterizedTest
  @CsvSource({
    "TAP, auto, false, web|phone|shop",
    "TAP, auto, false, 0|5|7.5",
    "TAP, rbf, true, no|yes",
    "TAP, auto, false, |phone|shop",
    "TAP, rbf, false, 2024-01-01|2024-03-01",
    "ONLINE, auto, false, web|phone|shop",
    "ONLINE, auto, false, 3|1000",
    "ONLINE, rbf, true, web|phone",
    "SPARSE, auto, false, web|phone"
  })
  void itIsUsedOnceItVaries(Method method, String kernel, boolean ard, String spellings)
      throws IOException {
    String[] values = spellings.split("\\|", -1);
    Classifier first =
        Trainer.defaults().method(method).kernel(kernel).ard(ard).fit(rows(30, 1, values[0]));
    assertThat(first.encoding().features()).hasSize(1);
    Table more = rows(200, 2, values);
    Table test = rows(200, 3, values);

    Classifier updated = reloaded(reloaded(first).update(more));
    assertThat(updated.encoding().leftOut()).isEmpty();
    assertThat(updated.notices()).extracting(Notice::code).contains(Code.NEW_INPUT);
    assertThat(updated.test(test).errorRate()).isLessThan(0.15);
    Table known = rows(30, 1, values[0]);
    double[][] inputs = updated.encoding().encoder().inputs(known);
    assertThat(updated.model().hasLearnt(known, inputs, Optional.empty())).containsOnly(true);
    if (first.origin().method().isDense()) {
      assertThat(first.updateAndRetune(more, Progress.NONE).test(test).errorRate())
          .isLessThan(0.08);
    }
  }

  @Test
  void theEarlierRowsKeepTheirAnswersUntilTheNewOnesAreLearnt() {
    Table old = rows(30, 1, "web");
    Classifier first = Trainer.defaults().method(Method.ONLINE).fit(old);
    Table slight =
        rows(5, 2, "phone").withColumn("w", Collections.nCopies(5, "1e-12")).weightedBy("w");
    Classifier grown = first.update(slight);
    assertThat(grown.encoding().features()).hasSize(2);
    for (int row = 0; row < old.rowCount(); row++) {
      assertThat(grown.predict(old).fieldMean(row))
          .isCloseTo(
              first.predict(old).fieldMean(row), org.assertj.core.api.Assertions.within(1e-6));
    }
  }

  @Test
  void aLearnerThatStartsFromOneRowUsesItsColumns() {
    OnlineLearner learner = Trainer.defaults().learner(rows(1, 1, "4"));
    learner.learn(rows(300, 2, "4", "6"));
    assertThat(learner.snapshot().test(rows(200, 3, "4", "6")).errorRate()).isLessThan(0.15);
  }
}
