package io.cavity;

import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.io.JsonText;
import io.cavity.io.NoticeJson;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NoticeTest {
  private static final Place CELL = Place.in("a.csv").row("line 3").column("glu");

  @Test
  void eachFrontEndSpellsTheSettingsItsOwnWay() {
    Notice notice =
        Notice.of(Code.BAD_VALUE, "%s: raise {max-iterations}, or use {method tap}.", CELL);
    Notice.Speller python =
        (setting, value) -> setting.replace('-', '_') + value.map(v -> "='" + v + "'").orElse("");

    assertThat(notice.text())
        .isEqualTo("a.csv, line 3, column \"glu\": raise --max-iterations, or use --method tap.");
    assertThat(notice.text(python)).endsWith("raise max_iterations, or use method='tap'.");
    assertThat(notice.settings()).containsExactly("max-iterations", "method");
    assertThat(notice.place()).isEqualTo(CELL);
    assertThat(notice.count()).isEmpty();
  }

  @Test
  void aCountCanBeReplacedAndSurvivesMoreWords() {
    Notice one = Notice.of(Code.MISSING_CELLS, "{# cell} at %s.", CELL).counting(1);
    Notice inFold = one.counting(12).within("In %s: %s", "fold 2", one);

    assertThat(one.text()).startsWith("1 cell at");
    assertThat(inFold.text()).startsWith("In fold 2: 12 cells at");
    assertThat(List.of(inFold.code(), inFold.place(), inFold.count()))
        .containsExactly(Code.MISSING_CELLS, CELL, OptionalLong.of(12));
  }

  @Property(tries = 2000, seed = "1")
  void usersTextStaysTextThroughNestingAndAFile(
      @ForAll @Chars({'{', '}', '#', '%', 's', ' ', '$', '\\'}) @StringLength(max = 8)
          String text) {
    Notice inner = Notice.of(Code.BAD_VALUE, "%s{noise}%s", text, text);
    Notice outer = inner.within("%s%s", text, inner);

    Notice restored = NoticeJson.restored(JsonText.read(JsonText.of(NoticeJson.saved(outer))));

    assertThat(restored).isEqualTo(outer);
    assertThat(restored.text()).isEqualTo(text + text + "--noise" + text);
    assertThat(restored.settings()).containsExactly("noise");
  }

  @Test
  void aModelKeepsItsNoticesTyped(@TempDir Path folder) {
    Trainer.defaults().fit(Samples.dataset("wisconsin")).save(folder.resolve("model"));

    assertThat(Classifier.load(folder.resolve("model")).notices())
        .filteredOn(notice -> notice.code() == Code.MISSING_CELLS)
        .singleElement()
        .satisfies(
            notice ->
                assertThat(List.of(notice.count(), notice.place().column()))
                    .containsExactly(OptionalLong.of(16), "V6"));
  }
}
