package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The blocks in one language on one page of a manual, which run in order in one folder. */
record ManualProgram(String page, String language, List<String> blocks) {
  /** These need Spark or a release, and the tests of those run the same commands. */
  private static final List<String> RUN_ELSEWHERE = List.of("spark.md", "install.md");

  /**
   * Tuning the default model carries OpenBLAS's rounding into the third digit, so every x86
   * processor is made to run the same kernels.
   */
  static final boolean ROUNDS_AS_STORED = System.getProperty("os.arch").matches("amd64|x86_64");

  static List<Path> pages(Path root) throws IOException {
    try (Stream<Path> docs = Files.list(root.resolve("docs"))) {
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

  /**
   * Runs with the jar, launcher and Python package of a built tree, and with its status as the
   * answer. The log and the values that Java or Python computed go to {@code kept}.
   */
  int run(Path tree, Path folder, Path kept) throws IOException, InterruptedException {
    String jdk = System.getProperty("java.home");
    String values = kept.resolve("values.json").toString();
    String source = String.join("\n", blocks);
    List<String> command =
        switch (language) {
          case "sh" -> List.of("sh", "-ec", source);
          case "java" ->
              List.of(
                  jdk + "/bin/java",
                  "-XX:+UseSerialGC",
                  "-Dfile.encoding=UTF-8",
                  "-Djava.awt.headless=true",
                  "-cp",
                  tree.resolve("target/cavity.jar")
                      + File.pathSeparator
                      + System.getProperty("java.class.path"),
                  JavaValues.class.getName(),
                  values);
          default ->
              List.of(
                  System.getenv("CAVITY_PYTHON"),
                  Path.of("src/test/resources/manual/values.py").toAbsolutePath().toString(),
                  values);
        };
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "JAVA_HOME", jdk,
                "PATH", jdk + "/bin:" + System.getenv("PATH"),
                "PYTHONPATH", tree.resolve("src/python").toString(),
                "CAVITY_TREE", tree.toString(),
                "CAVITY_KEPT", kept.toString()));
    if (ROUNDS_AS_STORED) {
      builder.environment().put("OPENBLAS_CORETYPE", "Haswell");
    }
    Path input = Files.writeString(kept.resolve("input"), language.equals("sh") ? "" : source);
    return builder
        .redirectInput(input.toFile())
        .redirectErrorStream(true)
        .redirectOutput(kept.resolve("log").toFile())
        .start()
        .waitFor();
  }

  void assertSucceeded(int status, Path kept) throws IOException {
    assertThat(status).as("%s%n%s", this, Files.readString(kept.resolve("log"))).isZero();
  }

  @Override
  public String toString() {
    return page + "." + language;
  }
}
