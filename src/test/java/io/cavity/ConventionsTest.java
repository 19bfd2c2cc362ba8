package io.cavity;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.model.Trainer;
import io.cavity.option.ModelOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/**
 * What docs/contributing/architecture.md says of names and notices, read off the sources, Spark's
 * among them.
 */
class ConventionsTest {
  private static final Pattern LITERAL = Pattern.compile("\"(?:\\\\.|[^\"\\\\\\n])*+\"");
  private static final Pattern COMMENT = Pattern.compile("(?s)/\\*\\*.*?\\*/");

  private record Source(Path file, String code) {
    boolean isFrontEnd() {
      return file.startsWith("src/main/java/io/cavity/cli") || file.startsWith("src/spark");
    }

    Stream<String> matches(String regex) {
      return Pattern.compile(regex)
          .matcher(code)
          .results()
          .map(match -> file.getFileName() + ": " + match.group());
    }

    /** The first group of each match inside a string. */
    Stream<String> inStrings(String regex) {
      return LITERAL
          .matcher(code)
          .results()
          .map(MatchResult::group)
          .flatMap(text -> Pattern.compile(regex).matcher(text).results())
          .map(match -> match.group(1));
    }
  }

  private static List<Source> sources;

  @BeforeAll
  static void read() throws IOException {
    sources = new ArrayList<>();
    for (String root : List.of("src/main/java", "src/spark/java")) {
      try (Stream<Path> files = Files.walk(Path.of(root))) {
        for (Path file :
            files
                .filter(Files::isRegularFile)
                .filter(f -> !f.endsWith("package-info.java"))
                .toList()) {
          sources.add(new Source(file, COMMENT.matcher(Files.readString(file)).replaceAll("")));
        }
      }
    }
    assertThat(sources).hasSizeGreaterThan(300);
  }

  @Test
  void noClassNameIsUsedTwice() {
    assertThat(sources.stream().map(Source::file).collect(groupingBy(Path::getFileName)).values())
        .allSatisfy(alike -> assertThat(alike).hasSize(1));
  }

  @Test
  void everyErrorHasACode() {
    assertThat(
            sources.stream()
                .flatMap(
                    s -> s.matches("new (Input|Convergence)Exception\\(\\s*\".*|Code\\.OTHER\\b")))
        .allMatch(match -> match.matches("(OlderFormats|NoticeJson).java: Code.OTHER"));
  }

  @Test
  void nothingGoesByTheWordsOfAMessage() {
    String words =
        "(getMessage\\(\\)\\)?|\\b(message|warning)|notice(\\(\\))?\\.text\\(\\))\\s*\\.(contains|startsWith|endsWith|matches|equals|replace)\\w*\\(.*";

    assertThat(sources.stream().flatMap(s -> s.matches(words))).isEmpty();
  }

  @Test
  void onlyFrontEndsSpellFlagsAndEveryMarkedSettingIsOne() {
    Set<String> options = new HashSet<>(Trainer.options().stream().map(ModelOption::name).toList());
    sources.stream()
        .filter(Source::isFrontEnd)
        .flatMap(s -> s.inStrings("^\"--([a-z-]+)\"$"))
        .forEach(options::add);
    Pattern added = Pattern.compile("\\b(?:add\\w*|ModelOption<>)\\(\\s*\"([a-z-]+)\"");
    sources.stream()
        .filter(Source::isFrontEnd)
        .flatMap(s -> added.matcher(s.code).results())
        .forEach(match -> options.add(match.group(1)));

    assertThat(
            sources.stream().filter(s -> !s.isFrontEnd()).flatMap(s -> s.inStrings("(--[a-z].*)")))
        .isEmpty();
    assertThat(sources.stream().flatMap(s -> s.inStrings("(?<!\\\\p)\\{([a-z][a-z-]*)[ }]")))
        .isNotEmpty()
        .isSubsetOf(options);
  }

  @Test
  void everyCodeIsUsedAndInTheManual() throws IOException {
    String manual = Files.readString(Path.of("docs/reference/notices.md"));

    assertThat(Code.values())
        .allSatisfy(
            code -> {
              assertThat(manual).contains("`" + code + "`");
              assertThat(sources)
                  .as(code.name())
                  .anyMatch(s -> s.code.contains("Code." + code.name()));
            });
  }
}
