package io.cavity.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A child JVM that runs one command or Java program of a manual after another. A new JVM for each
 * would spend as long on compiling Cavity as on running it.
 *
 * <p>A call is a line with the stem of some files' names. The child reads STEM.call, writes
 * STEM.out and STEM.err, and answers with a line that holds the exit status.
 */
final class ManualJvm implements AutoCloseable {
  /** It collects and compiles as under the launcher. Its standard output is for the answers. */
  private static final String OPTIONS =
      "-XX:+IgnoreUnrecognizedVMOptions -XX:+UseSerialGC -XX:MaxRAMPercentage=50"
          + " -XX:FreqInlineSize=60 -XX:MaxInlineLevel=4 -XX:InlineSmallCode=800"
          + " -XX:LoopOptsCount=8 -Xlog:disable -XX:+DisplayVMOutputToStderr"
          + " -Dfile.encoding=UTF-8 -Djava.awt.headless=true";

  private final Process process;

  private ManualJvm(Class<?> main, String classes, Path folder, Map<String, String> environment)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder(System.getProperty("java.home") + "/bin/java");
    builder.command().addAll(List.of(OPTIONS.split(" ", 0)));
    builder.command().addAll(List.of("-cp", classes, main.getName()));
    builder.environment().putAll(environment);
    process =
        builder.directory(folder.toFile()).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  /**
   * Has only the jar and {@link Commands} on its class path, so whatever the jar lacks is missed.
   */
  static ManualJvm forCommands(Path jar, Path scratch, Path folder, Map<String, String> environment)
      throws IOException {
    String name = Commands.class.getName().replace('.', '/') + ".class";
    Files.createDirectories(scratch.resolve(name).getParent());
    try (InputStream in = Commands.class.getResourceAsStream("/" + name)) {
      Files.copy(in, scratch.resolve(name));
    }
    return new ManualJvm(Commands.class, jar + File.pathSeparator + scratch, folder, environment);
  }

  static ManualJvm forJava(Path jar, Path folder, Map<String, String> environment)
      throws IOException {
    String classes = jar + File.pathSeparator + System.getProperty("java.class.path");
    return new ManualJvm(JavaValues.class, classes, folder, environment);
  }

  int call(String stem) throws IOException {
    process.outputWriter(UTF_8).append(stem).append('\n').flush();
    String status = process.inputReader(UTF_8).readLine();
    return Integer.parseInt(Objects.requireNonNull(status, "The JVM ended during " + stem));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }

  /** A call holds a command's words, each ended by a zero byte. */
  static final class Commands {
    private Commands() {}

    public static void main(String[] args) throws IOException {
      PrintStream answers = System.out;
      System.setOut(System.err);
      BufferedReader calls = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String stem = calls.readLine(); stem != null; stem = calls.readLine()) {
        String call = Files.readString(Path.of(stem + ".call"));
        String[] words = call.substring(0, call.length() - 1).split("\0", -1);
        int status;
        try (Writer out = Files.newBufferedWriter(Path.of(stem + ".out"));
            PrintWriter err = new PrintWriter(stem + ".err", UTF_8)) {
          status = Main.run(new Console(Reader.nullReader(), out, err, false), words);
        }
        answers.println(status);
      }
    }
  }
}
