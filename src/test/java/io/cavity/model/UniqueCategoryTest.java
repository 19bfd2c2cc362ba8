package io.cavity.model;

import static io.cavity.Samples.generated;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.table.Schema;
import io.cavity.table.Table;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UniqueCategoryTest {
  private static double share(List<Relevance> ranking) {
    return ranking.stream()
        .filter(each -> each.column().equals("c"))
        .mapToDouble(Relevance::share)
        .sum();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCategoryThatDiffersInEveryRowHasNoRelevance(boolean ard) {
    Trainer trainer =
        Trainer.defaults().ard(ard).schema(Schema.defaults().categorical(List.of("c")));
    Table rows = generated(30, 2, 1);
    Classifier unique = trainer.fit(with(rows, "c", row -> "k" + row), "y");
    assertThat(unique.relevance()).hasSize(3);
    assertThat(share(unique.relevance())).isZero();
    assertThat(share(unique.sensitivity())).isZero();
    assertThat(
            share(
                trainer
                    .fit(with(rows, "c", row -> "k" + rows.text(row, "y") + row % 3), "y")
                    .relevance()))
        .isGreaterThan(0.3);
  }
}
