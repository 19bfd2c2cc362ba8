package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cavity.io.JsonText;
import io.cavity.model.Classifier;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the latest release's manual against this tree and checks its results, then whatever is new
 * in today's manual. With {@code -Drecord=TREE} it runs that built tree instead, and stores its
 * results. {@code -Dprograms=REGEX} picks some of the programs.
 */
@DisabledOnOs(OS.WINDOWS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DocsIT {
  private static final Path HERE = Path.of("").toAbsolutePath();
  private static final Path STORED = HERE.resolve("src/test/resources/manual");
  private static final String RECORDED = System.getProperty("record", "");

  private static final double TOLERANCE = 1e-6;

  @TempDir static Path release;
  private static List<ManualProgram> released;
  private static final List<ManualProgram> succeeded = new ArrayList<>();

  @TempDir static Path folder;
  @TempDir static Path scratch;
  private static ManualRunner runner;

  @TempDir Path kept;

  /** Outside a full clone there is no release to take. {@code .ci/run} refuses to go without. */
  @BeforeAll
  static void takeTheReleaseFromGit() throws Exception {
    String commit = Files.readString(STORED.resolve("commit")).strip();
    released = new ArrayList<>(ManualProgram.on(STORED.resolve("examples.md")));
    shell(
        HERE,
        "git archive $1 README.md docs datasets examples pom.xml | tar -xf - -C \"$2\"",
        commit,
        release);
    if (Files.exists(release.resolve("docs"))) {
      released.addAll(ManualProgram.inManual(release));
    }
  }

  @BeforeAll
  static void startTheRunner() throws Exception {
    // The launcher rebuilds a stale jar, which must not happen while the runner has it open.
    assertThat(shell(HERE.resolve(RECORDED), "./cavity --version >/dev/null")).isZero();
    runner = new ManualRunner(HERE.resolve(RECORDED), folder, scratch);
  }

  @AfterAll
  static void stopTheRunner() throws Exception {
    runner.close();
    empty(folder);
  }

  static List<ManualProgram> released() {
    return wanted(released);
  }

  static List<ManualProgram> todays() throws IOException {
    return wanted(ManualProgram.inManual(HERE));
  }

  private static List<ManualProgram> wanted(List<ManualProgram> programs) {
    String wanted = System.getProperty("programs", ".*");
    return programs.stream().filter(program -> program.toString().matches(wanted)).toList();
  }

  static List<Path> pages() throws IOException {
    return Stream.concat(
            ManualProgram.pages(HERE).stream(), Stream.of(HERE.resolve("CHANGELOG.md")))
        .toList();
  }

  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("released")
  @Order(1)
  @Tag("slow")
  void theReleasedManualGivesTheSameResults(ManualProgram program) throws Exception {
    assumeTrue(Files.exists(release.resolve("docs")), "The release is not in this clone.");
    assumeRunnable(program);
    prepare(release);
    List<Path> before = files(folder);
    int status = runner.run(program.language(), program.source(), true, kept);
    if (!RECORDED.isEmpty() || todays().contains(program)) {
      program.assertSucceeded(status, kept);
    }
    if (status == 0) {
      succeeded.add(program);
    }
    assumeTrue(ManualRunner.ROUNDS_AS_STORED, "The stored results are those of x86.");

    Results now = new Results().add("status", Integer.toString(status));
    for (Path file : Stream.concat(files(kept).stream(), files(folder).stream()).toList()) {
      if (!before.contains(file)) {
        add(file, now);
      }
    }
    Path stored = STORED.resolve("results/" + program + ".tsv");
    if (!RECORDED.isEmpty()) {
      Files.writeString(stored, now.toString());
    }
    var differences =
        Results.parse(Files.readString(stored))
            .differences(Results.parse(now.toString()), TOLERANCE);
    assertThat(Excuse.unexplained(program.toString(), differences, excuses()))
        .as(
            "Changes in %s that %s lacks%n%s",
            program, STORED.resolve("changes.txt"), status == 0 ? "" : log())
        .isEmpty();
  }

  @Test
  void everyStoredResultAndExcuseIsOfAProgramThatRuns() throws IOException {
    assumeTrue(Files.exists(release.resolve("docs")) && RECORDED.isEmpty());
    List<String> names = released.stream().map(ManualProgram::toString).toList();
    assertThat(files(STORED.resolve("results")))
        .map(file -> file.getFileName().toString().replace(".tsv", ""))
        .containsExactlyInAnyOrderElementsOf(names);
    assertThat(excuses()).map(Excuse::program).isSubsetOf(names);
  }

  /** The Python tests run today's Python. */
  @ParameterizedTest(allowZeroInvocations = true)
  @MethodSource("todays")
  @Tag("slow")
  void todaysManualRuns(ManualProgram program) throws Exception {
    String unproven = Statement.notRunBy(succeeded, program);
    assumeTrue(
        RECORDED.isEmpty() && !program.language().equals("python") && !unproven.isEmpty(),
        "Another test runs it.");
    // The statements may need one that they do not name, so only the whole program can fail.
    if (runTodays(program, unproven) != 0) {
      program.assertSucceeded(runTodays(program, program.source()), kept);
    }
  }

  private int runTodays(ManualProgram program, String source) throws Exception {
    prepare(HERE);
    empty(kept);
    return runner.run(program.language(), source, false, kept);
  }

  private static void assumeRunnable(ManualProgram program) {
    assumeTrue(
        !program.language().equals("python") || System.getenv("CAVITY_PYTHON") != null,
        "CAVITY_PYTHON names no Python with the package's dependencies.");
  }

  /** Makes the folder look like a built clone with this manual's tables and examples. */
  private static void prepare(Path manual) throws Exception {
    empty(folder);
    String script =
        """
        cp -R "$1/datasets" "$1/examples" "$1/pom.xml" .
        mkdir target
        ln -s "$2/target/cavity.jar" target
        ln -s "$3" cavity
        """;
    assertThat(shell(folder, script, manual, HERE.resolve(RECORDED), STORED.resolve("cavity")))
        .isZero();
  }

  /** The folder itself stays, because the runner's JVMs work in it. */
  private static void empty(Path folder) throws Exception {
    assertThat(shell(folder, "find . -mindepth 1 -delete")).isZero();
  }

  /** A chart or a report must be one; its figures are those of the command's JSON. */
  private static void add(Path file, Results results) throws IOException {
    String name = file.getFileName().toString();
    String stem = name.replaceAll("\\.\\w+$", "");
    switch (name.substring(stem.length())) {
      case ".status" -> results.add(name, Files.readString(file).strip());
      case ".json" -> results.addJson(stem, JsonText.read(Files.readString(file)));
      case ".csv" -> results.addCsv(stem, Files.readString(file));
      case ".txt" ->
          Pattern.compile("[^\\s,:=]+")
              .matcher(Files.readString(file))
              .results()
              .forEach(word -> results.add(name, word.group()));
      case ".cavity" -> results.add(name, Double.toString(Classifier.load(file).logEvidence()));
      case ".html", ".png", ".svg" -> {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
          results.add(name, String.valueOf(URLConnection.guessContentTypeFromStream(in)));
        }
      }
      default -> {}
    }
  }

  private static List<Excuse> excuses() throws IOException {
    return Excuse.parse(
        Files.readString(STORED.resolve("changes.txt")),
        Files.readString(HERE.resolve("CHANGELOG.md")));
  }

  private String log() throws IOException {
    return Files.readString(kept.resolve("log"));
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  private static int shell(Path folder, String script, Object... args) throws Exception {
    List<String> command = new ArrayList<>(List.of("sh", "-ec", script, "sh"));
    Stream.of(args).map(Object::toString).forEach(command::add);
    return new ProcessBuilder(command).directory(folder.toFile()).start().waitFor();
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
}
