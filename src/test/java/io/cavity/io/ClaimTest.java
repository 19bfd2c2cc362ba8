package io.cavity.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClaimTest {
  private static final int TURNS = 2000;

  @TempDir Path folder;

  /** Another process, which takes so many turns at a file. With none, it holds on to its claim. */
  static final class Rival {
    private Rival() {}

    public static void main(String[] args) throws IOException {
      Path file = Path.of(args[0]);
      if (args[1].equals("0")) {
        try (Claim claim = Claim.of(file)) {
          System.out.println(claim.file());
          System.in.readAllBytes();
        }
      }
      for (int turns = Integer.parseInt(args[1]); turns > 0; ) {
        try (Claim claim = Claim.of(file)) {
          Files.delete(
              Files.createFile(
                  claim.file().resolveSibling("here"))); // fails if another is here too
          turns--;
        } catch (InputException held) {
          Thread.onSpinWait();
        }
      }
    }
  }

  private Process rival(int turns) throws IOException {
    return new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            System.getProperty("java.class.path"),
            Rival.class.getName(),
            folder.resolve("model").toString(),
            Integer.toString(turns))
        .start();
  }

  @Test
  void fourProcessesTakeTurns() throws Exception {
    List<Process> rivals = List.of(rival(TURNS), rival(TURNS), rival(TURNS), rival(TURNS));
    for (Process rival : rivals) {
      String errors = new String(rival.getErrorStream().readAllBytes(), UTF_8);
      assertThat(rival.waitFor()).as(errors).isZero();
    }
  }

  /** Between this command's opening of the lock and its locking, one holder ends and one begins. */
  @Test
  void aLockThatWasDeletedMeanwhileIsNoClaim() throws Exception {
    List<Process> third = new ArrayList<>();
    LockFile.Locker late =
        channel -> {
          if (third.isEmpty()) {
            try (Stream<Path> locks = Files.list(folder)) {
              Files.delete(locks.findFirst().orElseThrow());
            }
            third.add(rival(0));
            assertThat(third.get(0).inputReader(UTF_8).readLine()).endsWith("model");
          }
          return LockFile.Locker.SYSTEM.locks(channel);
        };
    assertThatThrownBy(() -> Claim.of(folder.resolve("model"), late))
        .hasMessageContaining("Another command is changing");
    third.get(0).getOutputStream().close();
    assertThat(third.get(0).waitFor()).isZero();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void withoutLocksAWriteIsStillChecked() throws IOException {
    Path file = Files.writeString(folder.resolve("model"), "old");
    LockFile.Locker none =
        channel -> {
          throw new IOException("No locks available");
        };
    try (Claim claim = Claim.of(file, none)) {
      claim.write(out -> out.write("new"));
      assertThat(file).hasContent("new");
      Files.writeString(file, "another's");
      assertThatThrownBy(() -> claim.writeBytes(new byte[1]))
          .hasMessageContaining("Something else has changed");
    }
    assertThat(file).hasContent("another's");
    assertThat(folder.toFile().list()).containsExactly("model");
  }
}
