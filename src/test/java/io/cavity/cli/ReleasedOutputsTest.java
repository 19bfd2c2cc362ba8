package io.cavity.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.cavity.cli.ReleasedCases.Case;
import io.cavity.cli.ReleasedCases.Outcome;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds the command line to what each release printed, and opens the models and plug-ins made with
 * it. It reaches Cavity only through {@link Run}.
 */
class ReleasedOutputsTest {
  @TempDir Path folder;

  static List<Path> releases() throws IOException {
    return files(Path.of("src/test/resources/released"));
  }

  @TestFactory
  List<DynamicTest> everyCaseGivesWhatTheReleaseGave() throws Exception {
    List<DynamicTest> tests = new ArrayList<>();
    for (Path release : releases()) {
      String version = release.getFileName().toString();
      List<Case> recorded =
          ReleasedCases.parse(withoutFormat(Files.readString(release.resolve("expected.txt"))));
      Path work = Files.createDirectory(folder.resolve(version));
      // Classes outside a jar have no version, and a later release has more kernels and file
      // formats.
      String transcript =
          replay(release, work)
              .replace("development", version)
              .replace(", forest, auto", "")
              .replace(", LAPLACE, EXACT]", "]")
              .replace(", LOO_ERRORS, loo-errors]", "]")
              .replace("thesis, exact or all", "thesis or all")
              .replace("online, sparse, laplace or exact", "online or sparse")
              .replace("Cavity's tuned rbf", "Cavity's defaults");
      List<Case> replayed = ReleasedCases.parse(withoutFormat(transcript));
      assertThat(replayed.stream().map(Case::line))
          .as("the cases; after changing them, run .ci/record-release")
          .containsExactlyElementsOf(recorded.stream().map(Case::line).toList());
      for (int i = 0; i < recorded.size(); i++) {
        Case then = recorded.get(i);
        Outcome now = replayed.get(i).outcome();
        String name = version + ": " + then.line();
        tests.add(
            dynamicTest(name, () -> assertThat(Differences.of(then, now)).as(name).isEmpty()));
      }
    }
    assertThat(tests).isNotEmpty();
    return tests;
  }

  @ParameterizedTest
  @MethodSource("releases")
  void plugInsWrittenForTheReleaseStillCompile(Path release) throws IOException {
    Path sources = release.resolve("plug-ins/example");
    String[] args =
        Stream.concat(
                Stream.of("-proc:none", "-encoding", "UTF-8", "-d", folder.toString()),
                files(sources).stream().map(Path::toString))
            .toArray(String[]::new);
    ByteArrayOutputStream messages = new ByteArrayOutputStream();
    int status = ToolProvider.getSystemJavaCompiler().run(null, messages, messages, args);
    assertThat(status).as(messages.toString(UTF_8)).isZero();
    assertThat(Path.of("examples/kernel-plugin/src/example/Cauchy.java"))
        .hasSameBinaryContentAs(sources.resolve("Cauchy.java"));
  }

  /**
   * All cases share one JVM, but not this one: they need a working folder of their own, since the
   * length of a file's path changes how a summary is laid out.
   */
  private static String replay(Path release, Path work) throws IOException, InterruptedException {
    ReleasedCases.copyData(work);
    Path log = work.resolve("replay.log");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.awt.headless=true",
                "-cp",
                System.getProperty("java.class.path"),
                Replay.class.getName(),
                release.toAbsolutePath().toString())
            .directory(work.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("the cases end").isTrue();
    } finally {
      process.destroyForcibly();
    }
    assertThat(process.exitValue()).as(Files.readString(log)).isZero();
    return Files.readString(work.resolve("actual.txt"));
  }

  static final class Replay {
    private static final Pattern KEEPS_ITS_KERNEL =
        Pattern.compile(
            "--(help|kernel|length-scale|variance|ard|scale none|tune (?!evidence)|noise 0( |$)|method (naive|ensemble))");

    private Replay() {}

    public static void main(String[] args) throws IOException, InterruptedException {
      Path release = Path.of(args[0]);
      Thread thread = Thread.currentThread();
      thread.setContextClassLoader(onlyPlugInsOf(release, thread.getContextClassLoader()));
      new ReleasedCases(release, Path.of("."), Replay::run)
          .transcribe(Path.of("actual.txt"), false);
    }

    private static Outcome run(List<String> words, String input) {
      System.setIn(new ByteArrayInputStream(input.getBytes(UTF_8)));
      Run run = Run.typing(input, withReleasedKernel(String.join(" ", words)));
      return new Outcome(run.status(), run.out(), run.err());
    }

    /**
     * Names rbf where the default is now auto. Where an option keeps it rbf, the case shows that.
     */
    private static String withReleasedKernel(String line) {
      boolean fits = line.matches("(fit|evaluate|query|label|learning-curve) (?!\\S+\\.cavity).*");
      return fits && !KEEPS_ITS_KERNEL.matcher(line).find() ? line + " --kernel rbf" : line;
    }

    /** Hides the other tests' plug-ins, which a message that lists the kernels would name. */
    private static URLClassLoader onlyPlugInsOf(Path release, ClassLoader parent)
        throws IOException {
      return new URLClassLoader(
          new URL[] {release.resolve("plug-ins.jar").toUri().toURL()}, parent) {
        @Override
        public Enumeration<URL> getResources(String name) throws IOException {
          return name.endsWith("io.cavity.kernel.Kernel")
              ? findResources(name)
              : super.getResources(name);
        }
      };
    }
  }

  private static String withoutFormat(String transcript) {
    return transcript.replaceAll("(this Cavity reads) \\(\\d+\\)", "$1");
  }

  private static List<Path> files(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }
}
