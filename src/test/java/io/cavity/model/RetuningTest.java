package io.cavity.model;

import static io.cavity.Samples.assertSameProbabilities;
import static io.cavity.Samples.generated;
import static io.cavity.Samples.reopened;
import static io.cavity.Samples.slice;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.Progress;
import io.cavity.table.Table;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameters;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetuningTest {
  private static final Trainer RBF = Trainer.defaults().kernel("rbf");
  private static final Table ROWS = generated(100, 2, 1);

  @TempDir Path folder;

  @Test
  void smallUpdatesAddUpToAQuarterThroughTheFile() {
    Classifier model = RBF.fit(slice(ROWS, 0, 40));
    List<Integer> retunedAt = new ArrayList<>();
    for (int rows = 42; rows <= 66; rows += 2) {
      Classifier next = reopened(model, folder).update(slice(ROWS, rows - 2, rows));
      if (!next.hyperparameters().all().equals(model.hyperparameters().all())) {
        retunedAt.add(rows);
        assertSameProbabilities(next, RBF.fit(slice(ROWS, 0, rows)), ROWS, 1e-4);
      }
      model = next;
    }
    assertThat(retunedAt).containsExactly(50, 64);
  }

  @Test
  void rowsThatWereAddedWithoutRetuningCountTowardsTheNextTime() {
    Classifier first = RBF.fit(slice(ROWS, 0, 40));
    Classifier held = first.updateWithoutRetuning(slice(ROWS, 40, 99), Progress.NONE);
    assertThat(held.hyperparameters().all()).isEqualTo(first.hyperparameters().all());
    assertSameProbabilities(held.update(slice(ROWS, 99, 100)), RBF.fit(ROWS), ROWS, 1e-4);
  }

  @Test
  void valuesThatWereNotTunedStay() {
    Hyperparameters others = RBF.fit(ROWS).hyperparameters();
    for (Trainer trainer :
        List.of(
            RBF.tune(Criterion.NONE), RBF.hold(others), RBF.lengthScale(1).variance(2).bias(1))) {
      Classifier first = trainer.fit(slice(ROWS, 0, 20));
      Classifier grown = first.update(slice(ROWS, 20, 100));
      assertThat(grown.hyperparameters().all()).isEqualTo(first.hyperparameters().all());
      assertThat(grown.encoding()).isSameAs(first.encoding());
    }
  }
}
