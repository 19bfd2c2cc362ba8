package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The blocks in one language on one page of a manual, which run in order in one folder. */
record ManualProgram(String page, String language, List<String> blocks) {
  /** These need Spark or a release, and the tests of those run the same commands. */
  private static final List<String> RUN_ELSEWHERE =
      List.of("spark.md", "install.md", "releasing.md");

  static List<Path> pages(Path root) throws IOException {
    try (Stream<Path> docs = Files.walk(root.resolve("docs"))) {
      return Stream.concat(Stream.of(root.resolve("README.md")), docs)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .toList();
    }
  }

  static List<ManualProgram> inManual(Path root) throws IOException {
    List<ManualProgram> programs = new ArrayList<>();
    for (Path page : pages(root)) {
      programs.addAll(on(page));
    }
    return programs;
  }

  static List<ManualProgram> on(Path page) throws IOException {
    String name = page.getFileName().toString();
    String text = RUN_ELSEWHERE.contains(name) ? "" : Files.readString(page);
    return Stream.of("sh", "java", "python")
        .map(
            language ->
                new ManualProgram(name.replace(".md", ""), language, blocks(text, language)))
        .filter(program -> !program.blocks.isEmpty())
        .toList();
  }

  private static List<String> blocks(String page, String language) {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
        .matcher(page)
        .results()
        // The build is what runs the tests.
        .map(block -> block.group(1).replaceAll("(?m)^\\./mvnw .*", ""))
        .toList();
  }

  String source() {
    return String.join("\n", blocks);
  }

  void assertSucceeded(int status, Path kept) throws IOException {
    assertThat(status).as("%s%n%s", this, Files.readString(kept.resolve("log"))).isZero();
  }

  @Override
  public String toString() {
    return page + "." + language;
  }
}
