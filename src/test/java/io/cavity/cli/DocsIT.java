package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's {@code sh} and {@code java} blocks, each page in order in an empty folder. */
@DisabledOnOs(OS.WINDOWS)
class DocsIT {
  /** These need Spark or a release, and the tests of those run the same commands. */
  private static final List<String> RUN_ELSEWHERE = List.of("spark.md", "install.md");

  private static final String PACKAGES =
      "evaluation explain inference kernel model pages published query table tablesaw theory theory.bayes theory.erm theory.networks"
          + " theory.olm theory.olm.simulation theory.replica theory.setting tuning";

  private static final List<String> LINKED = List.of("cavity", "datasets", "examples", "target");

  @TempDir Path folder;

  @AfterEach
  void unlink() throws IOException {
    for (String name : LINKED) {
      Files.deleteIfExists(folder.resolve(name));
    }
  }

  static Stream<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      return Stream.concat(
          Stream.of(Path.of("README.md")), docs.filter(file -> file.toString().endsWith(".md")))
          .sorted()
          .toList()
          .stream();
    }
  }

  static Stream<Path> pagesWithExamples() throws IOException {
    List<Path> pages = new ArrayList<>();
    for (Path page : pages().toList()) {
      if (!RUN_ELSEWHERE.contains(page.getFileName().toString())
          && !blocks(page, "(?:sh|java)").isEmpty()) {
        pages.add(page);
      }
    }
    return pages.stream();
  }

  @ParameterizedTest
  @MethodSource("pagesWithExamples")
  void theExamplesRun(Path page) throws Exception {
    for (String name : LINKED) {
      Files.createSymbolicLink(folder.resolve(name), Path.of(name).toAbsolutePath());
    }
    for (String block : blocks(page, "sh")) {
      // The build is what runs this test.
      run("sh", "-ec", block.replaceAll("(?m)^\\./mvnw .*", ""));
    }
    List<String> snippets = blocks(page, "java");
    if (!snippets.isEmpty()) {
      String imports =
          Stream.of(PACKAGES.split(" "))
              .map(name -> "import io.cavity." + name + ".*;")
              .collect(Collectors.joining());
      Files.writeString(
          folder.resolve("Example.java"),
          imports
              + "import io.cavity.*; import java.nio.file.*; import java.util.*; import java.util.stream.*;"
              + "class Example { public static void main(String[] args) throws Exception {\n{\n"
              + String.join("}\n{\n", snippets)
              + "}}}");
      run(
          "java",
          "-Dfile.encoding=UTF-8",
          "-Djava.awt.headless=true",
          "-cp",
          System.getProperty("java.class.path"),
          "Example.java");
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void theLinksLeadSomewhere(Path page) throws IOException {
    String text = Files.readString(page);
    assertThat(text).startsWith("# ");
    for (var link :
        Pattern.compile("\\]\\((?!http)([^)#\\s]*)#?([^)\\s]*)\\)")
            .matcher(text)
            .results()
            .toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (!link.group(2).isEmpty()) {
        assertThat(
                Files.readAllLines(target).stream()
                    .filter(line -> line.startsWith("#"))
                    .map(DocsIT::anchor))
            .as(link.group())
            .contains(link.group(2));
      }
    }
  }

  private static String anchor(String heading) {
    return heading
        .toLowerCase(Locale.ROOT)
        .replaceAll("^#+ |[^\\p{L}\\p{N} -]", "")
        .replace(' ', '-');
  }

  private static List<String> blocks(Path page, String language) throws IOException {
    return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```")
        .matcher(Files.readString(page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }

  private void run(String... command) throws IOException, InterruptedException {
    String home = System.getProperty("java.home");
    command[0] = command[0].equals("java") ? home + "/bin/java" : command[0];
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().put("JAVA_HOME", home);
    builder.environment().put("PATH", home + "/bin:" + System.getenv("PATH"));
    Path log = folder.resolve("log");
    int status =
        builder
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start()
            .waitFor();
    assertThat(status).as("%s%n%s", command[command.length - 1], Files.readString(log)).isZero();
  }
}
