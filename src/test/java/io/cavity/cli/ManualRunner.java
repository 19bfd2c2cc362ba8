package io.cavity.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Runs programs one at a time in a folder, with the jar, launcher and Python of a built tree. */
final class ManualRunner implements AutoCloseable {
  /**
   * Tuning the default model carries OpenBLAS's rounding into the third digit, so every x86
   * processor is made to run the same kernels.
   */
  static final boolean ROUNDS_AS_STORED = System.getProperty("os.arch").matches("amd64|x86_64");

  /** The script's {@code ./cavity} calls on descriptor 4, and reads the status from 3. */
  private static final String SHELL =
      "exec sh -ec \"$1\" 3<&0 4>&1 </dev/null >\"$CAVITY_KEPT/log\" 2>&1";

  private final Map<String, String> environment = new HashMap<>();
  private final Path folder;
  private final ManualJvm commands;
  private final ManualJvm java;

  ManualRunner(Path tree, Path folder, Path scratch) throws IOException {
    String jdk = System.getProperty("java.home");
    environment.put("JAVA_HOME", jdk);
    environment.put("PATH", jdk + "/bin:" + System.getenv("PATH"));
    environment.put("PYTHONPATH", tree.resolve("src/python").toString());
    environment.put("CAVITY_TREE", tree.toString());
    environment.put("CAVITY_FOLDER", folder.toString());
    environment.put("OPENBLAS_NUM_THREADS", "1");
    if (ROUNDS_AS_STORED) {
      environment.put("OPENBLAS_CORETYPE", "Haswell");
    }
    this.folder = folder;
    Path jar = tree.resolve("target/cavity.jar");
    commands = ManualJvm.forCommands(jar, scratch, folder, environment);
    java = ManualJvm.forJava(jar, folder, environment);
  }

  /**
   * Answers with the program's status. Its log and the values that it computed go to {@code kept}.
   *
   * @param asJson whether a command prints JSON in place of a summary that is meant for people
   */
  int run(String language, String source, boolean asJson, Path kept)
      throws IOException, InterruptedException {
    return switch (language) {
      case "sh" -> shell(source, asJson, kept);
      case "java" -> java(source, kept);
      default -> python(source, kept);
    };
  }

  private int shell(String source, boolean asJson, Path kept)
      throws IOException, InterruptedException {
    ProcessBuilder builder = builder("sh", "-c", SHELL, "sh", source);
    builder.environment().put("CAVITY_KEPT", kept.toString());
    builder.environment().put("CAVITY_SUMMARIES", asJson ? "json" : "text");
    // What a script starts for itself is short-lived.
    builder.environment().put("JAVA_TOOL_OPTIONS", "-XX:+UseSerialGC -XX:TieredStopAtLevel=1");
    Process shell = builder.start();
    try (BufferedReader calls = shell.inputReader(UTF_8)) {
      for (String stem = calls.readLine(); stem != null; stem = calls.readLine()) {
        shell.outputWriter(UTF_8).append(commands.call(stem) + "\n").flush();
      }
      return shell.waitFor();
    } finally {
      shell.destroy();
    }
  }

  private int java(String source, Path kept) throws IOException {
    Files.writeString(kept.resolve("java.call"), source);
    int status = java.call(kept.resolve("java").toString());
    Files.move(kept.resolve("java.out"), kept.resolve("values.json"));
    Files.move(kept.resolve("java.err"), kept.resolve("log"));
    return status;
  }

  private int python(String source, Path kept) throws IOException, InterruptedException {
    return builder(
            System.getenv("CAVITY_PYTHON"),
            Path.of("src/test/resources/manual/values.py").toAbsolutePath().toString(),
            kept.resolve("values.json").toString())
        .redirectInput(Files.writeString(kept.resolve("input"), source).toFile())
        .redirectErrorStream(true)
        .redirectOutput(kept.resolve("log").toFile())
        .start()
        .waitFor();
  }

  private ProcessBuilder builder(String... command) {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().putAll(environment);
    return builder;
  }

  @Override
  public void close() {
    commands.close();
    java.close();
  }
}
