package io.cavity.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.Code;
import io.cavity.model.Trainer;
import io.cavity.table.Schema;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class FoldNoticesTest {
  @Test
  void tuningThatEndsAtABoundInAFoldIsToldUnderItsOwnCode() {
    Trainer trainer =
        Trainer.defaults()
            .ard(true)
            .tune(Criterion.PLAIN_EVIDENCE)
            .schema(Schema.defaults().label("sex"));
    Evaluation result =
        new CrossValidation(3, 1).run(trainer, Tables.read(Path.of("datasets/crabs.csv")));
    assertThat(result.notices())
        .filteredOn(notice -> notice.text().startsWith("In some folds: "))
        .isNotEmpty()
        .allMatch(notice -> notice.code() == Code.TUNING_AT_BOUND);
  }
}
