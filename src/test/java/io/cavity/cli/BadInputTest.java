package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.io.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Bad input gets its exit status, code and place. The head of the table says how to read it. */
class BadInputTest {
  private static final String FILE = "(?!examples/)[\\w/-]+\\.[a-z]+";

  @TempDir static Path folder;

  @BeforeAll
  static void makeTheSharedFiles() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/bad-input"))) {
      for (Path file : files.toList()) {
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
    List<String> pima = Files.readAllLines(Path.of("datasets/pima-train.csv"));
    Files.write(folder.resolve("pima.csv"), pima.subList(0, 61));
    run("fit tiny.csv --tune none --out tiny.cavity").succeeded();
    run("fit mixed.csv --id id --tune none --out mixed.cavity").succeeded();
    run("fit tiny.csv --tune none --method sparse --out sparse.cavity").succeeded();
    run("fit tiny.csv --tune none --method online --out online.cavity").succeeded();
  }

  @ParameterizedTest(name = "{1}: {3}")
  @CsvFileSource(resources = "/bad-input/cases.txt", delimiter = '|', quoteCharacter = '`')
  void isNamed(int status, String code, String place, String command, @Nullable String text)
      throws IOException {
    write(command, text == null ? "" : text);
    boolean quoted = place.startsWith("\"");
    if (status != 0) {
      Run plain = run(command);
      assertThat(plain.status()).as(plain.err()).isEqualTo(status);
      assertThat(plain.err()).isNotBlank().contains(quoted ? place.replace("\"", "") : "");
    }
    if (code.equals("-")) {
      return;
    }
    Run run = run(command + " --json");
    assertThat(run.status()).as(run.err()).isEqualTo(status);
    Json printed = run.printedJson();
    List<Json> said = status == 0 ? printed.get("notices").items() : List.of(printed.get("error"));
    assertThat(said.stream().flatMap(BadInputTest::codeAndPlaces))
        .as(run.err())
        .contains(code + " at " + (quoted ? "-" : place));
  }

  /** A notice is at its place in a file, and at each option that it names. */
  private static Stream<String> codeAndPlaces(Json notice) {
    String place =
        Stream.of("source", "row", "column")
            .flatMap(key -> notice.find(key).stream())
            .map(part -> part.text().replace(folder + File.separator, ""))
            .collect(joining(", "));
    return Stream.concat(
            Stream.of(place.isEmpty() ? "-" : place),
            notice.get("settings").items().stream().map(option -> "--" + option.text()))
        .map(where -> notice.get("code").text() + " at " + where);
  }

  private static Run run(String command) {
    List<String> words = List.of(command.split(" ", 0));
    return cavity(
        words.stream().map(word -> word.matches(FILE) ? "%s" : word).collect(joining(" ")),
        words.stream().filter(word -> word.matches(FILE)).map(folder::resolve).toArray());
  }

  private static void write(String command, String text) throws IOException {
    Matcher name = Pattern.compile("\\bin\\.\\w+").matcher(command);
    if (name.find()) {
      String bytes = new String(text.getBytes(UTF_8), ISO_8859_1);
      String escaped = replace(bytes, "\\\\(n|x..)", BadInputTest::character);
      String repeated = replace(escaped, "\\{(\\d+)\\*([^}]*)}", BadInputTest::copies);
      Files.writeString(folder.resolve(name.group()), repeated, ISO_8859_1);
    }
  }

  private static String replace(String text, String regex, Function<MatchResult, String> by) {
    return Pattern.compile(regex)
        .matcher(text)
        .replaceAll(match -> Matcher.quoteReplacement(by.apply(match)));
  }

  private static String character(MatchResult escape) {
    String name = escape.group(1);
    return name.equals("n") ? "\n" : Character.toString(Integer.parseInt(name.substring(1), 16));
  }

  private static String copies(MatchResult repeat) {
    return IntStream.rangeClosed(1, Integer.parseInt(repeat.group(1)))
        .mapToObj(i -> repeat.group(2).replace("#", Integer.toString(i)))
        .collect(joining());
  }
}
