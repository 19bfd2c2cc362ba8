package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import io.cavity.io.JsonText;
import java.io.BufferedWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamTest {
  private static final Path ROWS = Path.of("datasets/pima-test.csv");

  @TempDir static Path folder;
  private static Path model;
  private static List<String> lines;

  @BeforeAll
  static void fit() throws IOException {
    model = folder.resolve("pima.cavity");
    Run.cavity("fit datasets/pima-train.csv --tune none --out %s", model).succeeded();
    lines = Files.readAllLines(ROWS);
  }

  private static <T> T reading(InputStream in, Supplier<T> work) {
    InputStream before = System.in;
    System.setIn(in);
    try {
      return work.get();
    } finally {
      System.setIn(before);
    }
  }

  private static Run streaming(String text, String options) {
    return reading(
        new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
        () -> Run.cavity("predict %s - --stream" + options, model));
  }

  @Test
  void answersAsTheWholeFileDoes() {
    List<Json> whole = Run.cavity("predict %s %s --json", model, ROWS).json().get("rows").items();
    List<Json> streamed =
        streaming("\uFEFF" + String.join("\r\n", lines), " --json")
            .succeeded()
            .out()
            .lines()
            .map(JsonText::read)
            .toList();

    assertThat(streamed).hasSameSizeAs(whole);
    for (int i = 0; i < whole.size(); i++) {
      assertThat(streamed.get(i).get("row")).isEqualTo(whole.get(i).get("row"));
      assertThat(streamed.get(i).get("p_Yes").number())
          .isCloseTo(whole.get(i).get("p_Yes").number(), within(1e-12));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1,2",
        "1,abc,3,4,5,6,7,No",
        "1,\"2,3,4,5,6,7,No",
        "1,inf,3,4,5,6,7,No",
        "1,2,3,4,5,6,7,No,9"
      })
  void aBadLineGetsAnEmptyAnswerAndSpoilsNoOther(String bad) {
    Run run =
        streaming(
            lines.get(0) + "\r\n" + bad + "\r" + lines.get(1) + "\n" + bad + "\r\n" + lines.get(1),
            "");
    List<String> answers = run.out().lines().toList();

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("line 2", "line 4", "2 lines");
    assertThat(answers).hasSize(5);
    assertThat(answers.get(1)).isEqualTo("1,,,,,");
    assertThat(answers.get(2)).startsWith("2,Yes,");
    assertThat(answers.get(4)).isEqualTo("4" + answers.get(2).substring(1));
  }

  @Test
  void aBadCellKeepsItsRowsId() {
    assertThat(streaming("key," + lines.get(0) + "\nk7,1,abc,3,4,5,6,7,No\n", " --id key").out())
        .endsWith("\nk7,,,,,\n");
  }

  @Test
  void aHeaderThatLacksAColumnEndsItAtOnce() {
    streaming("npreg,glu\n1,2\n", "").assertFailed(2, "bp");
  }

  @Test
  void eachAnswerIsFlushedBeforeTheNextLineIsAskedFor() {
    StringWriter flushed = new StringWriter();
    List<Long> answeredBefore = new ArrayList<>();
    InputStream oneAtATime =
        new InputStream() {
          @Override
          public int read() {
            throw new UnsupportedOperationException();
          }

          @Override
          public int read(byte[] into, int from, int most) {
            if (answeredBefore.size() == 4) {
              return -1;
            }
            byte[] line =
                (lines.get(answeredBefore.size()) + "\n").getBytes(StandardCharsets.UTF_8);
            answeredBefore.add(flushed.toString().lines().count());
            System.arraycopy(line, 0, into, from, line.length);
            return line.length;
          }
        };
    Console console =
        new Console(
            new StringReader(""),
            new BufferedWriter(flushed),
            new PrintWriter(new StringWriter()),
            false);

    assertThat(
            reading(
                oneAtATime, () -> Main.run(console, "predict", model.toString(), "-", "--stream")))
        .isZero();
    assertThat(answeredBefore).containsExactly(0L, 1L, 2L, 3L);
  }
}
