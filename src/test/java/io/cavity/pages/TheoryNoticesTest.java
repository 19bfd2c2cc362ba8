package io.cavity.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.theory.replica.LinearTheory;
import io.cavity.theory.setting.LinearModel;
import io.cavity.theory.setting.ScenarioFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TheoryNoticesTest {
  @Test
  void aWarningHasItsCodeAndSettingInJavaAndInJson() {
    TheoryResult result = LinearPage.of(LinearTheory.of(LinearModel.lasso(100)), 0.5);
    String text = "The penalty holds every weight at zero at alpha 0.5. Lower --lambda.";
    assertThat(result.warnings()).containsExactly(text);
    assertThat(result.notices()).extracting(Notice::code).containsExactly(Code.BAD_VALUE);
    assertThat(result.shown().json())
        .contains("\"warnings\":[\"" + text, "\"code\":\"bad_value\"", "\"settings\":[\"lambda\"]");
  }

  @Test
  void aScenarioFileNamesItsKeysAndKeepsTheUsersDashes(@TempDir Path folder) throws IOException {
    assertThat(refusal(folder, "\"eta\":-1").text()).endsWith(": eta must be above 0, not -1.");
    Notice unknown = refusal(folder, "\"loss\":\"--x\"");
    assertThat(unknown.code()).isEqualTo(Code.UNKNOWN_NAME);
    assertThat(unknown.place().source()).endsWith("s.json");
    assertThat(unknown.text()).endsWith("not '--x'.");
  }

  private static Notice refusal(Path folder, String entry) throws IOException {
    Path file = folder.resolve("s.json");
    Files.writeString(file, "{\"clusters\":[{\"c\":1,\"y\":1,\"p\":1}]," + entry + "}");
    return catchThrowableOfType(InputException.class, () -> ScenarioFile.read(file)).notice();
  }
}
