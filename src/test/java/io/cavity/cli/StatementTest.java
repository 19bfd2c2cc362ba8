package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Of today's manual, only what the released one has shown to run is left out. */
class StatementTest {
  private static final String FIT = "./cavity fit datasets/a.csv \\\n  --out a.cavity\n";
  private static final String EVALUATE = "./cavity evaluate datasets/a.csv\n";
  private static final String SHOW = "./cavity show a.cavity\n";

  private static final String READ = "Table table = Tables.read(Path.of(\"datasets/a.csv\"));\n";
  private static final String FOLDS = "new CrossValidation(5, 1).run(Trainer.defaults(), table);\n";
  private static final String LEARNER = "var learner = Trainer.defaults()\n    .learner(table);\n";
  private static final String LEARN = "learner.learn(table);\n";
  private static final String SAVE = "learner.snapshot().save(Path.of(\"a.cavity\"));\n";

  private static String left(String language, String released, String todays) {
    return Statement.notRunBy(
        List.of(new ManualProgram("old", language, List.of(released))),
        new ManualProgram("new", language, List.of(todays)));
  }

  private static String commandsLeft(String todays) {
    return left("sh", FIT + EVALUATE + SHOW, todays);
  }

  private static String javaLeft(String todays) {
    return left("java", READ + FOLDS + LEARNER + LEARN + SAVE, todays);
  }

  @Test
  void theSameStatementsWithTheSameHistoriesAreLeftOut() {
    assertThat(commandsLeft(EVALUATE + "\n" + FIT + SHOW)).isEmpty();
    assertThat(javaLeft("// Read it.\n" + READ + LEARNER + LEARN + SAVE)).isEmpty();
  }

  @Test
  void aNewStatementRunsWithWhatItNeeds() {
    String explain = "./cavity explain a.cavity\n";
    assertThat(commandsLeft(FIT + EVALUATE + explain)).isEqualTo(FIT + explain);
    String load = "Classifier.load(Path.of(\"a.cavity\"));\n";
    assertThat(javaLeft(READ + FOLDS + LEARNER + LEARN + SAVE + load))
        .isEqualTo(READ + LEARNER + LEARN + SAVE + load);
  }

  @Test
  void anOldStatementRunsAgainIfWhatItNeedsHasChangedOrGone() {
    String other = FIT.replace("a.csv", "b.csv");
    assertThat(commandsLeft(other + EVALUATE + SHOW)).isEqualTo(other + SHOW);
    assertThat(commandsLeft(EVALUATE + SHOW)).isEqualTo(SHOW);
    assertThat(commandsLeft(SHOW + FIT)).isEqualTo(SHOW + FIT);
    assertThat(javaLeft(FOLDS)).isEqualTo(FOLDS);
    assertThat(javaLeft(READ + FOLDS + LEARNER + SAVE)).isEqualTo(READ + LEARNER + SAVE);
  }

  @Test
  void everythingAfterANewStatementOfAnotherFormRuns() {
    assertThat(commandsLeft("cd datasets\n" + EVALUATE)).isEqualTo("cd datasets\n" + EVALUATE);
    String loop = "for (int i = 0; i < 2; i++) {\n  table = table.rows(new int[] {0});\n}\n";
    assertThat(javaLeft(READ + loop + FOLDS)).isEqualTo(READ + loop + FOLDS);
  }
}
