package io.cavity.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** {@code label} on a pseudo-terminal, which util-linux's {@code script} provides. */
@EnabledOnOs(OS.LINUX)
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
class TerminalIT {
  @TempDir Path folder;

  private Process start() throws IOException {
    // A build that runs in the background hands down an ignored interrupt signal.
    String command =
        "test -t 0 && test -t 1 && exec env --default-signal=INT \"$CAVITY\" label pool.csv";
    ProcessBuilder builder = new ProcessBuilder("script", "-qec", command, "/dev/null");
    builder.environment().put("CAVITY", Path.of("cavity").toAbsolutePath().toString());
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("SHELL", "/bin/sh");
    return builder.directory(folder.toFile()).redirectErrorStream(true).start();
  }

  /** Types, and returns the screen up to the next prompt or the end. */
  private static String type(Process terminal, String keys) throws IOException {
    terminal.getOutputStream().write(keys.getBytes(UTF_8));
    terminal.getOutputStream().flush();
    StringBuilder screen = new StringBuilder();
    for (int next;
        !screen.toString().endsWith("label> ")
            && (next = terminal.getInputStream().read()) >= 0; ) {
      screen.append((char) next);
    }
    return screen.toString();
  }

  @Test
  void controlCLosesNothingAndControlDEnds() throws Exception {
    Files.writeString(
        folder.resolve("pool.csv"),
        "size,colour\n1,red\n2,red\n3,blue\n7,blue\n8,green\n9,green\n");
    Process first = start();
    assertThat(type(first, "")).contains("No labels yet", "size: ", "colour: ");
    assertThat(type(first, "cax\u007ft\n")).contains("'cat' is a new class");
    String third = type(first, "dog\n");
    assertThat(third).contains("leave-one-out error");
    assertThat(folder.resolve("pool.labels.csv")).content().hasLineCount(3);
    type(first, "\u0003");
    assertThat(first.waitFor()).isNotZero();

    Process second = start();
    assertThat(type(second, ""))
        .contains("Resuming after 2 answers")
        .endsWith(third.substring(third.indexOf("Row ")));
    assertThat(type(second, "u\n")).contains("Took back", "1 label (cat 1)");
    assertThat(type(second, "\u0004")).contains("The answers are in pool.labels.csv");
    assertThat(second.waitFor()).isZero();
  }
}
