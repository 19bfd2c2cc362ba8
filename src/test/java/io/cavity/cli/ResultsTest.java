package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.io.JsonText;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The check of a release's results fails when it should, and only then. */
class ResultsTest {
  private static final String OUTPUT =
      """
      {"kernel":"auto","loo":{"loss":0.4512345678912},"says":"Three of ten are wrong.","warnings":[],"odd":[]}
      row,predicted,p_Yes
      1,Yes,0.75
      2,"No, never",0.125
      """;

  private static final String CHANGELOG =
      """
      # Changelog
      ## 2.0
      - **Losses are honest.** They are higher.
      ## 1.0
      - **An old change.**
      """;

  private static Results of(String output) {
    String[] parts = output.split("\n", 2);
    return new Results().addJson("fit", JsonText.read(parts[0])).addCsv("predict", parts[1]);
  }

  private static Map<String, String> after(String old, String replacement) {
    assertThat(OUTPUT).contains(old);
    return Results.parse(of(OUTPUT).toString())
        .differences(of(OUTPUT.replace(old, replacement)), 1e-6);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.75                    | 0.75001  | predict.p_Yes
          0.125                   | NaN      | predict.p_Yes
          1,Yes                   | 1,No     | predict.predicted
          p_Yes                   | p_yes    | predict.p_Yes
          0.45123                 | 0.45124  | fit.loo.loss
          "loss"                  | "cost"   | fit.loo.loss
          auto                    | rbf      | fit.kernel
          "says"                  | "tells"  | fit.says
          "warnings"              | "faults" | fit.warnings
          "odd":[]                | "odd":[3] | fit.odd
          """)
  void aChangedResultOrAVanishedKeyDiffers(String old, String replacement, String key) {
    assertThat(after(old, replacement)).containsOnlyKeys(key);
  }

  @Test
  void aLostRowDiffers() {
    assertThat(after("1,Yes,0.75\n", "")).hasSize(3);
  }

  @Test
  void wordingRoundingAndAddedKeysDoNot() {
    assertThat(after("Three of ten are wrong.", "It errs on 30 % of the rows.")).isEmpty();
    assertThat(after("[],", "[\"A new warning.\"],")).isEmpty();
    assertThat(after("0.75", "0.7500000001")).isEmpty();
    assertThat(after("{\"loss\"", "{\"error\":0.1,\"loss\"")).isEmpty();
  }

  @Test
  void anExcuseCoversOnlyItsOwnKeysAndMustBeNeeded() {
    List<Excuse> excuses =
        Excuse.parse("# none\n\na.sh | fit.(loo|test).* | Losses are honest.", CHANGELOG);

    assertThat(Excuse.unexplained("a.sh", after("0.45", "0.55"), excuses)).isEmpty();
    assertThat(Excuse.unexplained("b.sh", after("0.45", "0.55"), excuses)).hasSize(1);
    assertThat(Excuse.unexplained("a.sh", after("auto", "rbf"), excuses))
        .containsOnlyKeys("fit.kernel", "fit.(loo|test).*");
  }

  @ParameterizedTest
  @CsvSource({"Losses are higher.", "An old change."})
  void anExcuseMustNameAnEntrySinceTheRelease(String entry) {
    assertThatThrownBy(() -> Excuse.parse("a.sh | .* | " + entry, CHANGELOG))
        .hasMessageContainingAll("CHANGELOG.md", entry);
  }
}
